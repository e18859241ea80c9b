// How the time to read a grid grows with its file, in each form. Times are of CPU, and the best of three.
#include "server/maps/map_files.h"
#include "tests/bench/measure.h"

enum { COLUMNS = 1000, SMALL_ROWS = 500, LARGE_ROWS = 10 * SMALL_ROWS, RUNS = 3, NPY_HEADER_BYTES = 118 };

// A form without separators is .npy.
typedef struct Form {
    const char *name, *start, *between_cells, *between_rows, *end;
} Form;

static const Form forms[] = {
    {"CSV", "", ",", "\n", "\n"},
    {"Python, on one line", "[[", ", ", "], [", "]]"},
    {"NumPy, with floats", "[[", ". ", ".]\n [", ".]]"},
    {"MATLAB, on one line", "map = [", " ", "; ", "];"},
    {".npy of bytes", "", "", "", ""},
};

static Buffer write_grid(const Form *form, int rows) {
    Buffer file = {0};
    bool is_npy = !*form->between_cells;
    if (is_npy) {
        char header[NPY_HEADER_BYTES];
        snprintf(header, sizeof header, "{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d)}", rows,
                 COLUMNS);
        buffer_format(&file, "\x93NUMPY\1%c%c%c%-*s", 0, NPY_HEADER_BYTES, 0, NPY_HEADER_BYTES, header);
    }
    for (int i = 0; i < rows * COLUMNS; i++) {
        buffer_text(&file, i == 0 ? form->start : i % COLUMNS ? form->between_cells : form->between_rows);
        buffer_char(&file, (char)((is_npy ? 0 : '0') + (i % 7 == 0)));
    }
    buffer_text(&file, form->end);
    return file;
}

static double time_reading(const Form *form, int rows) {
    Buffer file = write_grid(form, rows);
    double best_ms = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        Scene scene = {0};
        ValidationError error;
        uint64_t began = cpu_clock_ns();
        require(map_files_read(&(MapFile){"grid", file.data, file.length}, 1, (MapOptions){0}, &scene,
                               (Stop){0}, &error),
                error.detail);
        best_ms = min_of(best_ms, ns_since(began) / 1e6);
        require(scene.world->grid.rows == rows && scene.world->grid.columns == COLUMNS, "a grid was misread");
        scene_free(&scene);
    }
    buffer_free(&file);
    return best_ms;
}

int main(void) {
    puts("| Reading a grid, ms | 0.5 million cells | 5 million cells | Growth |\n|---|--:|--:|--:|");
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        double small = time_reading(&forms[i], SMALL_ROWS), large = time_reading(&forms[i], LARGE_ROWS);
        printf("| %s | %.1f | %.1f | %.1f× |\n", forms[i].name, small, large, large / small);
    }
    return EXIT_SUCCESS;
}
