// Tells the instructor what a roster would do, or has done.
#pragma once

#include "server/class/roster/enrolment.h"
#include "server/support/secret.h"

// The whole preview. Its digest changes whenever anything else in it does.
void roster_report_preview(const Enrolment *enrolment, Buffer *out, char digest[HASH_BYTES]);

// The member "warnings" of an open object, for a sender who may have seen no preview.
void roster_report_warnings(const Enrolment *enrolment, Buffer *out);

// The role that the row's person will have. `member` is NULL for someone new.
const char *roster_report_role(const RosterRow *row, const Member *member);
