#include "server/class/roster/enrolment.h"

#include <sodium.h>
#include <string.h>

#include "server/class/directory.h"
#include "server/class/roster/report.h"
#include "server/json/writer.h"

// Rosters from several systems each add their own.
enum { MAX_IDS_OF_A_PERSON = 2 * ROSTER_MAX_STORED_COLUMNS };

static ColumnMeaning meaning_named(const char *name) {
    ColumnMeaning meaning = 0;
    while (meaning < COLUMN_IGNORED && strcmp(COLUMN_MEANING_NAMES[meaning], name) != 0) meaning++;
    return meaning;
}

// The column `keys` holds [{"kind", "title", "value"}]. Older databases have {title: value}, with titles such
// as "section id" that are no person's id. So those titles are read again.
static bool read_keys(json_t *keys, Arena *arena, Identity *identity) {
    identity->ids = ARENA_ALLOC(arena, Identifier, json_array_size(keys) + json_object_size(keys));
    if (!identity->ids) return false;
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        identity_add(identity, meaning_named(row_text(key, "kind")), row_text(key, "title"),
                     row_text(key, "value"));
    }
    const char *title = NULL;
    const json_t *unused = NULL;
    json_object_foreach(keys, title, unused) {
        ColumnMeaning meaning = meaning_of_title(title);
        if (meaning_is_identifier(meaning)) identity_add(identity, meaning, title, row_text(keys, title));
    }
    return true;
}

static bool read_members(Enrolment *enrolment, const json_t *people, Arena *arena) {
    enrolment->members = ARENA_ALLOC_ZEROED(arena, Member, json_array_size(people));
    for (size_t i = 0; enrolment->members && i < json_array_size(people); i++) {
        const json_t *row = json_array_get(people, i);
        if (!*row_text(row, "id")) continue; // the instructor
        Member *member = &enrolment->members[enrolment->member_count++];
        member->row = row;
        identity_set_name(&member->identity, row_text(row, "name"));
        json_t *keys = json_loads(row_text(row, "keys"), 0, NULL);
        if (json_array_append_new(enrolment->keys, keys) != 0 || !read_keys(keys, arena, &member->identity))
            return false;
    }
    return enrolment->members != NULL;
}

static int count_rows(const Roster *roster, RowAction action) {
    int count = 0;
    for (int i = 0; i < roster->row_count; i++) count += roster->rows[i].action == action;
    return count;
}

static void check_size(Roster *roster, int member_count) {
    int added = count_rows(roster, ROW_ADD);
    if (member_count + added > CLASS_MAX_PEOPLE)
        error_set(&roster->obstacle, "A class has up to %d people.", CLASS_MAX_PEOPLE);
    else if (roster->row_count == 0)
        error_set(&roster->obstacle, "The roster lists nobody below its header.");
    else if (added + count_rows(roster, ROW_MATCH) == 0)
        error_set(&roster->obstacle, "The roster would enrol nobody. Line %d is left out. %s",
                  roster->rows[0].source->line, roster->rows[0].note);
}

bool enrolment_plan(Enrolment *enrolment, const json_t *people, Arena *arena, ValidationError *error) {
    Roster *roster = &enrolment->roster;
    enrolment->keys = json_array();
    enrolment->matches = ARENA_ALLOC_ZEROED(arena, RowMatch, roster->row_count);
    if (!enrolment->matches || !read_members(enrolment, people, arena) ||
        !roster_match(roster, enrolment->members, enrolment->member_count, enrolment->matches, error))
        return false;
    if (!error_is_set(&roster->obstacle)) check_size(roster, enrolment->member_count);
    return true;
}

void enrolment_clear(Enrolment *enrolment) {
    json_decref(enrolment->keys);
}

static void write_key(const Identifier *id, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("kind", COLUMN_MEANING_NAMES[id->kind], out);
    json_write_text("title", id->title, out);
    json_write_text("value", id->value, out);
    json_end_object(out);
}

// Whether the roster says that the column with this title holds groups.
static bool is_group_now(const Roster *roster, const char *title) {
    for (int i = 0; i < roster->column_count; i++)
        if (roster->columns[i].meaning == COLUMN_GROUP && strcasecmp(roster->columns[i].title, title) == 0)
            return true;
    return false;
}

// The row's ids, and then those of the member's that it does not replace.
static void write_keys(const Roster *roster, const RosterRow *row, const Member *member, Buffer *out) {
    int count = row->identity.id_count;
    json_begin_array(NULL, out);
    for (int i = 0; i < count; i++) write_key(&row->identity.ids[i], out);
    for (int i = 0; member && i < member->identity.id_count && count < MAX_IDS_OF_A_PERSON; i++) {
        const Identifier *old = &member->identity.ids[i];
        if (identity_find_title(&row->identity, old) || is_group_now(roster, old->title)) continue;
        write_key(old, out);
        count++;
    }
    json_end_array(out);
}

// A title may have changed its letter case since the last roster.
static const char *stored_title(json_t *columns, const char *title) {
    const char *old_title = NULL;
    const json_t *unused = NULL;
    json_object_foreach(columns, old_title, unused) {
        if (strcasecmp(old_title, title) == 0) return old_title;
    }
    return title;
}

// The member's columns with the row's on top. A cell without an id does not erase one.
static void write_columns(const Roster *roster, const RosterRow *row, const Member *member, Buffer *out) {
    json_t *columns = member ? json_loads(row_text(member->row, "columns"), 0, NULL) : json_object();
    for (int i = 0; i < roster->column_count; i++) {
        ColumnMeaning meaning = roster->columns[i].meaning;
        if (!meaning_is_stored(meaning)) continue;
        const char *title = stored_title(columns, roster->columns[i].title),
                   *cell = table_cell(row->source, i);
        if (meaning_is_identifier(meaning) && !cell_holds_id(cell) && json_object_get(columns, title))
            continue;
        out->failed |= json_object_set_new(columns, title, json_string(cell)) != 0;
    }
    out->failed |= !columns;
    if (columns) json_write_tree(NULL, columns, out);
    json_decref(columns);
}

typedef struct Newcomer {
    char id[ID_BYTES], token[TOKEN_BYTES], token_hash[HASH_BYTES], alias[32];
} Newcomer;

// `aliases` has a key for each that is taken.
static bool draw_newcomer(json_t *aliases, Newcomer *newcomer) {
    static const char *const hues[] = {"Amber",   "Azure",  "Bronze", "Coral", "Copper", "Crimson",
                                       "Golden",  "Indigo", "Ivory",  "Jade",  "Lilac",  "Olive",
                                       "Scarlet", "Silver", "Teal",   "Violet"};
    static const char *const animals[] = {"Badger", "Bison", "Falcon", "Fox",   "Gecko", "Heron",
                                          "Ibis",   "Lynx",  "Marten", "Moose", "Newt",  "Otter",
                                          "Panda",  "Raven", "Tapir",  "Wren"};
    secret_draw(newcomer->id, sizeof newcomer->id);
    secret_draw(newcomer->token, sizeof newcomer->token);
    secret_hash(newcomer->token, strlen(newcomer->token), newcomer->token_hash);
    do {
        (void)snprintf(newcomer->alias, sizeof newcomer->alias, "%s %s %u", hues[randombytes_uniform(16)],
                       animals[randombytes_uniform(16)], 10 + randombytes_uniform(90));
    } while (json_object_get(aliases, newcomer->alias));
    return json_object_set(aliases, newcomer->alias, json_true()) == 0;
}

static const char ADD_PERSON[] = "INSERT INTO people (id, role, name, columns, keys, alias, token_hash) "
                                 "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
static const char UPDATE_PERSON[] =
    "UPDATE people SET role = ?2, name = ?3, columns = ?4, keys = ?5 WHERE id = ?1";

// `member` is NULL for someone new.
static bool store_person(const Roster *roster, const RosterRow *row, const Member *member, json_t *aliases,
                         Transaction *transaction, Buffer *answer) {
    Newcomer newcomer = {0};
    if (!member && !draw_newcomer(aliases, &newcomer)) return false;
    const char *id = member ? row_text(member->row, "id") : newcomer.id,
               *role = roster_report_role(row, member);
    Buffer columns = {0}, keys = {0};
    write_columns(roster, row, member, &columns);
    write_keys(roster, row, member, &keys);
    if (member)
        transaction_add(transaction, UPDATE_PERSON, "sssbb", id, role, row->name, columns.data,
                        columns.length, keys.data, keys.length);
    else
        transaction_add(transaction, ADD_PERSON, "sssbbss", id, role, row->name, columns.data, columns.length,
                        keys.data, keys.length, newcomer.alias, newcomer.token_hash);

    json_begin_object(NULL, answer);
    json_write_text("id", id, answer);
    json_write_text("name", row->name, answer);
    json_write_text("alias", member ? row_text(member->row, "alias") : newcomer.alias, answer);
    json_write_text("role", role, answer);
    json_write_raw("columns", columns.data, columns.length, answer);
    json_write_text("token", member ? NULL : newcomer.token, answer);
    json_end_object(answer);
    bool is_whole = !columns.failed && !keys.failed;
    buffer_free(&columns);
    buffer_free(&keys);
    return is_whole;
}

bool enrolment_store(const Enrolment *enrolment, Transaction *transaction, Buffer *answer) {
    const Roster *roster = &enrolment->roster;
    json_t *aliases = json_object();
    bool is_whole = true;
    for (int i = 0; is_whole && i < enrolment->member_count; i++)
        is_whole = json_object_set(aliases, row_text(enrolment->members[i].row, "alias"), json_true()) == 0;
    json_begin_object(NULL, answer);
    json_begin_array("students", answer);
    for (int i = 0; is_whole && i < roster->row_count; i++)
        if (roster->rows[i].action == ROW_ADD || roster->rows[i].action == ROW_MATCH)
            is_whole = store_person(roster, &roster->rows[i], enrolment->matches[i].member, aliases,
                                    transaction, answer);
    json_end_array(answer);
    json_write_integer("added", count_rows(roster, ROW_ADD), answer);
    roster_report_warnings(enrolment, answer);
    json_end_object(answer);
    json_decref(aliases);
    return is_whole && !answer->failed;
}
