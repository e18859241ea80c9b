#include "server/class/roster/identity.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

void identity_set_name(Identity *identity, const char *name) {
    // "Ames, Ann" is Ann Ames.
    char ordered[ROSTER_NAME_BYTES + 1];
    int family = (int)strcspn(name, ",");
    (void)snprintf(ordered, sizeof ordered, "%s %.*s", name + family + (name[family] == ','), family, name);
    fold_words(ordered, ' ', identity->name, sizeof identity->name);
}

// A spreadsheet saves a long number as 1.23457E+11, which has lost its last digits.
static bool is_rounded_number(const char *cell) {
    const char *exponent = cell + strspn(cell, "0123456789.,");
    return exponent > cell && tolower((unsigned char)exponent[0]) == 'e' && exponent[1] == '+';
}

bool cell_holds_id(const char *cell) {
    char word[8];
    fold_words(cell, 0, word, sizeof word);
    bool is_placeholder = strcmp(word, "na") == 0 || strcmp(word, "none") == 0 || strcmp(word, "null") == 0;
    return *word && !is_placeholder && !is_rounded_number(cell);
}

// Brightspace writes the id 007 as #007, a spreadsheet saves it as 7, and pandas as 7.0.
static void normalise_value(const char *cell, char *value, size_t size) {
    cell += strspn(cell, "#'");
    size_t length = strlen(cell), digits = strspn(cell, DIGITS);
    if (digits > 0 && strcmp(cell + digits, ".0") == 0) length = digits;
    for (bool is_number = length == digits; is_number && length > 1 && *cell == '0'; length--) cell++;
    if (length >= size) length = size - 1;
    for (size_t i = 0; i < length; i++) value[i] = (char)tolower((unsigned char)cell[i]);
    value[length] = '\0';
}

void identity_add(Identity *identity, ColumnMeaning kind, const char *title, const char *cell) {
    if (!cell_holds_id(cell)) return;
    Identifier *id = &identity->ids[identity->id_count++];
    id->kind = kind;
    id->title = title;
    fold_words(title, 0, id->folded_title, sizeof id->folded_title);
    normalise_value(cell, id->value, sizeof id->value);
}

const Identifier *identity_find_value(const Identity *identity, const char *value) {
    for (int i = 0; i < identity->id_count; i++)
        if (strcmp(identity->ids[i].value, value) == 0) return &identity->ids[i];
    return NULL;
}

const Identifier *identity_find_title(const Identity *identity, const Identifier *other) {
    for (int i = 0; i < identity->id_count; i++)
        if (strcmp(identity->ids[i].folded_title, other->folded_title) == 0) return &identity->ids[i];
    return NULL;
}

int identity_count_shared_words(const Identity *a, const Identity *b) {
    char words[sizeof a->name], others[sizeof b->name + 2], entry[sizeof others], *rest = NULL;
    (void)snprintf(words, sizeof words, "%s", a->name);
    (void)snprintf(others, sizeof others, " %s ", b->name);
    int count = 0;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        (void)snprintf(entry, sizeof entry, " %s ", word);
        count += word[1] && strstr(others, entry);
    }
    return count;
}
