#include "server/api/sight.h"

int sight_of(Api *api, HttpRequest *request, const Contest *contest) {
    (void)api, (void)request, (void)contest;
    return SIGHT_ALL;
}
