#include "server/class/roster/matching.h"

#include <string.h>

#include "server/store/store.h"

typedef struct Matching {
    Roster *roster;
    Member *members;
    int member_count;
    RowMatch *matches;
    json_t *members_by_name, *members_by_value; // to arrays of indices
} Matching;

static const char *name_of(const Member *member) {
    return row_text(member->row, "name");
}

static bool index_add(json_t *index, const char *key, int item) {
    if (!json_object_get(index, key)) json_object_set_new_nocheck(index, key, json_array());
    return json_array_append_new(json_object_get(index, key), json_integer(item)) == 0;
}

static bool index_identity(const Identity *identity, int item, json_t *by_name, json_t *by_value) {
    for (int i = 0; i < identity->id_count; i++)
        if (!index_add(by_value, identity->ids[i].value, item)) return false;
    return index_add(by_name, identity->name, item);
}

// Rows against each other

// The first of the row's ids that the other row has, or has not, in the same column. Empty cells do not
// count.
static const Identifier *compare_columns(const Identity *row, const Identity *other, bool wants_equal) {
    for (const Identifier *id = row->ids; id < row->ids + row->id_count; id++) {
        const Identifier *other_id = identity_find_title(other, id);
        if (other_id && (strcmp(other_id->value, id->value) == 0) == wants_equal) return id;
    }
    return NULL;
}

// Returns whether that settles the row.
static bool compare_rows(Matching *matching, int index, int earlier_index) {
    RosterRow *row = &matching->roster->rows[index];
    const RosterRow *earlier = &matching->roster->rows[earlier_index];
    bool has_same_name = strcmp(row->identity.name, earlier->identity.name) == 0;
    const Identifier *shared = compare_columns(&row->identity, &earlier->identity, true);
    const Identifier *different = compare_columns(&row->identity, &earlier->identity, false);
    int first = earlier->source->line, second = row->source->line;
    if (!shared && (different || !has_same_name)) return false;
    if (shared && has_same_name && !different) {
        row->action = ROW_LEAVE_OUT;
        roster_note(row, "It repeats line %d.", first);
        return true;
    }
    if (shared)
        roster_note(row, "Lines %d and %d have the same %s, but not the same %s.", first, second,
                    shared->title, different ? different->title : "name");
    else
        roster_note(row, "Lines %d and %d have the same name, and no id tells them apart.", first, second);
    if (!error_is_set(&matching->roster->obstacle))
        error_set(&matching->roster->obstacle, "%s Change the file, or say what to do with line %d.",
                  row->note, second);
    matching->matches[index].clashes = true;
    return true;
}

static bool compare_with_rows(Matching *matching, int index, const json_t *earlier_indices) {
    for (size_t i = 0; i < json_array_size(earlier_indices); i++)
        if (compare_rows(matching, index, (int)json_integer_value(json_array_get(earlier_indices, i))))
            return true;
    return false;
}

static bool find_repeats_and_clashes(Matching *matching) {
    json_t *by_name = json_object(), *by_value = json_object();
    bool is_indexed = true;
    for (int i = 0; is_indexed && i < matching->roster->row_count; i++) {
        const RosterRow *row = &matching->roster->rows[i];
        bool is_settled = row->action != ROW_UNDECIDED;
        for (int k = 0; !is_settled && k < row->identity.id_count; k++)
            is_settled =
                compare_with_rows(matching, i, json_object_get(by_value, row->identity.ids[k].value));
        if (!is_settled) compare_with_rows(matching, i, json_object_get(by_name, row->identity.name));
        if (row->action != ROW_LEAVE_OUT) is_indexed = index_identity(&row->identity, i, by_name, by_value);
    }
    json_decref(by_name);
    json_decref(by_value);
    return is_indexed;
}

// Rows against the class

static RosterOverlap measure_overlap(const Matching *matching) {
    int known_rows = 0;
    bool knows_a_number = false;
    for (int i = 0; i < matching->roster->row_count; i++) {
        const Identity *row = &matching->roster->rows[i].identity;
        bool is_known = json_object_get(matching->members_by_name, row->name) != NULL;
        for (const Identifier *id = row->ids; id < row->ids + row->id_count; id++) {
            if (!json_object_get(matching->members_by_value, id->value)) continue;
            is_known = true;
            knows_a_number |= id->kind == COLUMN_ID || id->kind == COLUMN_OTHER_ID;
        }
        known_rows += is_known;
    }
    return (RosterOverlap){known_rows <= 1, known_rows > 1 && !knows_a_number};
}

static void keep_if_among_best(RowMatch *match, Candidate candidate) {
    for (int i = 0; i < match->candidate_count; i++)
        if (match->candidates[i].member == candidate.member) return;
    int place = match->candidate_count;
    if (match->candidate_count < MAX_CANDIDATES) match->candidate_count++;
    for (; place > 0 && match->candidates[place - 1].likeness < candidate.likeness; place--)
        if (place < MAX_CANDIDATES) match->candidates[place] = match->candidates[place - 1];
    if (place < MAX_CANDIDATES) match->candidates[place] = candidate;
}

static void weigh_members(Matching *matching, int index, const json_t *member_indices,
                          RosterOverlap overlap) {
    const Identity *row = &matching->roster->rows[index].identity;
    bool name_is_known = json_object_get(matching->members_by_name, row->name) != NULL;
    for (size_t i = 0; i < json_array_size(member_indices); i++) {
        Member *member = &matching->members[json_integer_value(json_array_get(member_indices, i))];
        Likeness likeness = evidence_weigh(row, &member->identity, overlap);
        // Nobody is renamed to a classmate's name unasked: the ids may be row numbers that have moved.
        if (likeness > LIKE_CONFLICTING && name_is_known && strcmp(row->name, member->identity.name) != 0)
            likeness = LIKE_CONFLICTING;
        keep_if_among_best(&matching->matches[index], (Candidate){member, likeness});
    }
}

static void find_candidates(Matching *matching) {
    RosterOverlap overlap = measure_overlap(matching);
    for (int i = 0; i < matching->roster->row_count; i++) {
        const Identity *row = &matching->roster->rows[i].identity;
        for (int k = 0; k < row->id_count; k++)
            weigh_members(matching, i, json_object_get(matching->members_by_value, row->ids[k].value),
                          overlap);
        // A namesake without a shared id is no rival to a match by id.
        if (matching->matches[i].candidates[0].likeness < LIKE_BY_ID)
            weigh_members(matching, i, json_object_get(matching->members_by_name, row->name), overlap);
    }
}

static void make_match(Matching *matching, int index, Member *member) {
    RosterRow *row = &matching->roster->rows[index];
    row->action = ROW_MATCH;
    member->matched = row;
    matching->matches[index].member = member;
    if (row->role && strcmp(row->role, row_text(member->row, "role")) != 0)
        roster_note(row, "The role changes from %s to %s.", row_text(member->row, "role"), row->role);
}

static bool make_instructors_matches(Matching *matching, ValidationError *error) {
    for (int i = 0; i < matching->roster->row_count; i++) {
        const RosterRow *row = &matching->roster->rows[i];
        if (row->action != ROW_MATCH) continue;
        Member *member = matching->members, *end = member + matching->member_count;
        while (member < end && strcmp(row_text(member->row, "id"), row->student) != 0) member++;
        if (member == end)
            return error_set(error, "Line %d is to be matched with someone who is not in the class.",
                             row->source->line);
        if (member->matched)
            return error_set(error, "Lines %d and %d cannot both be %s.", member->matched->source->line,
                             row->source->line, name_of(member));
        make_match(matching, i, member);
    }
    return true;
}

// Someone whom another row has taken is no longer in question, unless this row has their id too.
static bool is_in_question(Candidate candidate) {
    return candidate.likeness >= (candidate.member->matched ? LIKE_BY_RETITLED_ID : LIKE_DOUBTFUL);
}

// Whether the candidate stands against a match of this likeness with someone else. A name is weak evidence,
// so anyone in question stands against it.
static bool is_rival(Candidate candidate, Likeness likeness) {
    bool lacks_own_row = candidate.likeness == LIKE_CONFLICTING && candidate.member->claims == 0;
    return is_in_question(candidate) &&
           (candidate.likeness >= likeness || likeness == LIKE_BY_NAME || lacks_own_row);
}

// The row's candidate of this likeness, if there is no rival.
static Member *sole_candidate(const RowMatch *match, Likeness likeness) {
    const Candidate *sole = NULL;
    for (const Candidate *each = match->candidates; each < match->candidates + match->candidate_count;
         each++) {
        if (!is_rival(*each, likeness)) continue;
        if (sole) return NULL;
        sole = each;
    }
    return sole && sole->likeness == likeness && !sole->member->matched ? sole->member : NULL;
}

// Claims add up from the strongest likeness down, so a weak claim never wins someone who is in dispute.
static void match_at(Matching *matching, Likeness likeness) {
    const Roster *roster = matching->roster;
    for (int i = 0; i < roster->row_count; i++) {
        const RowMatch *match = &matching->matches[i];
        for (int k = 0; roster->rows[i].action == ROW_UNDECIDED && k < match->candidate_count; k++)
            match->candidates[k].member->claims += match->candidates[k].likeness == likeness;
    }
    for (int i = 0; i < roster->row_count; i++) {
        if (roster->rows[i].action != ROW_UNDECIDED || matching->matches[i].clashes) continue;
        Member *member = sole_candidate(&matching->matches[i], likeness);
        if (!member || member->claims != 1) continue;
        make_match(matching, i, member);
        if (likeness == LIKE_BY_NAME && roster->rows[i].identity.id_count > 0)
            roster_note(&roster->rows[i], "Only the name could be compared.");
    }
}

// A row without a match is new, unless it might be someone in the class.
static void add_or_explain(RosterRow *row, const RowMatch *match) {
    int in_question = 0;
    for (const Candidate *each = match->candidates; each < match->candidates + match->candidate_count;
         each++) {
        if (!is_in_question(*each) || ++in_question > 2) continue;
        evidence_explain(row, &each->member->identity, name_of(each->member));
        if (each->member->matched)
            roster_note(row, "Line %d is matched with them.", each->member->matched->source->line);
        else if (each->member->claims > (each->likeness >= LIKE_BY_NAME))
            roster_note(row, "Another line fits them too.");
    }
    if (in_question > 0) return;
    row->action = ROW_ADD;
    const Member *similar = match->candidate_count > 0 ? match->candidates[0].member : NULL;
    if (similar && !similar->matched) evidence_explain(row, &similar->identity, name_of(similar));
}

static bool decide_rows(Matching *matching, ValidationError *error) {
    for (int i = 0; i < matching->member_count; i++)
        if (!index_identity(&matching->members[i].identity, i, matching->members_by_name,
                            matching->members_by_value))
            return false;
    if (!find_repeats_and_clashes(matching) || !make_instructors_matches(matching, error)) return false;
    find_candidates(matching);
    for (Likeness likeness = LIKE_BY_ID; likeness >= LIKE_BY_NAME; likeness--) match_at(matching, likeness);
    for (int i = 0; i < matching->roster->row_count; i++)
        if (matching->roster->rows[i].action == ROW_UNDECIDED && !matching->matches[i].clashes)
            add_or_explain(&matching->roster->rows[i], &matching->matches[i]);
    return true;
}

bool roster_match(Roster *roster, Member *members, int member_count, RowMatch *matches,
                  ValidationError *error) {
    Matching matching = {roster, members, member_count, matches, json_object(), json_object()};
    bool is_decided = decide_rows(&matching, error);
    json_decref(matching.members_by_name);
    json_decref(matching.members_by_value);
    return is_decided;
}
