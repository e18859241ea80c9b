#include "server/cli/grade_problems.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment_file.h"
#include "server/grading/catalogue.h"
#include "server/worlds/scene_json.h"
#include "server/worlds/world_json.h"

static bool is_json_text(const char *operand) {
    return operand[strspn(operand, " \t\r\n")] == '{';
}

static json_t *parse_operand(const char *operand, ValidationError *error) {
    if (is_json_text(operand)) return fields_parse(operand, strlen(operand), error);
    const CatalogueEntry *entry = catalogue_find(operand);
    if (entry) return catalogue_request(entry, NULL, error);
    Buffer content = {0};
    json_t *document = NULL;
    if (input_load_file(operand, &content, error)) {
        document = assignment_file_parse((MapFile){operand, content.data, content.length}, error);
    } else if (error_is_set(error) && !strpbrk(operand, "./")) {
        error_append(error, ".");
        catalogue_append_names(error);
    }
    buffer_free(&content);
    return document;
}

// An item of "worlds" is the name of a file, or a list of the files of one map. They lie beside the
// assignment.
static bool read_world(const json_t *item, Slice folder, Input *input, ValidationError *error) {
    char *paths[MAP_MAX_FILES] = {0};
    Operands files = {.items = paths};
    size_t count = json_is_array(item) ? json_array_size(item) : 1;
    bool is_named = count > 0 && count <= MAP_MAX_FILES;
    while (is_named && (size_t)files.count < count) {
        const char *name =
            json_string_value(json_is_array(item) ? json_array_get(item, (size_t)files.count) : item);
        is_named = name && *name &&
                   asprintf(&paths[files.count], "%.*s%s", *name == '/' ? 0 : (int)slice_length(folder),
                            folder.begin, name) >= 0;
        files.count += is_named;
    }
    bool is_read = is_named
                       ? input_read(input, &files, error)
                       : error_set(error, "Give the name of a map file, or a list of the files of one map.");
    if (is_read && !input->scene.world) is_read = error_set(error, "%s holds no world.", paths[0]);
    if (!is_read && is_named && !strchr(slice_file_name(slice_of(paths[0])).begin, '.'))
        error_append(error, ". Only a daemon knows a world by its id. Name the world's files in its place.");
    for (int i = 0; i < files.count; i++) free(paths[i]);
    return is_read;
}

static bool read_worlds(const char *operand, LocalAssignment *assignment, ValidationError *error) {
    json_t *worlds = json_object_get(assignment->document, "worlds");
    if (json_array_size(worlds) > ASSIGNMENT_MAX_WORLDS) return true; // assignment_read refuses it
    Slice folder = {operand, is_json_text(operand) ? operand : slice_file_name(slice_of(operand)).begin};
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        Input *input = &assignment->worlds[assignment->world_count++];
        *input = assignment->maps;
        if (!read_world(json_array_get(worlds, i), folder, input, error)) {
            error_in_item(error, i);
            return error_in_field(error, "worlds");
        }
        world_write(input->scene.world, true, &assignment->world_texts[i]);
        if (assignment->world_texts[i].failed || json_array_set_new(worlds, i, json_string("file")) != 0)
            return false;
    }
    return true;
}

// Replaces the document of a saved file with the request that it holds.
static bool unpack_saved_file(LocalAssignment *assignment, ValidationError *error) {
    AssignmentFile file = {0};
    bool is_read = assignment_file_read(assignment->document, false, &file, error);
    json_decref(assignment->document);
    assignment->document = json_incref(file.request);
    for (size_t i = 0; is_read && i < json_array_size(file.worlds); i++) {
        const json_t *row = json_array_get(file.worlds, i);
        Scene *scene = &assignment->worlds[assignment->world_count++].scene;
        is_read = scene_read_text(row_text(row, "scene"), row_length(row, "scene"), scene, error);
        if (is_read) world_write(scene->world, true, &assignment->world_texts[i]);
        is_read &= !assignment->world_texts[i].failed;
    }
    assignment_file_free(&file);
    return is_read;
}

bool local_assignment_read(const char *operand, LocalAssignment *assignment, ValidationError *error) {
    json_t *document = assignment->document = parse_operand(operand, error);
    if (document && !json_is_object(document))
        return error_set(error, "An assignment is a JSON object, such as {\"kind\": \"grid\"}.");
    bool is_saved = json_object_get(document, "format") || json_object_get(document, "checksum");
    if (document && !is_saved && !field_is_given(document, "title"))
        json_object_set_new(document, "title", json_string("untitled"));
    return document &&
           (is_saved ? unpack_saved_file(assignment, error) : read_worlds(operand, assignment, error)) &&
           assignment_read(assignment->document, &assignment->settings, &assignment->info, error);
}

void local_assignment_free(LocalAssignment *assignment) {
    for (int i = 0; i < assignment->world_count; i++) {
        input_free(&assignment->worlds[i]);
        buffer_free(&assignment->world_texts[i]);
    }
    json_decref(assignment->document);
}

int local_assignment_count(const LocalAssignment *assignment) {
    return assignment->settings.problems ? assignment->settings.problems
                                         : assignment->settings.practice_problems;
}

bool local_assignment_draw(const LocalAssignment *assignment, Random random, int number, Arena *arena,
                           Stop stop, DrawnProblem *drawn, JobProblem *problem, ValidationError *error) {
    int world = assignment->world_count ? (number - 1) % assignment->world_count : 0;
    const Scene *scene = assignment->world_count ? &assignment->worlds[world].scene : NULL;
    ProblemDraw draw = {.assignment = &assignment->settings,
                        .number = number,
                        .scene = scene,
                        .random = random,
                        .arena = arena,
                        .stop = stop,
                        .error = error};
    if (!drawn_problem_draw(&draw, drawn)) return false;
    *problem = (JobProblem){.request = slice_of_buffer(&drawn->request),
                            .world = slice_of_buffer(scene ? &assignment->world_texts[world] : &drawn->world),
                            .reference = slice_of_buffer(&drawn->reference)};
    (void)snprintf(problem->name, JOB_NAME_BYTES, "problem-%d", number);
    return true;
}
