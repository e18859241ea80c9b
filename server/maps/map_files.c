// Detects the format of each file, sorts the files, and calls the reader for each.
#include "server/maps/map_files.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/formats.h"

// Sorts maps before images before scenarios, and then by name. So the order in which the files were sent does
// not matter.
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

// YAML files come first, so the others must be more YAML files and then images.
static bool read_yaml(const InputFile *files, int count) {
    int yaml_count = 0;
    for (int i = 0; i < count; i++) {
        if (files[i].format == FORMAT_YAML)
            yaml_count++;
        else if (!format_is_image(files[i].format))
            return second_map_error(files, &files[i]);
    }
    Yaml yaml;
    if (!yaml_open(&yaml, files)) return false;
    bool read = yaml_has(&yaml, "environment")
                    ? (count > 1 ? second_map_error(files, files + 1) : dynobench_read(&yaml))
                    : ros_read(&yaml, files, yaml_count, count);
    yaml_close(&yaml);
    return read;
}

static bool read_world(const InputFile *files, int count) {
    const InputFile *map = &files[0];
    if (count > 1 && map->format != FORMAT_YAML) return second_map_error(map, &files[1]);
    switch (map->format) {
    case FORMAT_YAML:
        return read_yaml(files, count);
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

static bool read_files(InputFile *files, int count, ReadContext *context) {
    qsort(files, (size_t)count, sizeof *files, by_format_and_name);
    int maps = 0;
    while (maps < count && files[maps].format != FORMAT_SCENARIOS) maps++;
    if (maps == 0)
        return file_error(files, NO_LINE, "scenarios need their map; send the .map file with them");
    if (!read_world(files, maps)) return false;
    if (context->options.cell_size > 0 && (files->format == FORMAT_YAML || files->format == FORMAT_TPCAP))
        scene_warn(context->scene, "cell_size was not used: %s states its own scale", files->name);
    if (context->options.max_cost > 1 && !context->scene->world->grid.costs)
        scene_warn(
            context->scene,
            "max_cost was not used: it needs a ROS map in scale mode, with greys between the thresholds");
    for (int i = maps; i < count; i++) {
        if (!scenarios_read(&files[i], files)) return false;
    }
    return !context->scene->problems.failed && !context->scene->warnings.failed;
}

static bool check_request(int count, MapOptions options, ValidationError *error) {
    if (count < 1) return error_set(error, "there is no file to read");
    if (count > MAP_MAX_FILES)
        return error_set(error, "there are %d files, and the limit is %d", count, MAP_MAX_FILES);
    double size = options.cell_size;
    if (size == 0 || (size >= WORLD_MIN_CELL_SIZE && size <= WORLD_MAX_CELL_SIZE)) return true;
    return error_set(error, "cell_size must be from %g to %g m", WORLD_MIN_CELL_SIZE, WORLD_MAX_CELL_SIZE);
}

// Messages quote the files and may be printed on a terminal, where control characters could do harm.
static void mask_control_characters(char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((text[i] > 0 && text[i] < ' ') || text[i] == '\x7f') text[i] = ' ';
    }
}

bool map_files_read(const MapFile *raw_files, int count, MapOptions options, Scene *scene, Stop stop,
                    ValidationError *error) {
    *error = (ValidationError){0};
    ReadContext context = {options, scene, stop, error};
    InputFile files[MAP_MAX_FILES];
    bool read = check_request(count, options, error);
    int opened = 0;
    for (; read && opened < count; opened++)
        read = input_file_open(&files[opened], &context, raw_files[opened]) && !stop_requested(stop);
    read = read && read_files(files, count, &context);
    for (int i = 0; i < opened; i++) input_file_close(&files[i]);

    if (!read) scene_free(scene);
    mask_control_characters(error->detail, sizeof error->detail);
    mask_control_characters(scene->warnings.data, scene->warnings.length);
    return read;
}
