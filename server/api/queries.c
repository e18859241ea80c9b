// /v1/plans, /v1/checks and /v1/steer
#include "server/api/inquiry.h"

typedef struct QueryInquiry {
    Inquiry inquiry;
    Answerer *answerer;
} QueryInquiry;

static bool work(Inquiry *inquiry) {
    return ((QueryInquiry *)inquiry)->answerer(&inquiry->asking);
}

static const InquiryKind query_kind = {sizeof(QueryInquiry), .work = work};

static void ask(Answerer *answerer, Api *api, HttpRequest *request) {
    QueryInquiry *query = inquiry_create(&query_kind, api, request);
    if (!query) return;
    query->answerer = answerer;
    inquiry_submit_json(&query->inquiry);
}

void plans_post(HttpRequest *request, void *context) {
    ask(answer_plan, context, request);
}

void checks_post(HttpRequest *request, void *context) {
    ask(answer_check, context, request);
}

void steer_post(HttpRequest *request, void *context) {
    ask(answer_steer, context, request);
}
