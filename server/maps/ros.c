// Reads the maps of ROS's map_server and of Nav2: an image, and a YAML file that says how to interpret it.
// Further pairs of such files may be keep-out masks.
#include <string.h>

#include "server/maps/formats.h"
#include "server/maps/image.h"
#include "server/maps/keepout_mask.h"

enum { RAW_OCCUPIED = 100, MAX_MASKS = 8 };

typedef enum Mode { MODE_TRINARY, MODE_SCALE, MODE_RAW } Mode;

typedef struct Settings {
    double resolution, occupied_thresh, free_thresh;
    Pose origin;
    bool negate;
    Mode mode;
} Settings;

// The map, or one of its masks.
typedef struct Layer {
    const InputFile *yaml, *image;
    Settings settings;
} Layer;

static double probability_of(const Settings *settings, int grey) {
    return settings->mode == MODE_RAW ? (double)grey / RAW_OCCUPIED
                                      : (double)(settings->negate ? grey : WHITE - grey) / WHITE;
}

static Occupancy occupancy_of(const Settings *settings, int grey) {
    if (settings->mode == MODE_RAW && grey > RAW_OCCUPIED) return CELL_UNKNOWN;
    double occupancy = probability_of(settings, grey);
    if (occupancy <= settings->free_thresh) return CELL_FREE;
    return occupancy >= settings->occupied_thresh ? CELL_BLOCKED : CELL_UNKNOWN;
}

// While an image is decoded, a cell with a cost holds this plus its level.
enum { FIRST_LEVEL = CELL_UNKNOWN + 1 };

// In scale mode, map_server spreads the greys between the thresholds over the levels from 0 to 100. The last
// level means occupied.
static uint8_t scaled_cell_of(const Settings *settings, int grey) {
    double level = rint(RAW_OCCUPIED * (probability_of(settings, grey) - settings->free_thresh) /
                        (settings->occupied_thresh - settings->free_thresh));
    return (uint8_t)(level >= RAW_OCCUPIED ? CELL_BLOCKED : FIRST_LEVEL + (int)level);
}

// Turns each cell that holds a level into a free cell with a cost.
static bool levels_to_costs(const Image *image) {
    const ReadContext *context = image->file->context;
    Grid *grid = &image->world->grid;
    for (int i = 0; i < grid_cell_count(grid); i++) {
        if (i % grid->columns == 0 && stop_requested(context->stop)) return false;
        if (grid->cells[i] < FIRST_LEVEL) continue;
        // Rounding keeps the world's JSON short.
        double cost = 1 + (context->options.max_cost - 1) * (grid->cells[i] - FIRST_LEVEL) / RAW_OCCUPIED;
        cost = rint(1000 * cost) / 1000;
        grid->cells[i] = CELL_FREE;
        if (cost > 1 && grid_cell_count(grid) > MAP_MAX_CELLS_WITH_COSTS)
            return file_error(
                image->file, NO_LINE,
                "the image has %d pixels, and a map with costs may have %d; crop it, or leave out max_cost",
                grid_cell_count(grid), MAP_MAX_CELLS_WITH_COSTS);
        if (!world_set_cost(image->world, grid_cell(grid, i), cost)) return false;
    }
    return true;
}

static void warn_of_surprises(const Image *image, const Settings *settings) {
    Scene *scene = image->file->context->scene;
    if (image->slam_unknown_count && !settings->negate &&
        occupancy_of(settings, SLAM_UNKNOWN_GREY) == CELL_FREE)
        scene_warn(scene,
                   "%d cells have the usual grey for unknown, 205, but are free at free_thresh %g; 0.196 "
                   "would keep them unknown",
                   image->slam_unknown_count, settings->free_thresh);
    if (settings->origin.heading != 0)
        scene_warn(scene,
                   "the origin's yaw of %g turns the map here; Nav2's costmaps are reported to ignore it",
                   settings->origin.heading);
    if (settings->mode == MODE_SCALE && image->file->context->options.max_cost == 0)
        scene_warn(scene, "in scale mode the greys between the thresholds count as unknown; give max_cost, "
                          "such as 5, to make them costs");
    if (image->file->format == FORMAT_JPEG)
        scene_warn(scene,
                   "%s is a JPEG, whose compression changes greys: unknown cells may have become free. PNG "
                   "keeps them exactly",
                   image->file->name);
}

static bool decode(Image *image) {
    switch (image->file->format) {
    case FORMAT_PNG:
        return png_decode(image);
    case FORMAT_BMP:
        return bmp_decode(image);
    case FORMAT_JPEG:
        return jpeg_decode(image);
    default:
        return pgm_decode(image);
    }
}

// Returns the world, which belongs to the scene of the file's context, or NULL.
static World *read_image(const InputFile *file, const Settings *settings) {
    uint8_t unknown = file->context->options.unknown_is_free ? CELL_FREE : CELL_UNKNOWN;
    Image image = {file, settings->resolution, .cell_if_not_opaque = unknown,
                   .ignores_alpha = settings->mode == MODE_RAW};
    bool has_costs = settings->mode == MODE_SCALE && file->context->options.max_cost > 0;
    for (int grey = 0; grey <= WHITE; grey++) {
        Occupancy occupancy = occupancy_of(settings, grey);
        image.cell_of_grey[grey] = occupancy != CELL_UNKNOWN ? (uint8_t)occupancy
                                   : has_costs               ? scaled_cell_of(settings, grey)
                                                             : unknown;
    }
    if (!decode(&image) || (has_costs && !levels_to_costs(&image))) return NULL;
    image.world->origin = settings->origin;
    warn_of_surprises(&image, settings);
    return image.world;
}

// ---- The YAML file ----

// Sets `index` to the position of the key's value in `names`, which ends with NULL. It must be -1 before the
// call, and stays -1 if the key is absent.
static bool read_choice(Yaml *yaml, const char *key, const char *const *names, const char *expected,
                        int *index) {
    YamlNode node;
    if (!yaml_optional(yaml, yaml->root, key, &node)) return false;
    for (int i = 0; node && names[i]; i++) {
        if (slice_equals_nocase(yaml_text(node), names[i])) *index = i;
    }
    return !node || *index >= 0 ||
           file_error(yaml->file, yaml_line(node), "\"%s\" must be %s, not \"%.*s\"", key, expected,
                      SLICE_ARGS(yaml_text(node)));
}

static bool read_settings(Yaml *yaml, Settings *settings) {
    static const char *const modes[] = {
        [MODE_TRINARY] = "trinary", [MODE_SCALE] = "scale", [MODE_RAW] = "raw", NULL};
    // False at even indices, true at odd ones.
    static const char *const booleans[] = {"0",   "1",  "false", "true", "no", "yes",
                                           "off", "on", "0.0",   "1.0",  NULL};
    int mode = -1, negate = -1;
    if (!yaml_number(yaml, yaml->root, "resolution", WORLD_MIN_CELL_SIZE, WORLD_MAX_CELL_SIZE,
                     &settings->resolution) ||
        !yaml_pose(yaml, yaml->root, "origin", &settings->origin) ||
        !yaml_number(yaml, yaml->root, "occupied_thresh", 0, 1, &settings->occupied_thresh) ||
        !yaml_number(yaml, yaml->root, "free_thresh", 0, 1, &settings->free_thresh) ||
        !read_choice(yaml, "mode", modes, "trinary, scale or raw", &mode) ||
        !read_choice(yaml, "negate", booleans, "0, 1, false or true", &negate))
        return false;
    if (negate < 0)
        scene_warn(yaml->file->context->scene, "%s does not give negate, so white is free", yaml->file->name);
    if (isnan(settings->origin.heading)) {
        scene_warn(yaml->file->context->scene, "%s gives the origin's yaw as nan, so it was taken as 0",
                   yaml->file->name);
        settings->origin.heading = 0;
    }
    settings->mode = mode < 0 ? MODE_TRINARY : (Mode)mode;
    settings->negate = negate % 2 == 1;
    return true;
}

// Ignores letter case, but prefers an exact match.
static const InputFile *find_image(Slice name, const InputFile *images, int count) {
    const InputFile *found = NULL;
    for (const InputFile *image = images; image < images + count; image++) {
        if (slice_equals_nocase(name, image->name) &&
            (!found || memcmp(name.begin, image->name, slice_length(name)) == 0))
            found = image;
    }
    return found;
}

static void missing_image_error(const Yaml *yaml, int line, Slice name, const InputFile *images, int count) {
    file_error(yaml->file, line, "the image \"%.*s\" is not among the files; send it with the YAML",
               SLICE_ARGS(name));
    if (count > 0) error_append(yaml->file->context->error, ", or name %s here", images->name);
}

static bool read_layer(Yaml *yaml, const InputFile *images, int image_count, Layer *layer) {
    *layer = (Layer){yaml->file, .image = NULL};
    if (!yaml_has(yaml, "image") && !yaml_has(yaml, "resolution")) {
        file_error(yaml->file, yaml_line(yaml->root),
                   "this YAML is no map: a ROS map has \"image\", and a dynobench problem \"environment\"");
        return false;
    }
    YamlNode path;
    if (!yaml_required(yaml, yaml->root, "image", &path) || !read_settings(yaml, &layer->settings))
        return false;
    Slice name = slice_file_name(yaml_text(path));
    layer->image = find_image(name, images, image_count);
    if (!layer->image) missing_image_error(yaml, yaml_line(path), name, images, image_count);
    return layer->image != NULL;
}

// `files` are the YAML files, and then the images.
static bool read_layers(Yaml *first, const InputFile *files, int yaml_count, int count, Layer *layers) {
    const InputFile *images = files + yaml_count;
    bool read = read_layer(first, images, count - yaml_count, &layers[0]);
    for (int i = 1; read && i < yaml_count; i++) {
        Yaml yaml;
        if (!yaml_open(&yaml, &files[i])) return false;
        bool is_dynobench = yaml_has(&yaml, "environment");
        if (is_dynobench) second_map_error(files, &files[i]);
        read = !is_dynobench && read_layer(&yaml, images, count - yaml_count, &layers[i]);
        yaml_close(&yaml);
    }
    return read;
}

// ---- Masks ----

static bool says_keepout(const char *name) {
    return strcasestr(name, "keepout") || strcasestr(name, "keep_out") || strcasestr(name, "keep-out");
}

// How strongly a name suggests a mask. A map may be called keepout.yaml, beside keepout_mask.yaml.
static int mask_score_of_name(const char *name) {
    return (strcasestr(name, "mask") ? 2 : 0) + says_keepout(name);
}

static int mask_score(const Layer *layer) {
    int score = mask_score_of_name(layer->yaml->name);
    return score ? score : mask_score_of_name(layer->image->name);
}

// The map is the layer with the lowest score. Returns NULL, with an error, if two share it.
static const Layer *choose_map(const Layer *layers, int count) {
    const Layer *map = layers;
    for (int i = 1; i < count; i++) {
        if (mask_score(&layers[i]) < mask_score(map)) map = &layers[i];
    }
    for (const Layer *other = map + 1; other < layers + count; other++) {
        if (mask_score(other) != mask_score(map)) continue;
        second_map_error(map->yaml, other->yaml);
        error_append(map->yaml->context->error,
                     ". For a keep-out mask, put \"mask\" or \"keepout\" in its name, and not in the map's");
        return NULL;
    }
    return map;
}

static void report_mask(const Layer *mask, const Grid *grid, int blocked_count) {
    Scene *scene = mask->yaml->context->scene;
    const char *name = mask->yaml->name;
    if (blocked_count > 0)
        scene_warn(scene, "%s was laid over the map as a keep-out mask. Cells that it blocks: %d", name,
                   blocked_count);
    else
        scene_warn(scene, "%s was taken for a keep-out mask, but blocks nothing new; check its origin", name);
    if (memchr(grid->cells, CELL_UNKNOWN, (size_t)grid_cell_count(grid)))
        scene_warn(scene, "%s has cells that are neither free nor occupied; they leave the map as it is",
                   name);
}

static bool apply_mask(World *map, const Layer *mask) {
    const ReadContext *upload = mask->yaml->context;
    if (strcasestr(mask->yaml->name, "speed") && !says_keepout(mask->yaml->name)) {
        scene_warn(upload->scene, "%s was not used: its name says that it is a mask of speed limits",
                   mask->yaml->name);
        return true;
    }
    // The mask gets a scene of its own, because the warnings about a map's greys do not apply to it.
    Scene scene = {0};
    InputFile image = *mask->image;
    image.context = &(ReadContext){.scene = &scene, .stop = upload->stop, .error = upload->error};
    const World *world = read_image(&image, &mask->settings);
    int blocked_count = world ? keepout_mask_apply(map, world, upload->stop) : -1;
    if (blocked_count >= 0) report_mask(mask, &world->grid, blocked_count);
    scene_free(&scene);
    return blocked_count >= 0;
}

// ---- The whole upload ----

static void warn_if_unused(const InputFile *image, const Layer *layers, int count, const Layer *map) {
    for (int i = 0; i < count; i++) {
        if (layers[i].image == image) return;
    }
    scene_warn(image->context->scene, "%s was not used: the YAML names %s%s", image->name, map->image->name,
               mask_score_of_name(image->name) ? ". A keep-out mask needs a YAML file of its own" : "");
}

bool ros_read(Yaml *first, const InputFile *files, int yaml_count, int count) {
    Layer layers[1 + MAX_MASKS];
    if (yaml_count > 1 + MAX_MASKS)
        return file_error(&files[1 + MAX_MASKS], NO_LINE,
                          "one upload is one map with at most %d masks, and this is one more", MAX_MASKS);
    if (!read_layers(first, files, yaml_count, count, layers)) return false;
    const Layer *map = choose_map(layers, yaml_count);
    if (!map) return false;
    for (int i = yaml_count; i < count; i++) warn_if_unused(&files[i], layers, yaml_count, map);
    World *world = read_image(map->image, &map->settings);
    for (int i = 0; world && i < yaml_count; i++) {
        if (&layers[i] != map && !apply_mask(world, &layers[i])) return false;
    }
    return world != NULL;
}

bool ros_read_image_alone(const InputFile *image) {
    Settings defaults = {input_file_cell_size(image), .occupied_thresh = 0.65, .free_thresh = 0.196};
    scene_warn(image->context->scene,
               "%s came without a YAML file, so it was read with cells of %g m, free_thresh %g and "
               "occupied_thresh %g",
               image->name, defaults.resolution, defaults.free_thresh, defaults.occupied_thresh);
    return read_image(image, &defaults) != NULL;
}
