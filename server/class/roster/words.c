#include "server/class/roster/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_BYTES = 256 };

const char *const COLUMN_MEANING_NAMES[] = {"name",  "given_name", "family_name", "role",  "status",  "id",
                                            "email", "username",   "other_id",    "group", "ignored", NULL};

// Each list has its entries as fold_words writes them without a separator, and a space on both sides of each.
static const char *const TITLES[COLUMN_IGNORED] = {
    [COLUMN_NAME] =
        " name names fullname studentname student students displayname sortablename nom nomcomplet "
        "vollstandigername nombre nome naam ",
    [COLUMN_GIVEN_NAME] = " firstname first givenname givennames forename forenames vorname prenom voornaam ",
    [COLUMN_FAMILY_NAME] = " lastname last surname familyname nachname familienname nomdefamille apellido "
                           "apellidos cognome achternaam ",
    [COLUMN_ROLE] = " role roles courserole rolename rolle rollen rol ",
    [COLUMN_STATUS] = " availability available status enrollmentstate enrollmentstatus statut ",
    [COLUMN_ID] =
        " id studentid studentnumber studentno idnumber userid canvasuserid sisuserid studentsisid sisid "
        "integrationid orgdefinedid sid uid campusid universityid matrikelnummer matriculationnumber "
        "idnummer numerodidentification numerodetudiant ",
    [COLUMN_EMAIL] = " email emailaddress emailid studentemail mail emailadresse courriel adressedecourriel "
                     "adresseemail ",
    [COLUMN_USERNAME] = " username login loginid sisloginid netid anmeldename benutzername nomdutilisateur ",
    [COLUMN_OTHER_ID] = "",
    [COLUMN_GROUP] = " section sections sectionname group groups groupname groupe groupes gruppe gruppen ",
};

// With one of these words in its title, an id is not a person's.
static const char NOT_PEOPLE[] = " section group course class team term role account submission ";

static const char *const ROLES[LISTED_UNKNOWN] = {
    [LISTED_STUDENT] =
        " student studentenrollment learner participant etudiant etudiante teilnehmerin studentin ",
    [LISTED_OTHER_STAFF] =
        (" teacher teacherenrollment editingteacher instructor professor lecturer facilitator manager "
         "coursecreator "
         "coursebuilder designer designerenrollment observer observerenrollment studentviewenrollment guest "
         "enseignant gestionnaire trainerin dozentin managerin "),
    [LISTED_ASSISTANT] =
        (" ta taenrollment assistant teachingassistant grader reader tutor tutorin noneditingteacher "
         "enseignantnonediteur trainerinohnebearbeitungsrecht "),
};

static const char INACTIVE[] = " no false unavailable inactive dropped withdrawn suspended deleted non nein ";

// The letters U+00C0 to U+00DF without their accents. Their lower-case forms follow 32 places on.
static const char PLAIN_LATIN[] = "aaaaaaaceeeeiiiidnoooooxouuuuyts";

void fold_words(const char *text, char separator, char *folded, size_t size) {
    size_t length = 0;
    bool word_has_ended = false;
    for (const unsigned char *at = (const unsigned char *)text; *at && length + 2 < size; at++) {
        int letter = *at < 0x80 ? (isalnum(*at) ? tolower(*at) : 0) : *at;
        if (at[0] == 0xcc && at[1]) { // an accent that is a character of its own
            at++;
            continue;
        }
        if (at[0] == 0xc3 && at[1]) {
            letter = (unsigned char)PLAIN_LATIN[*++at % 32];
        } else if (at[0] == 0xe2 && at[1] == 0x80 && at[2]) { // a typographic dash or apostrophe
            letter = 0;
            at += 2;
        }
        if (letter && word_has_ended && separator && length > 0) folded[length++] = separator;
        if (letter) folded[length++] = (char)letter;
        word_has_ended = !letter;
    }
    folded[length] = '\0';
}

static bool is_among(const char *text, const char *list) {
    char word[TEXT_BYTES], entry[TEXT_BYTES + 2];
    fold_words(text, 0, word, sizeof word);
    (void)snprintf(entry, sizeof entry, " %s ", word);
    return strstr(list, entry) != NULL;
}

// For a title such as "Library ID" or "canvas_group_id".
static ColumnMeaning meaning_of_unlisted_title(const char *title) {
    char words[TEXT_BYTES], *rest = NULL;
    fold_words(title, ' ', words, sizeof words);
    const char *last = strrchr(words, ' ');
    if (!last || strcmp(last, " id") != 0) return COLUMN_IGNORED;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (is_among(word, NOT_PEOPLE)) return COLUMN_GROUP;
    return COLUMN_OTHER_ID;
}

ColumnMeaning meaning_of_title(const char *title) {
    for (ColumnMeaning meaning = 0; meaning < COLUMN_IGNORED; meaning++)
        if (is_among(title, TITLES[meaning])) return meaning;
    return meaning_of_unlisted_title(title);
}

ListedRole role_in_cell(const char *cell) {
    char roles[TEXT_BYTES], *rest = NULL;
    (void)snprintf(roles, sizeof roles, "%s", cell);
    ListedRole first = *cell ? LISTED_UNKNOWN : LISTED_STUDENT;
    for (char *text = strtok_r(roles, ",;", &rest); text; text = strtok_r(NULL, ",;", &rest))
        for (ListedRole role = 0; role < first; role++)
            if (is_among(text, ROLES[role])) first = role;
    return first;
}

bool status_is_inactive(const char *cell) {
    return is_among(cell, INACTIVE);
}

// Canvas adds a row of points and a test student. Blackboard adds "_PreviewUser" to a teacher's family name.
bool name_is_placeholder(const char *name) {
    char folded[2 * TEXT_BYTES];
    fold_words(name, 0, folded, sizeof folded);
    return is_among(name, " pointspossible studenttest teststudent ") || strstr(folded, "previewuser");
}
