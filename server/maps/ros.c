// Reads the maps of ROS's map_server and of Nav2: an image, and a YAML file that says how to interpret it.
#include <string.h>

#include "server/maps/formats.h"
#include "server/maps/image.h"

enum { RAW_OCCUPIED = 100 };

typedef enum Mode { MODE_TRINARY, MODE_SCALE, MODE_RAW } Mode;

typedef struct Settings {
    double resolution, origin[3], occupied_thresh, free_thresh;
    bool negate;
    Mode mode;
} Settings;

// In scale mode, Nav2 gives a cost to the values between the thresholds. We have no costs, so they are
// unknown.
static Occupancy occupancy_of(const Settings *settings, int grey) {
    if (settings->mode == MODE_RAW && grey > RAW_OCCUPIED) return CELL_UNKNOWN;
    double occupancy = settings->mode == MODE_RAW ? (double)grey / RAW_OCCUPIED
                                                  : (double)(settings->negate ? grey : WHITE - grey) / WHITE;
    if (occupancy <= settings->free_thresh) return CELL_FREE;
    return occupancy >= settings->occupied_thresh ? CELL_BLOCKED : CELL_UNKNOWN;
}

static void warn_of_surprises(const Image *image, const Settings *settings) {
    Scene *scene = image->file->context->scene;
    if (image->slam_unknown_count && !settings->negate &&
        occupancy_of(settings, SLAM_UNKNOWN_GREY) == CELL_FREE)
        scene_warn(scene,
                   "%d cells have the usual grey for unknown, 205, but are free at free_thresh %g; 0.196 "
                   "would keep them unknown",
                   image->slam_unknown_count, settings->free_thresh);
    if (settings->origin[2] != 0)
        scene_warn(scene,
                   "the origin's yaw of %g turns the map here; Nav2's costmaps are reported to ignore it",
                   settings->origin[2]);
    if (settings->mode == MODE_SCALE)
        scene_warn(scene, "Paddock plans without costs, so in scale mode the greys between the thresholds "
                          "count as unknown");
}

static bool read_image(const InputFile *file, const Settings *settings) {
    uint8_t unknown = file->context->options.unknown_is_free ? CELL_FREE : CELL_UNKNOWN;
    Image image = {file, settings->resolution, .cell_if_not_opaque = unknown,
                   .ignores_alpha = settings->mode == MODE_RAW};
    for (int grey = 0; grey <= WHITE; grey++) {
        Occupancy occupancy = occupancy_of(settings, grey);
        image.cell_of_grey[grey] = occupancy == CELL_UNKNOWN ? unknown : (uint8_t)occupancy;
    }
    if (!(file->format == FORMAT_PNG   ? png_decode
          : file->format == FORMAT_BMP ? bmp_decode
                                       : pgm_decode)(&image))
        return false;
    image.world->origin = (Pose){settings->origin[0], settings->origin[1], settings->origin[2]};
    warn_of_surprises(&image, settings);
    return true;
}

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
        !yaml_numbers(yaml, yaml->root, "origin", 3, settings->origin) ||
        !yaml_number(yaml, yaml->root, "occupied_thresh", 0, 1, &settings->occupied_thresh) ||
        !yaml_number(yaml, yaml->root, "free_thresh", 0, 1, &settings->free_thresh) ||
        !read_choice(yaml, "mode", modes, "trinary, scale or raw", &mode) ||
        !read_choice(yaml, "negate", booleans, "0, 1, false or true", &negate))
        return false;
    if (negate < 0)
        scene_warn(yaml->file->context->scene, "%s does not give negate, so white is free", yaml->file->name);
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

static bool missing_image_error(const Yaml *yaml, int line, Slice name, const InputFile *images, int count) {
    file_error(yaml->file, line, "the image \"%.*s\" is not among the files; send it with the YAML",
               SLICE_ARGS(name));
    if (count > 0) error_append(yaml->file->context->error, ", or name %s here", images->name);
    return false;
}

bool ros_read(Yaml *yaml, const InputFile *images, int image_count) {
    if (!yaml_has(yaml, "image") && !yaml_has(yaml, "resolution"))
        return file_error(
            yaml->file, yaml_line(yaml->root),
            "this YAML is no map: a ROS map has \"image\", and a dynobench problem \"environment\"");
    YamlNode path;
    Settings settings = {0};
    if (!yaml_required(yaml, yaml->root, "image", &path) || !read_settings(yaml, &settings)) return false;
    Slice name = slice_file_name(yaml_text(path));
    const InputFile *image = find_image(name, images, image_count);
    if (!image) return missing_image_error(yaml, yaml_line(path), name, images, image_count);
    for (const InputFile *other = images; other < images + image_count; other++) {
        if (other != image)
            scene_warn(yaml->file->context->scene, "%s was not used: the YAML names %s", other->name,
                       image->name);
    }
    return read_image(image, &settings);
}

bool ros_read_image_alone(const InputFile *image) {
    Settings defaults = {input_file_cell_size(image), .occupied_thresh = 0.65, .free_thresh = 0.196};
    scene_warn(image->context->scene,
               "%s came without a YAML file, so it was read with cells of %g m, free_thresh %g and "
               "occupied_thresh %g",
               image->name, defaults.resolution, defaults.free_thresh, defaults.occupied_thresh);
    return read_image(image, &defaults);
}
