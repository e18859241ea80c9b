#include "server/class/roster/evidence.h"

#include <string.h>

// The pointers are to ids of the row, or NULL if there is no such id.
typedef struct Evidence {
    bool has_same_name;
    const Identifier *shared;
    int proofs;                         // different shared values, without those of the kind COLUMN_OTHER_ID
    bool is_under_same_title;           // one of those proofs is
    const Identifier *other_number;     // the person has another value under the same title
    const Identifier *unmatched_number; // both have numbers, under whatever titles, and share none
    const Identifier *other_address;    // the same for emails, or for usernames
} Evidence;

static bool is_number(ColumnMeaning kind) {
    return kind == COLUMN_ID || kind == COLUMN_OTHER_ID;
}

// The first of one's ids of this kind, if the other has none of them.
static const Identifier *find_unshared(const Identity *one, const Identity *other, ColumnMeaning kind) {
    const Identifier *first = NULL;
    for (const Identifier *id = one->ids; id < one->ids + one->id_count; id++) {
        if (id->kind != kind) continue;
        if (identity_find_value(other, id->value)) return NULL;
        if (!first) first = id;
    }
    return first;
}

static const Identifier *find_difference(const Identity *row, const Identity *person, ColumnMeaning kind) {
    return find_unshared(person, row, kind) ? find_unshared(row, person, kind) : NULL;
}

// Titles alone cannot be trusted: "Student ID" is Canvas's own number in its roster, and the registrar's in
// other files. So a value is looked for under every title.
static Evidence gather(const Identity *row, const Identity *person) {
    Evidence evidence = {.has_same_name = strcmp(row->name, person->name) == 0,
                         .unmatched_number = find_difference(row, person, COLUMN_ID),
                         .other_address = find_difference(row, person, COLUMN_EMAIL)};
    if (!evidence.other_address) evidence.other_address = find_difference(row, person, COLUMN_USERNAME);
    for (const Identifier *id = row->ids; id < row->ids + row->id_count; id++) {
        const Identifier *same_value = identity_find_value(person, id->value);
        const Identifier *same_title = identity_find_title(person, id);
        if (same_value && !evidence.shared) evidence.shared = id;
        if (same_value && id->kind != COLUMN_OTHER_ID) {
            evidence.proofs += identity_find_value(row, id->value) == id;
            evidence.is_under_same_title |= (same_title && strcmp(same_title->value, id->value) == 0) ||
                                            (!is_number(id->kind) && same_value->kind == id->kind);
        }
        if (!same_value && same_title && is_number(id->kind) && !identity_find_value(row, same_title->value))
            evidence.other_number = id;
    }
    return evidence;
}

static Likeness weigh_namesake(const Evidence *evidence, RosterOverlap overlap) {
    if (evidence->other_number) return overlap.has_other_numbering ? LIKE_DOUBTFUL : LIKE_NOT;
    if (evidence->other_address || (evidence->unmatched_number && !overlap.has_other_numbering))
        return overlap.lists_newcomers ? LIKE_NOT : LIKE_DOUBTFUL;
    return LIKE_BY_NAME;
}

// The more a name has changed, the more the ids must agree.
static Likeness weigh_shared_id(const Evidence *evidence, int shared_words) {
    bool is_same_name = evidence->has_same_name || shared_words >= 2,
         is_other_name = !is_same_name && !shared_words;
    Likeness unproven = evidence->is_under_same_title ? LIKE_CONFLICTING : LIKE_DOUBTFUL;
    if (evidence->other_number) return is_other_name ? LIKE_NOT : unproven;
    bool is_proven = false;
    if (evidence->proofs == 0)
        is_proven = is_same_name && !evidence->other_address && !evidence->unmatched_number;
    else if (is_same_name)
        is_proven = true;
    else if (is_other_name)
        is_proven = evidence->proofs >= 2 && !evidence->other_address;
    else
        is_proven = evidence->proofs >= 2 || (evidence->is_under_same_title && !evidence->other_address);
    if (!is_proven) return unproven;
    return evidence->is_under_same_title ? LIKE_BY_ID : LIKE_BY_RETITLED_ID;
}

Likeness evidence_weigh(const Identity *row, const Identity *person, RosterOverlap overlap) {
    Evidence evidence = gather(row, person);
    if (evidence.shared) return weigh_shared_id(&evidence, identity_count_shared_words(row, person));
    return evidence.has_same_name ? weigh_namesake(&evidence, overlap) : LIKE_NOT;
}

void evidence_explain(RosterRow *row, const Identity *person, const char *name) {
    Evidence evidence = gather(&row->identity, person);
    const Identifier *other = evidence.other_number ? evidence.other_number : evidence.other_address;
    if (!other) other = evidence.unmatched_number;
    const char *shared = evidence.shared ? evidence.shared->title : "name";
    if (other)
        roster_note(row, "%s in the class has the same %s, but another %s.", name, shared, other->title);
    else
        roster_note(row, "%s in the class has the same %s%s.", name, shared,
                    evidence.has_same_name ? "" : ", but another name");
}
