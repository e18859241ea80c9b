#include "server/maps/map_files.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/formats.h"

// Maps, then images, then scenarios, and each by name: the order of the upload changes nothing.
static int by_format_and_name(const void *a, const void *b) {
    const InputFile *first = a, *second = b;
    if (first->format != second->format) return first->format < second->format ? -1 : 1;
    int order = strcmp(first->name, second->name);
    if (order) return order;
    size_t length = slice_length(first->bytes), other = slice_length(second->bytes);
    return length == other  ? memcmp(first->bytes.begin, second->bytes.begin, length)
           : length < other ? -1
                            : 1;
}

static bool refuse_second_map(const InputFile *first, const InputFile *second) {
    return file_error(second, NO_LINE, "this is a second map, beside %s; one upload is one world",
                      first->name);
}

// `others` is how many images follow the source.
static bool read_yaml(const InputFile *source, int others) {
    Yaml yaml;
    if (!yaml_open(&yaml, source)) return false;
    bool read = yaml_has(&yaml, "environment")
                    ? (others ? refuse_second_map(source, source + 1) : dynobench_read(&yaml))
                    : ros_read(&yaml, source + 1, others);
    yaml_close(&yaml);
    return read;
}

static bool read_world(const InputFile *sources, int count) {
    const InputFile *map = &sources[0];
    if (count > 1 && (map->format != FORMAT_YAML || !format_is_image(sources[1].format)))
        return refuse_second_map(map, &sources[1]);
    switch (map->format) {
    case FORMAT_YAML:
        return read_yaml(map, count - 1);
    case FORMAT_MOVINGAI:
        return movingai_read(map);
    case FORMAT_TPCAP:
        return tpcap_read(map);
    case FORMAT_PLAIN_GRID:
        return plain_grid_read(map);
    default:
        return ros_read_image_alone(map);
    }
}

static bool read_sources(InputFile *sources, int count, ReadContext *upload) {
    qsort(sources, (size_t)count, sizeof *sources, by_format_and_name);
    int maps = 0;
    while (maps < count && sources[maps].format != FORMAT_SCENARIOS) maps++;
    if (maps == 0)
        return file_error(sources, NO_LINE, "scenarios need their map; send the .map file with them");
    if (!read_world(sources, maps)) return false;
    if (upload->options.cell_size > 0 && (sources->format == FORMAT_YAML || sources->format == FORMAT_TPCAP))
        scene_warn(upload->scene, "cell_size was not used: %s states its own scale", sources->name);
    for (int i = maps; i < count; i++) {
        if (!scenarios_read(&sources[i], sources)) return false;
    }
    return !upload->scene->problems.failed && !upload->scene->warnings.failed;
}

static bool check_request(int count, MapOptions options, ValidationError *error) {
    if (count < 1) return error_set(error, "there is no file to read");
    if (count > MAP_MAX_FILES)
        return error_set(error, "there are %d files, and the limit is %d", count, MAP_MAX_FILES);
    double size = options.cell_size;
    if (size == 0 || (size >= WORLD_MIN_CELL_SIZE && size <= WORLD_MAX_CELL_SIZE)) return true;
    return error_set(error, "cell_size must be from %g to %g m", WORLD_MIN_CELL_SIZE, WORLD_MAX_CELL_SIZE);
}

// Messages quote the files, and may be printed on a terminal.
static void mask_control_characters(char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((text[i] > 0 && text[i] < ' ') || text[i] == '\x7f') text[i] = ' ';
    }
}

bool map_files_read(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                    ValidationError *error) {
    *error = (ValidationError){0};
    ReadContext upload = {options, scene, stop, error};
    InputFile sources[MAP_MAX_FILES];
    bool read = check_request(count, options, error);
    int opened = 0;
    for (; read && opened < count; opened++)
        read = input_file_open(&sources[opened], &upload, files[opened]) && !stop_requested(stop);
    read = read && read_sources(sources, count, &upload);
    for (int i = 0; i < opened; i++) input_file_close(&sources[i]);

    if (!read) scene_free(scene);
    mask_control_characters(error->detail, sizeof error->detail);
    mask_control_characters(scene->warnings.data, scene->warnings.length);
    return read;
}
