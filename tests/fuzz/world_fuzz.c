// A world as JSON. The text that the database would store must read back with the same id.
#include "tests/fuzz/json_mutator.h"

#include "server/worlds/scene_json.h"

static void check_round_trip(const Scene *scene) {
    Buffer text = {0};
    Scene copy = {0};
    char id[SCENE_ID_BYTES], copy_id[SCENE_ID_BYTES];
    scene_write_text(scene, &text);
    require(scene_read_text(text.data, text.length, &copy, &(ValidationError){0}));
    scene_identify(scene, id);
    scene_identify(&copy, copy_id);
    require(strcmp(id, copy_id) == 0);
    scene_free(&copy);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ValidationError error = {0};
    Scene scene = {0};
    json_t *document = fields_parse((const char *)data, size, &error);
    bool is_read = document && scene_read(document, NULL, &scene, &error);
    require(is_read != error_is_set(&error));
    if (is_read) check_world(scene.world), check_round_trip(&scene);
    scene_free(&scene);
    json_decref(document);
    return 0;
}
