// POST /v1/students: the upload of a roster.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/background_drawing.h"
#include "server/api/errand.h"
#include "server/api/exchange.h"
#include "server/api/inquiry.h"
#include "server/class/roster_report.h"
#include "server/codec/multipart.h"

typedef struct RosterInquiry {
    Inquiry inquiry;
    const char *content_type;
    bool is_preview;
    json_t *people;
    Transaction transaction;
    bool is_stale; // it would no longer do what the sender's preview showed
    bool is_stored;
} RosterInquiry;

// The parts of the body. One that is not given has no data.
typedef struct RosterForm {
    MapFile file;
    Span corrections, digest;
} RosterForm;

static bool split_body(const RosterInquiry *upload, RosterForm *parts, Complaint *complaint) {
    HttpBody body = upload->inquiry.body;
    *parts = (RosterForm){.file = {"The roster", body.data, body.length}};
    if (!multipart_is_form(upload->content_type)) return true;
    Form form;
    if (!multipart_split(upload->content_type, body.data, body.length, &form, complaint)) return false;
    int files = 0;
    for (const FormPart *part = form.parts; part < form.parts + form.count; part++) {
        if (strcmp(part->field, "corrections") == 0) {
            parts->corrections = (Span){part->data, part->data + part->length};
        } else if (strcmp(part->field, "digest") == 0) {
            parts->digest = (Span){part->data, part->data + part->length};
        } else {
            parts->file = (MapFile){parts->file.name, part->data, part->length};
            files++;
        }
    }
    return files == 1 ||
           complain(complaint, "Send the roster as one file, as in curl -F file=@roster.csv. The other "
                               "fields are \"corrections\" and \"digest\".");
}

static bool answer_roster(RosterInquiry *upload, const Enrolment *enrolment, Span seen_digest) {
    Asking *asking = &upload->inquiry.asking;
    if (upload->is_preview || seen_digest.at) {
        char digest[HASH_BYTES];
        roster_report_preview(enrolment, &asking->answer, digest);
        if (upload->is_preview || asking->answer.failed) return !asking->answer.failed;
        buffer_clear(&asking->answer);
        upload->is_stale = !span_equals(seen_digest, digest);
        if (upload->is_stale) return true;
    }
    if (complaint_is_made(&enrolment->roster.obstacle))
        return complain(&asking->complaint, "%s", enrolment->roster.obstacle.detail);
    return enrolment_store(enrolment, &upload->transaction, &asking->answer);
}

static bool read_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    Arena *arena = inquiry->asking.arena;
    Complaint *complaint = &inquiry->asking.complaint;
    RosterForm parts;
    if (!upload->people || !split_body(upload, &parts, complaint)) return false;
    json_t *document = parts.corrections.at
                           ? fields_parse(parts.corrections.at, span_length(parts.corrections), complaint)
                           : json_object();
    RosterCorrections corrections;
    Enrolment enrolment = {0};
    bool is_answered = document && roster_corrections_read(document, arena, &corrections, complaint) &&
                       roster_read(parts.file, &corrections, arena, &enrolment.roster, complaint) &&
                       enrolment_plan(&enrolment, upload->people, arena, complaint) &&
                       answer_roster(upload, &enrolment, parts.digest);
    enrolment_clear(&enrolment);
    json_decref(document);
    return is_answered;
}

// The transaction's last statement read the people again.
static void on_enrolled(Api *api, const Receipt *receipt, void *unused) {
    (void)unused;
    if (receipt_is_good(receipt)) directory_update(&api->directory, receipt_last_rows(receipt));
    api->directory.is_taking_roster = false;
    background_drawing_wake(api->background_drawing);
}

static void store_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    if (upload->is_stale) {
        http_problem(
            inquiry->request, 409, NULL,
            "This would no longer do what the preview showed: the class, the file or the corrections have "
            "changed. Nothing was stored. Look at a new preview.");
        return;
    }
    directory_ask(&upload->transaction);
    upload->is_stored = true;
    errand_answer_with(inquiry->api, inquiry->request, &upload->transaction,
                       (Reply){201, &inquiry->asking.answer, on_enrolled, NULL});
}

static void clear(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    if (!upload->is_preview && !upload->is_stored) inquiry->api->directory.is_taking_roster = false;
    json_decref(upload->people);
    transaction_free(&upload->transaction);
}

static void on_known(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)unused;
    static const InquiryKind preview_kind = {sizeof(RosterInquiry), read_roster, .clear = clear};
    static const InquiryKind roster_kind = {sizeof(RosterInquiry), read_roster, store_roster, .clear = clear};
    static const Field query_fields[] = {{.name = "preview", .type = &field_flag}, {0}};
    bool is_preview = false;
    if (!exchange_read_query(request, query_fields, &is_preview)) return;
    // Two at once would each find the same people new.
    if (!is_preview && api->directory.is_taking_roster) {
        http_problem(request, 429, NULL, "Another roster is being read. Try again in a moment.");
        return;
    }
    RosterInquiry *upload = inquiry_create(is_preview ? &preview_kind : &roster_kind, api, request);
    if (!upload) return;
    api->directory.is_taking_roster |= !is_preview;
    upload->is_preview = is_preview;
    upload->content_type = http_header(request, "Content-Type");
    upload->people = json_incref(receipt_rows(receipt, 0));
    inquiry_submit(&upload->inquiry);
}

void students_post(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    directory_ask(&transaction);
    errand_run(context, request, &transaction, on_known, NULL);
}
