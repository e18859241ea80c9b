#include "server/worlds/arm_svg.h"

enum { TIP_SAMPLES = 600, SAMPLES_PER_OUTLINE = 30 };

static void draw_links(Svg *svg, const Arm *arm, const Vec *joints, double opacity, const char *colour) {
    VehicleState points[ARM_MAX_LINKS + 1];
    for (int i = 0; i <= arm->link_count; i++)
        points[i] = (VehicleState){.pose = {joints[i].x, joints[i].y, 0}};
    buffer_format(svg->out, "<g stroke-linecap=\"round\" opacity=\"%g\">\n", opacity);
    svg_line(svg, (Samples){points, arm->link_count + 1}, max_of(arm->width * svg->scale, 1.5), colour);
    buffer_text(svg->out, "</g>\n");
}

void svg_arm(Svg *svg, const Arm *arm, const State *state, const char *colour, const char *label) {
    Vec joints[ARM_MAX_LINKS + 1];
    arm_joint_positions(arm, state->values, joints);
    draw_links(svg, arm, joints, 0.85, colour);
    for (int i = 0; i < arm->link_count; i++) svg_dot(svg, joints[i], i ? 2 : 4, SVG_INK);
    svg_legend(svg, colour, label);
}

void svg_arm_path(Svg *svg, const Arm *arm, const State *path, int count) {
    double length = 0;
    for (int i = 1; i < count; i++) length += arm_distance(arm, path[i - 1].values, path[i].values);
    if (length == 0) return;

    VehicleState tips[TIP_SAMPLES + 1];
    int step = 0;
    double before = 0; // the length of the steps before this one
    for (int i = 0; i <= TIP_SAMPLES; i++) {
        double wanted = length * i / TIP_SAMPLES, step_length;
        while (before + (step_length = arm_distance(arm, path[step].values, path[step + 1].values)) <
                   wanted &&
               step + 2 < count) {
            before += step_length;
            step++;
        }
        double angles[ARM_MAX_LINKS], fraction = step_length > 0 ? (wanted - before) / step_length : 0;
        arm_interpolate(arm, path[step].values, path[step + 1].values, min_of(fraction, 1), angles);
        Vec joints[ARM_MAX_LINKS + 1];
        arm_joint_positions(arm, angles, joints);
        if (i % SAMPLES_PER_OUTLINE == 0) draw_links(svg, arm, joints, 0.12, SVG_BLUE);
        tips[i] = (VehicleState){.pose = {joints[arm->link_count].x, joints[arm->link_count].y, 0}};
    }
    svg_line(svg, (Samples){tips, TIP_SAMPLES + 1}, 2, SVG_BLUE);
    svg_legend(svg, SVG_BLUE, "path of the tip");
}
