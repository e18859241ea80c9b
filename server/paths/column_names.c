// Recognises the usual names of a path's columns, and the units that follow them.
#include <ctype.h>
#include <string.h>

#include "server/paths/reader.h"

typedef struct Unit {
    const char *names;
    double metres; // 0 for an angle
    bool is_degrees;
} Unit;

// A pixel has no known size. The check finds it, or the request's frame gives it.
static const Unit units[] = {
    {"m metres meters metre meter", 1, false},
    {"px pixels pixel", 1, false},
    {"cm", 0.01, false},
    {"mm", 0.001, false},
    {"rad rads radians radian", 0, false},
    {"deg degs degrees degree °", 0, true},
};

// A name is a prefix, a stem and a suffix. Of two columns for one meaning, the one in the earlier row wins.
#define POSITION "p pos position pose rear axle rearaxle world map path state robot"
#define COORDINATE "s pos position coord coordinate"
static const struct {
    Meaning meaning;
    const char *prefixes, *stems, *suffixes;
} spellings[] = {
    {MEANS_X, "", "x", ""},
    {MEANS_X, POSITION " t translation", "x", COORDINATE},
    {MEANS_Y, "", "y", ""},
    {MEANS_Y, POSITION " t translation", "y", COORDINATE},
    {MEANS_HEADING, "pose path state robot", "heading theta theta0 yaw", "s angle"},
    {MEANS_HEADING, "", "th psi angle orientation θ ψ", ""},
    {MEANS_HEADING, "", "h", ""},
    {MEANS_TRAILER, "", "trailer", "heading theta yaw angle"},
    {MEANS_TRAILER, "heading theta yaw", "trailer", ""},
    {MEANS_TRAILER, "", "headingt thetat yawt theta1", ""},
    {MEANS_TRAILER, "", "theta2", ""},
    {MEANS_TRAILER, "", "phi φ", ""},
    {MEANS_QX, "", "qx quatx quaternionx orientationx rotationx", ""},
    {MEANS_QY, "", "qy quaty quaterniony orientationy rotationy", ""},
    {MEANS_QZ, "", "qz quatz quaternionz orientationz rotationz", ""},
    {MEANS_QW, "", "qw quatw quaternionw orientationw rotationw", ""},
    {MEANS_COLUMN, "cell grid", "col column", "s"},
    {MEANS_ROW, "cell grid", "row", "s"},
};
enum { SPELLING_COUNT = sizeof spellings / sizeof *spellings };

// Names that show a line to be a header and not a title, though they mean no part of a pose.
#define OTHER_COLUMNS                                                                                        \
    "t time times timestamp step i idx index id z v speed x0 y0 x1 y1 x2 y2 r c lat latitude length "        \
    "curvature"

// `words` are separated by spaces.
static bool is_among(const char *words, const char *text, size_t length) {
    for (size_t size; (size = strcspn(words, " ")) > 0; words += size + (words[size] == ' '))
        if (size == length && memcmp(words, text, length) == 0) return true;
    return false;
}

static bool is_spelled(int spelling, const char *name) {
    size_t length = strlen(name);
    for (size_t begin = 0; begin < length; begin++) {
        if (begin > 0 && !is_among(spellings[spelling].prefixes, name, begin)) continue;
        for (size_t end = begin + 1; end <= length; end++) {
            if (is_among(spellings[spelling].stems, name + begin, end - begin) &&
                (end == length || is_among(spellings[spelling].suffixes, name + end, length - end)))
                return true;
        }
    }
    return false;
}

typedef struct Label {
    char name[COLUMN_NAME_BYTES]; // its letters and digits in lower case, without the unit
    const Unit *unit;             // or NULL
    int spelling;                 // or SPELLING_COUNT
} Label;

static bool is_letter(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

static Label label_of(const char *text) {
    // ROS nests a pose in members that say nothing more, as in field.pose.pose.position.x.
    for (size_t size; text[size = strcspn(text, ".")] && is_among("field pose transform", text, size);)
        text += size + 1;
    Label label = {.spelling = 0};
    size_t length = 0, last_word = 0;
    for (const char *at = text; *at; at++) {
        if (!is_letter(*at)) continue;
        if (at > text && (!is_letter(at[-1]) || strncmp(at, "°", strlen("°")) == 0)) last_word = length;
        label.name[length++] = (char)tolower((unsigned char)*at);
    }
    for (size_t i = 0; last_word > 0 && i < sizeof units / sizeof *units; i++)
        if (is_among(units[i].names, label.name + last_word, length - last_word)) label.unit = &units[i];
    if (label.unit) label.name[last_word] = '\0';
    while (label.spelling < SPELLING_COUNT && !is_spelled(label.spelling, label.name)) label.spelling++;
    return label;
}

typedef struct Match {
    Layout layout;
    Label labels[MEANING_COUNT];
    int rivals[MEANING_COUNT]; // another column that fits the meaning as well, or 0
} Match;

static bool has(const Match *match, Meaning meaning) {
    return match->layout.columns[meaning] != NO_COLUMN;
}

static void drop(Match *match, Meaning first, Meaning last) {
    for (Meaning meaning = first; meaning <= last; meaning++) match->layout.columns[meaning] = NO_COLUMN;
}

static void assign(Match *match, Meaning meaning, int column, const Label *label) {
    match->layout.columns[meaning] = column;
    match->labels[meaning] = *label;
    match->rivals[meaning] = 0;
}

// Without another heading, phi or theta1 is the vehicle's, and then theta2 is the trailer's.
static void promote_trailer(Match *match, const ColumnNames *header) {
    Label label = match->labels[MEANS_TRAILER];
    int column = match->layout.columns[MEANS_TRAILER];
    drop(match, MEANS_TRAILER, MEANS_TRAILER);
    if (strstr(label.name, "trailer")) return;
    assign(match, MEANS_HEADING, column, &label);
    for (int i = 0; i < header->count; i++) {
        Label other = label_of(header->names[i]);
        if (i != column && strcmp(other.name, "theta2") == 0) assign(match, MEANS_TRAILER, i, &other);
    }
}

static Match match_names(const ColumnNames *header) {
    Match match = {.layout = layout_empty()};
    for (int i = 0; i < header->count; i++) {
        Label label = label_of(header->names[i]);
        if (label.spelling == SPELLING_COUNT) continue;
        Meaning meaning = spellings[label.spelling].meaning;
        if (!has(&match, meaning) || label.spelling < match.labels[meaning].spelling)
            assign(&match, meaning, i, &label);
        else if (label.spelling == match.labels[meaning].spelling)
            match.rivals[meaning] = i;
    }
    if (has(&match, MEANS_X) && has(&match, MEANS_Y))
        drop(&match, MEANS_COLUMN, MEANS_ROW);
    else
        drop(&match, MEANS_X, MEANS_QW);
    if (has(&match, MEANS_HEADING) || !has(&match, MEANS_QZ) || !has(&match, MEANS_QW))
        drop(&match, MEANS_QX, MEANS_QW);
    if (!has(&match, MEANS_HEADING) && !has(&match, MEANS_QW) && has(&match, MEANS_TRAILER))
        promote_trailer(&match, header);
    return match;
}

static bool has_position(const Match *match) {
    return has(match, MEANS_X) || (has(match, MEANS_COLUMN) && has(match, MEANS_ROW));
}

bool names_hold_position(const ColumnNames *header) {
    Match match = match_names(header);
    return has_position(&match);
}

bool names_contradict_order(const ColumnNames *header) {
    for (int i = 0; i < header->count; i++) {
        Label label = label_of(header->names[i]);
        if (label.spelling < SPELLING_COUNT && (int)spellings[label.spelling].meaning != i) return true;
        if (!header->names[i][0] || is_among(OTHER_COLUMNS, label.name, strlen(label.name))) return true;
    }
    return false;
}

bool names_are_in_order(const ColumnNames *words, int count) {
    Match match = match_names(words);
    const int *columns = match.layout.columns;
    for (int meaning = 0; meaning < MEANING_COUNT; meaning++) {
        if ((columns[meaning] != NO_COLUMN) != (meaning < count)) return false;
        if (meaning > 0 && meaning < count && columns[meaning] < columns[meaning - 1]) return false;
    }
    return true;
}

// The unit of two columns that must have the same one. It is NULL if neither names one.
static bool shared_unit(PathReader *reader, const ColumnNames *header, const Match *match, Meaning first,
                        int line, const Unit **unit) {
    const Unit *a = has(match, first) ? match->labels[first].unit : NULL;
    const Unit *b = has(match, first + 1) ? match->labels[first + 1].unit : NULL;
    *unit = a ? a : b;
    const int *columns = &match->layout.columns[first];
    if (a && b && a != b)
        return file_error(&reader->file, line, "\"%s\" and \"%s\" must have the same unit",
                          header->names[columns[0]], header->names[columns[1]]);
    if (!*unit || ((*unit)->metres > 0) == (first == MEANS_X)) return true;
    return file_error(&reader->file, line, "\"%s\" needs the unit of %s", header->names[columns[!a]],
                      first == MEANS_X ? "a length" : "an angle");
}

static bool read_units(PathReader *reader, const ColumnNames *header, const Match *match, int line) {
    const Unit *length, *angle;
    if (!shared_unit(reader, header, match, MEANS_X, line, &length) ||
        !shared_unit(reader, header, match, MEANS_HEADING, line, &angle))
        return false;
    if (length && length->metres != 1)
        reader->failed |= json_object_set_new(reader->frame, "scale", json_real(length->metres)) != 0;
    if (angle && angle->is_degrees)
        reader->failed |= json_object_set_new(reader->frame, "angles", json_string("degrees")) != 0;
    return true;
}

bool layout_from_names(PathReader *reader, const ColumnNames *header, int line, Layout *layout) {
    Match match = match_names(header);
    if (!has_position(&match)) {
        file_error(&reader->file, line, "the names do not say which values are x and y:");
        for (int i = 0; i < header->count && i < 8; i++)
            error_append(reader->file.context->error, "%s \"%.40s\"", i ? "," : "", header->names[i]);
        error_append(reader->file.context->error, ". Name them x, y and heading, or row and col");
        return false;
    }
    bool is_used[PATH_FILE_MAX_COLUMNS] = {0};
    for (Meaning meaning = 0; meaning < MEANING_COUNT; meaning++) {
        if (!has(&match, meaning)) continue;
        is_used[match.layout.columns[meaning]] = true;
        if (match.rivals[meaning])
            return file_error(
                &reader->file, line, "\"%s\" and \"%s\" name the same thing. Rename one of them",
                header->names[match.layout.columns[meaning]], header->names[match.rivals[meaning]]);
    }
    for (int i = 0; i < header->count; i++)
        if (!is_used[i]) reader_note_unused(reader, header->names[i][0] ? header->names[i] : "(no name)");
    *layout = match.layout;
    reader_use_layout(reader, layout);
    return read_units(reader, header, &match, line);
}
