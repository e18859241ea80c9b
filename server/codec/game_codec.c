#include "server/codec/game_codec.h"

#include <assert.h>
#include <string.h>

const GameCodec *const game_codecs[] = {&wildfire_codec, NULL};

void game_rule_fields(const Game *game, size_t offset, Field *fields) {
    static const FieldType *const types[] = {
        [RULE_NUMBER] = &field_number, [RULE_COUNT] = &field_int, [RULE_SWITCH] = &field_flag,
        [RULE_POSE] = &field_pose,     [RULE_CELL] = &field_cell,
    };
    int count = 0;
    for (const Rule *rule = game->rule_table; rule->name; rule++) {
        assert(count < GAME_MAX_RULES);
        fields[count++] = (Field){rule->name, types[rule->kind], offset + rule->offset, .min = rule->least,
                                  .max = rule->most};
    }
    fields[count] = (Field){0};
}

void complain_of_rules(Complaint *complaint, const Refusal *refusal) {
    complain(complaint, "\"%s\": %s.", refusal->field, refusal->reason);
    if (strcmp(refusal->field, "world") != 0) complaint_within(complaint, refusal->field);
}
