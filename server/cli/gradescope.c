// paddock gradescope: exports an assignment as an autograder, without a daemon.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/cli/console.h"
#include "server/cli/grade_problems.h"
#include "server/gradescope/export.h"
#include "server/grading/assignment_file.h"
#include "server/json/writer.h"
#include "server/support/secret.h"
#include "server/worlds/scene_json.h"

// The assignment may name map files, which the zip will not have.
static void write_file(const LocalAssignment *assignment, Buffer *out) {
    json_t *request = json_copy(assignment->document);
    for (const char *const *name = CHOICES("worlds", "release", "deadline"); *name; name++)
        json_object_del(request, *name);
    Buffer settings = {.failed = !request};
    json_write_tree(NULL, request, &settings);
    json_decref(request);
    out->failed |= settings.failed;
    json_begin_object(NULL, out);
    json_write_text("format", ASSIGNMENT_FILE_FORMAT, out);
    json_write_integer("version", ASSIGNMENT_FILE_VERSION, out);
    json_write_members_of(settings.data, settings.length, out);
    json_begin_array("worlds", out);
    for (int i = 0; i < assignment->world_count; i++) scene_write_text(&assignment->worlds[i].scene, out);
    json_end_array(out);
    json_end_object(out);
    buffer_free(&settings);
}

// What the autograder would refuse is refused now.
static bool can_be_read(const Buffer *text, ValidationError *error) {
    if (text->length > ASSIGNMENT_FILE_MAX_BYTES)
        return error_set(error, "The worlds have more than %d MB.", ASSIGNMENT_FILE_MAX_BYTES >> 20);
    LocalAssignment *copy = calloc(1, sizeof *copy);
    char *operand = text->failed ? NULL : strndup(text->data, text->length);
    bool is_read = copy && operand && local_assignment_read(operand, copy, error);
    if (copy) local_assignment_free(copy);
    free(copy);
    free(operand);
    return is_read;
}

static int export_assignment(const LocalAssignment *assignment, GradescopeOptions options, const char *secret,
                             const char *path) {
    Buffer file = {0}, zip = {0};
    ValidationError error = {0};
    write_file(assignment, &file);
    bool is_made = can_be_read(&file, &error) &&
                   gradescope_export(&(GradescopeExport){&assignment->settings, &file, secret, options},
                                     (Stop){0}, &zip, &error);
    buffer_free(&file);
    if (!is_made) return console_report_error(&error);
    umask(S_IRWXG | S_IRWXO); // it holds the secret
    if (!console_save(&zip, path)) return EXIT_SYSTEM_ERROR;
    char advice[GRADESCOPE_ADVICE_BYTES];
    gradescope_advise(&assignment->settings, options, advice);
    return console_report(EXIT_SUCCESS, "saved %s. %s", path, advice);
}

static const char HELP[] = "ASSIGNMENT is as for paddock grade.\n\n"
                           "  paddock gradescope homework.json --minutes 20 --points 50\n";

static int run(int argc, char **argv) {
    static LocalAssignment assignment;
    GradescopeOptions options = GRADESCOPE_DEFAULTS;
    char random_secret[TOKEN_BYTES];
    secret_draw(random_secret, sizeof random_secret);
    const char *path = "autograder.zip", *secret = random_secret, *points = NULL;
    const Flag flags[] = {
        {"out", "FILE", "the zip (default: autograder.zip)", .text = &path},
        {"minutes", "N", "the timeout that you set in Gradescope (default: 10)", .number = &options.minutes,
         .minimum = 1, .maximum = GRADESCOPE_MAX_MINUTES},
        {"points", "N", "the points for full marks (default: 100)", .text = &points},
        {"secret", "TEXT", "the same text gives students the same problems (default: a random one)",
         .text = &secret},
        INPUT_FLAGS(assignment.maps),
        {0},
    };
    Operands operands = {HELP, .usage = "ASSIGNMENT"};
    int exit_code;
    if (!command_read_arguments(&GRADESCOPE_COMMAND, flags, &operands, argc, argv, &exit_code))
        return exit_code;
    if (operands.count != 1)
        return console_report(EXIT_USAGE, "name one assignment, as in: paddock gradescope homework.json");
    ValidationError error = {0};
    if (points &&
        !field_read_text(&gradescope_option_fields[GRADESCOPE_POINTS_FIELD], points, &options, &error))
        return console_report(EXIT_USAGE, "%s", error.detail);
    exit_code = local_assignment_read(operands.items[0], &assignment, &error)
                    ? export_assignment(&assignment, options, secret, path)
                    : console_report_error(&error);
    local_assignment_free(&assignment);
    return exit_code;
}

const Command GRADESCOPE_COMMAND = {"gradescope", "Export an assignment as a Gradescope autograder.", run};
