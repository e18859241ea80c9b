// POST /v1/students: the upload of a roster.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/errand.h"
#include "server/api/exchange.h"
#include "server/api/inquiry.h"
#include "server/class/enrolment.h"
#include "server/codec/multipart.h"
#include "server/codec/roster.h"
#include "server/codec/values.h"

typedef struct RosterInquiry {
    Inquiry inquiry;
    const char *content_type;
    json_t *known;
    Transaction transaction;
    bool is_stored;
} RosterInquiry;

static bool find_file(const RosterInquiry *roster, MapFile *file, Complaint *complaint) {
    HttpBody body = roster->inquiry.body;
    *file = (MapFile){"The roster", body.data, body.length};
    if (!multipart_is_form(roster->content_type)) return true;
    Form form;
    if (!multipart_split(roster->content_type, body.data, body.length, &form, complaint)) return false;
    if (form.count != 1)
        return complain(complaint, "Send the roster as one file, as in curl -F file=@roster.csv.");
    *file = (MapFile){file->name, form.parts[0].data, form.parts[0].length};
    return true;
}

static bool read_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    Complaint *complaint = &inquiry->asking.complaint;
    MapFile file;
    json_t *roster =
        upload->known && find_file(upload, &file, complaint) ? roster_read(file, complaint) : NULL;
    bool is_read =
        roster && enrol(upload->known, roster, &upload->transaction, &inquiry->asking.answer, complaint);
    json_decref(roster);
    return is_read;
}

// The transaction's last statement read the people again.
static void on_enrolled(Api *api, const Receipt *receipt, void *unused) {
    (void)unused;
    if (receipt_is_good(receipt)) directory_update(&api->directory, receipt_last_rows(receipt));
    api->directory.is_taking_roster = false;
}

static void store_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    directory_ask(&upload->transaction);
    upload->is_stored = true;
    errand_answer_with(inquiry->api, inquiry->request, &upload->transaction,
                       (Reply){201, &inquiry->asking.answer, on_enrolled, NULL});
}

static void clear(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    if (!upload->is_stored) inquiry->api->directory.is_taking_roster = false;
    json_decref(upload->known);
    transaction_free(&upload->transaction);
}

static void on_known(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)unused;
    static const InquiryKind roster_kind = {sizeof(RosterInquiry), read_roster, store_roster, .clear = clear};
    // Two at once would each find the same people new.
    if (api->directory.is_taking_roster) {
        http_problem(request, 429, NULL, "Another roster is being read. Try again in a moment.");
        return;
    }
    RosterInquiry *upload = inquiry_create(&roster_kind, api, request);
    if (!upload) return;
    api->directory.is_taking_roster = true;
    upload->content_type = http_header(request, "Content-Type");
    upload->known = json_incref(receipt_rows(receipt, 0));
    inquiry_submit(&upload->inquiry);
}

void students_post(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    directory_ask(&transaction);
    errand_run(context, request, &transaction, on_known, NULL);
}
