// The maps of ROS's map_server and of Nav2: a YAML file that says how to read an image.
#include <string.h>

#include "server/maps/formats.h"
#include "server/maps/image.h"

enum { RAW_FULL = 100 };

typedef enum Mode { MODE_TRINARY, MODE_SCALE, MODE_RAW } Mode;

typedef struct Settings {
    double resolution, origin[3], occupied_thresh, free_thresh;
    bool negate;
    Mode mode;
} Settings;

// Between the thresholds, scale mode has a cost. We plan without costs, so that is unknown too.
static Occupancy occupancy_of(const Settings *settings, int grey) {
    if (settings->mode == MODE_RAW && grey > RAW_FULL) return CELL_UNKNOWN;
    double occupancy = settings->mode == MODE_RAW ? (double)grey / RAW_FULL
                                                  : (double)(settings->negate ? grey : WHITE - grey) / WHITE;
    if (occupancy <= settings->free_thresh) return CELL_FREE;
    return occupancy >= settings->occupied_thresh ? CELL_BLOCKED : CELL_UNKNOWN;
}

static void warn_of_traps(const Image *image, const Settings *settings) {
    Scene *scene = image->source->upload->scene;
    if (image->usual_unknown_count && !settings->negate &&
        occupancy_of(settings, USUAL_UNKNOWN_GREY) == CELL_FREE)
        scene_warn(scene,
                   "%d cells have the usual grey for unknown, 205, but are free at free_thresh %g; 0.196 "
                   "would keep them unknown",
                   image->usual_unknown_count, settings->free_thresh);
    if (settings->origin[2] != 0)
        scene_warn(scene,
                   "the origin's yaw of %g turns the map here; Nav2's costmaps are reported to ignore it",
                   settings->origin[2]);
    if (settings->mode == MODE_SCALE)
        scene_warn(scene, "Paddock plans without costs, so in scale mode the greys between the thresholds "
                          "count as unknown");
}

static bool read_image(const InputFile *source, const Settings *settings) {
    uint8_t unknown = source->upload->options.unknown_is_free ? CELL_FREE : CELL_UNKNOWN;
    Image image = {source, settings->resolution, .cell_if_not_opaque = unknown,
                   .ignores_alpha = settings->mode == MODE_RAW};
    for (int grey = 0; grey <= WHITE; grey++) {
        Occupancy occupancy = occupancy_of(settings, grey);
        image.cell_of_grey[grey] = occupancy == CELL_UNKNOWN ? unknown : (uint8_t)occupancy;
    }
    if (!(source->format == FORMAT_PNG   ? png_decode
          : source->format == FORMAT_BMP ? bmp_decode
                                         : pgm_decode)(&image))
        return false;
    image.world->origin = (Pose){settings->origin[0], settings->origin[1], settings->origin[2]};
    warn_of_traps(&image, settings);
    return true;
}

// Which of `names`, a list that ends with NULL, the key's value is. `index` stays -1 if the key is absent.
static bool read_choice(Yaml *yaml, const char *key, const char *const *names, const char *expected,
                        int *index) {
    YamlNode node;
    if (!yaml_optional(yaml, yaml->root, key, &node)) return false;
    for (int i = 0; node && names[i]; i++) {
        if (slice_equals_nocase(yaml_text(node), names[i])) *index = i;
    }
    return !node || *index >= 0 ||
           file_error(yaml->source, yaml_line(node), "\"%s\" must be %s, not \"%.*s\"", key, expected,
                      SLICE_ARGS(yaml_text(node)));
}

static bool read_settings(Yaml *yaml, Settings *settings) {
    static const char *const modes[] = {
        [MODE_TRINARY] = "trinary", [MODE_SCALE] = "scale", [MODE_RAW] = "raw", NULL};
    static const char *const noes_and_yeses[] = {"0",   "1",  "false", "true", "no", "yes",
                                                 "off", "on", "0.0",   "1.0",  NULL};
    int mode = -1, negate = -1;
    if (!yaml_number(yaml, yaml->root, "resolution", WORLD_MIN_CELL_SIZE, WORLD_MAX_CELL_SIZE,
                     &settings->resolution) ||
        !yaml_numbers(yaml, yaml->root, "origin", 3, settings->origin) ||
        !yaml_number(yaml, yaml->root, "occupied_thresh", 0, 1, &settings->occupied_thresh) ||
        !yaml_number(yaml, yaml->root, "free_thresh", 0, 1, &settings->free_thresh) ||
        !read_choice(yaml, "mode", modes, "trinary, scale or raw", &mode) ||
        !read_choice(yaml, "negate", noes_and_yeses, "0, 1, false or true", &negate))
        return false;
    if (negate < 0)
        scene_warn(yaml->source->upload->scene, "%s does not give negate, so white is free",
                   yaml->source->name);
    settings->mode = mode < 0 ? MODE_TRINARY : (Mode)mode;
    settings->negate = negate % 2 == 1;
    return true;
}

// In any letter case, unless one matches exactly.
static const InputFile *find_image(Slice name, const InputFile *images, int count) {
    const InputFile *found = NULL;
    for (const InputFile *image = images; image < images + count; image++) {
        if (slice_equals_nocase(name, image->name) &&
            (!found || memcmp(name.begin, image->name, slice_length(name)) == 0))
            found = image;
    }
    return found;
}

static bool refuse_without_image(const Yaml *yaml, int line, Slice name, const InputFile *images, int count) {
    file_error(yaml->source, line, "the image \"%.*s\" is not among the files; send it with the YAML",
               SLICE_ARGS(name));
    if (count > 0) error_append(yaml->source->upload->error, ", or name %s here", images->name);
    return false;
}

bool ros_read(Yaml *yaml, const InputFile *images, int image_count) {
    if (!yaml_has(yaml, "image") && !yaml_has(yaml, "resolution"))
        return file_error(
            yaml->source, yaml_line(yaml->root),
            "this YAML is no map: a ROS map has \"image\", and a dynobench problem \"environment\"");
    YamlNode path;
    Settings settings = {0};
    if (!yaml_required(yaml, yaml->root, "image", &path) || !read_settings(yaml, &settings)) return false;
    Slice name = slice_file_name(yaml_text(path));
    const InputFile *image = find_image(name, images, image_count);
    if (!image) return refuse_without_image(yaml, yaml_line(path), name, images, image_count);
    for (const InputFile *other = images; other < images + image_count; other++) {
        if (other != image)
            scene_warn(yaml->source->upload->scene, "%s was not used: the YAML names %s", other->name,
                       image->name);
    }
    return read_image(image, &settings);
}

bool ros_read_image_alone(const InputFile *image) {
    Settings usual = {source_cell_size(image), .occupied_thresh = 0.65, .free_thresh = 0.196};
    scene_warn(image->upload->scene,
               "%s came without a YAML file, so it was read with cells of %g m, free_thresh %g and "
               "occupied_thresh %g",
               image->name, usual.resolution, usual.free_thresh, usual.occupied_thresh);
    return read_image(image, &usual);
}
