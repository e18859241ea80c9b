#include "server/grading/change_log.h"

// clang-format off
#define THE_NEWEST "serial = (SELECT max(serial) FROM changes)"

static const char INSERT_ENTRY[] =
    "INSERT INTO changes (created_at, author, action, assignment, title, student, subject, reason) "
    "VALUES (" SQL_NOW ", ?1, ?2, ?3, (SELECT title FROM assignments WHERE id = ?3), ?4, ?5, ?6)";

#define CHANGED_MEMBERS(value) \
    "(SELECT json_group_object(key, json(" value " -> fullkey)) FROM json_each(" value ") " \
    "WHERE old_value -> fullkey IS NOT new_value -> fullkey)"

static const char KEEP_CHANGED_MEMBERS[] =
    "UPDATE changes SET old_value = " CHANGED_MEMBERS("old_value") ", new_value = " CHANGED_MEMBERS("new_value") " "
    "WHERE " THE_NEWEST " AND old_value NOTNULL AND new_value NOTNULL";

static const char UPDATE_TITLE[] =
    "UPDATE changes SET title = coalesce((SELECT title FROM assignments WHERE id = assignment), title) "
    "WHERE " THE_NEWEST;

static const char DELETE_IF_UNCHANGED[] = "DELETE FROM changes WHERE " THE_NEWEST " AND old_value IS new_value";
// clang-format on

void change_log_run(const HttpRequest *request, Change change, Transaction *statements,
                    Transaction *transaction) {
    transaction_add(transaction, INSERT_ENTRY, "ssssss", row_text(caller_of(request)->row, "name"),
                    change.action, change.assignment, change.student, change.subject, change.reason);
    transaction_add(transaction, change.state, "sss", change.assignment, change.student, change.subject);
    transaction_take(transaction, statements);
    transaction_add(transaction, change.state, "sss", change.assignment, change.student, change.subject);
    transaction_add(transaction, KEEP_CHANGED_MEMBERS, "");
    transaction_add(transaction, UPDATE_TITLE, "");
    if (!change.is_always_logged) transaction_add(transaction, DELETE_IF_UNCHANGED, "");
}
