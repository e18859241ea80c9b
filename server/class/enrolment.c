#include "server/class/enrolment.h"

#include <sodium.h>
#include <string.h>

#include "server/class/directory.h"
#include "server/codec/values.h"

// People are objects with "id", "name", "alias", "role", "columns" and "keys". One who is on the roster has
// its "line".
typedef struct Enrolment {
    json_t *by_key;  // "header=text" to a person
    json_t *by_name; // to an array of people
    json_t *aliases;
    json_t *listed;
    int count, added;
    Complaint *complaint;
} Enrolment;

enum { KEY_BYTES = 512 };

static const char *key_of(const char *header, const json_t *text, char key[KEY_BYTES]) {
    (void)snprintf(key, KEY_BYTES, "%s=%s", header, json_string_value(text));
    return key;
}

static bool index_keys(Enrolment *enrolment, json_t *person) {
    char key[KEY_BYTES];
    const char *header = NULL;
    json_t *text = NULL;
    json_object_foreach(json_object_get(person, "keys"), header, text) {
        if (json_object_set_nocheck(enrolment->by_key, key_of(header, text, key), person) != 0) return false;
    }
    return true;
}

static bool index_person(Enrolment *enrolment, json_t *person) {
    const char *name = row_text(person, "name");
    if (!json_object_get(enrolment->by_name, name))
        json_object_set_new(enrolment->by_name, name, json_array());
    enrolment->count++;
    return json_array_append(json_object_get(enrolment->by_name, name), person) == 0 &&
           json_object_set(enrolment->aliases, row_text(person, "alias"), json_true()) == 0 &&
           index_keys(enrolment, person);
}

static bool index_known(Enrolment *enrolment, const json_t *row) {
    if (!row_text(row, "id")[0]) return true;
    json_t *person = json_pack(
        "{s:s, s:s, s:s, s:s, s:o, s:o}", "id", row_text(row, "id"), "name", row_text(row, "name"), "alias",
        row_text(row, "alias"), "role", row_text(row, "role"), "columns",
        json_loads(row_text(row, "columns"), 0, NULL), "keys", json_loads(row_text(row, "keys"), 0, NULL));
    bool is_indexed = person && index_person(enrolment, person);
    json_decref(person);
    return is_indexed;
}

static bool has_other_key(const json_t *person, const json_t *entry) {
    const char *header = NULL;
    json_t *text = NULL;
    json_object_foreach(json_object_get(entry, "keys"), header, text) {
        const json_t *own = json_object_get(json_object_get(person, "keys"), header);
        if (own && !json_equal(own, text)) return true;
    }
    return false;
}

// By an id that they share, or else by a name where no id says otherwise. Of namesakes, one not yet listed
// goes first.
static json_t *recognise(const Enrolment *enrolment, const json_t *entry) {
    char key[KEY_BYTES];
    const char *header = NULL;
    json_t *text = NULL, *found = NULL;
    json_object_foreach(json_object_get(entry, "keys"), header, text) {
        if ((found = json_object_get(enrolment->by_key, key_of(header, text, key)))) return found;
    }
    const json_t *namesakes = json_object_get(enrolment->by_name, row_text(entry, "name"));
    for (size_t i = 0; i < json_array_size(namesakes); i++) {
        json_t *person = json_array_get(namesakes, i);
        if (!has_other_key(person, entry) && (!found || json_object_get(found, "line"))) found = person;
    }
    return found;
}

static void draw_alias(const Enrolment *enrolment, char *alias, size_t size) {
    static const char *const hues[] = {"Amber",   "Azure",  "Bronze", "Coral", "Copper", "Crimson",
                                       "Golden",  "Indigo", "Ivory",  "Jade",  "Lilac",  "Olive",
                                       "Scarlet", "Silver", "Teal",   "Violet"};
    static const char *const animals[] = {"Badger", "Bison", "Falcon", "Fox",   "Gecko", "Heron",
                                          "Ibis",   "Lynx",  "Marten", "Moose", "Newt",  "Otter",
                                          "Panda",  "Raven", "Tapir",  "Wren"};
    do {
        (void)snprintf(alias, size, "%s %s %u", hues[randombytes_uniform(16)],
                       animals[randombytes_uniform(16)], 10 + randombytes_uniform(90));
    } while (json_object_get(enrolment->aliases, alias));
}

static json_t *add_person(Enrolment *enrolment, const json_t *entry) {
    if (enrolment->count >= CLASS_MAX_PEOPLE) {
        complain(enrolment->complaint, "A class has up to %d people.", CLASS_MAX_PEOPLE);
        return NULL;
    }
    char id[ID_BYTES], token[TOKEN_BYTES], alias[32];
    secret_draw(id, sizeof id);
    secret_draw(token, sizeof token);
    draw_alias(enrolment, alias, sizeof alias);
    json_t *person =
        json_pack("{s:s, s:s, s:s, s:s, s:{}, s:{}, s:s}", "id", id, "name", row_text(entry, "name"), "alias",
                  alias, "role", "student", "columns", "keys", "token", token);
    bool is_indexed = person && index_person(enrolment, person);
    json_decref(person);
    enrolment->added++;
    return is_indexed ? person : NULL;
}

// A row that is there twice, ids and all, is one person.
static bool accept_repeat(const Enrolment *enrolment, const json_t *person, const json_t *entry) {
    int first = (int)row_integer(person, "line"), second = (int)row_integer(entry, "line");
    if (strcmp(row_text(person, "name"), row_text(entry, "name")) != 0 || has_other_key(person, entry))
        return complain(enrolment->complaint,
                        "Lines %d and %d of the roster share an id, but differ in a name or another id.",
                        first, second);
    return json_object_size(json_object_get(entry, "keys")) > 0 ||
           complain(enrolment->complaint,
                    "Lines %d and %d of the roster have the same name. Add a column \"ID\" that tells them "
                    "apart, or remove one.",
                    first, second);
}

// A column's header may have changed its letter case since the last roster.
static bool update_columns(json_t *columns, json_t *fresh) {
    const char *header = NULL, *old_header = NULL;
    json_t *text = NULL, *old_text = NULL;
    json_object_foreach(fresh, header, text) {
        const char *kept = header;
        json_object_foreach(columns, old_header, old_text) {
            if (strcasecmp(old_header, header) == 0) kept = old_header;
        }
        if (json_object_set(columns, kept, text) != 0) return false;
    }
    return true;
}

static bool take_entry(Enrolment *enrolment, json_t *entry) {
    json_t *person = recognise(enrolment, entry);
    if (json_object_get(person, "line")) return accept_repeat(enrolment, person, entry);
    if (!person) person = add_person(enrolment, entry);
    return person && update_columns(json_object_get(person, "columns"), json_object_get(entry, "columns")) &&
           json_object_update(json_object_get(person, "keys"), json_object_get(entry, "keys")) == 0 &&
           json_object_del(entry, "columns") == 0 && json_object_del(entry, "keys") == 0 &&
           json_object_update(person, entry) == 0 && index_keys(enrolment, person) &&
           json_array_append(enrolment->listed, person) == 0;
}

static void record(const json_t *person, Transaction *transaction, Buffer *answer) {
    const char *token = json_string_value(json_object_get(person, "token"));
    char hash[HASH_BYTES] = "";
    if (token) secret_hash(token, strlen(token), hash);
    Buffer columns = {0}, keys = {0};
    value_write_json(json_object_get(person, "columns"), &columns);
    value_write_json(json_object_get(person, "keys"), &keys);
    transaction_add(transaction,
                    "INSERT INTO people (id, role, name, alias, columns, keys, token_hash) "
                    "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
                    "ON CONFLICT (id) DO UPDATE SET role = ?2, name = ?3, columns = ?5, keys = ?6",
                    "ssssbbs", row_text(person, "id"), row_text(person, "role"), row_text(person, "name"),
                    row_text(person, "alias"), columns.data, columns.length, keys.data, keys.length, hash);
    transaction->statements.failed |= columns.failed || keys.failed;
    buffer_free(&columns);
    buffer_free(&keys);

    value_separate(answer);
    buffer_char(answer, '{');
    for (const char *const *key = CHOICES("id", "name", "alias", "role"); *key; key++)
        member_write_text(*key, row_text(person, *key), answer);
    value_write_key("columns", answer);
    value_write_json(json_object_get(person, "columns"), answer);
    member_write_text("token", token, answer);
    buffer_char(answer, '}');
}

bool enrol(const json_t *known, json_t *roster, Transaction *transaction, Buffer *answer,
           Complaint *complaint) {
    Enrolment enrolment = {json_object(), json_object(), json_object(), json_array(), .complaint = complaint};
    const json_t *entries = json_object_get(roster, "people");
    bool is_good = true;
    for (size_t i = 0; is_good && i < json_array_size(known); i++)
        is_good = index_known(&enrolment, json_array_get(known, i));
    for (size_t i = 0; is_good && i < json_array_size(entries); i++)
        is_good = take_entry(&enrolment, json_array_get(entries, i));
    if (is_good) {
        buffer_text(answer, "{\"students\":[");
        for (size_t i = 0; i < json_array_size(enrolment.listed); i++)
            record(json_array_get(enrolment.listed, i), transaction, answer);
        buffer_format(answer, "],\"added\":%d,\"warnings\":", enrolment.added);
        value_write_json(json_object_get(roster, "warnings"), answer);
        buffer_char(answer, '}');
    }
    json_decref(enrolment.by_key);
    json_decref(enrolment.by_name);
    json_decref(enrolment.aliases);
    json_decref(enrolment.listed);
    return is_good && !answer->failed;
}
