// How the time to read a path file grows with its size, for each of the readers.
#include "server/paths/path_file.h"
#include "tests/bench/figures.h"

enum { FEW_POSES = 10000, MANY_POSES = 100000, ROUNDS = 5 };

// The text before the poses, before each of a pose's three numbers, after a pose, and after all.
static const struct {
    const char *name, *head, *before[3], *after, *tail;
} forms[] = {
    {"CSV with a header", "x,y,heading\n", {"", ",", ","}, "\n", ""},
    {"NumPy's repr", "array([", {"[", ", ", ", "}, "],\n", "])"},
    {"Python's dicts", "[", {"{'x': ", ", 'y': ", ", 'yaw': "}, "}, ", "]"},
    {"YAML", "poses:\n", {"- x: ", "\n  y: ", "\n  yaw: "}, "\n", ""},
};

static Buffer write_file(size_t form, int poses) {
    Buffer text = {0};
    buffer_format(&text, "%s", forms[form].head);
    for (int i = 0; i < poses; i++) {
        double angle = i * 1e-3, pose[] = {50 + 9 * sin(angle), 50 - 9 * cos(angle), fmod(angle, 6)};
        for (int part = 0; part < 3; part++)
            buffer_format(&text, "%s%.6f", forms[form].before[part], pose[part]);
        buffer_format(&text, "%s", forms[form].after);
    }
    buffer_format(&text, "%s", forms[form].tail);
    require(!text.failed, "memory ran out");
    return text;
}

static double median_ms(size_t form, int poses) {
    Buffer text = write_file(form, poses);
    double ms[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        PathFile path;
        ValidationError error;
        uint64_t began = cpu_clock_ns();
        require(path_file_read((MapFile){"path", text.data, text.length}, 0, (Stop){0}, &path, &error),
                error.detail);
        ms[round] = ns_since(began) / 1e6;
        require(json_array_size(json_object_get(path.members, "path")) == (size_t)poses, "poses were lost");
        path_file_free(&path);
    }
    buffer_free(&text);
    return median(ms, ROUNDS);
}

int main(void) {
    puts("| Form | 10,000 poses, ms | 100,000 poses, ms | Growth |\n|---|--:|--:|--:|");
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
        double few = median_ms(form, FEW_POSES), many = median_ms(form, MANY_POSES);
        printf("| %s | %.1f | %.1f | %.1f× |\n", forms[form].name, few, many, many / few);
    }
    return EXIT_SUCCESS;
}
