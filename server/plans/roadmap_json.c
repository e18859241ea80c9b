#include "server/plans/roadmap_json.h"

#include "engine/robot/trajectory.h"
#include "server/json/writer.h"

enum { MOST_POINTS_PER_EDGE = 16, SKETCH_DECIMALS = 3 };

static void write_edge(const Roadmap *roadmap, const View *view, int from, int to, Buffer *out) {
    const Vehicle *vehicle = &roadmap->vehicle;
    Curve curve = roadmap_curve(roadmap, from, to);
    // A chord of a quarter of the radius strays from its arc by less than 1% of the radius.
    double step = vehicle->turning_radius > 0 ? vehicle->turning_radius / 4 : INFINITY;
    Sampler sampler = sampler_start(vehicle, (VehicleState){.pose = roadmap->nodes[from]}, curve_path(&curve),
                                    step, MOST_POINTS_PER_EDGE);
    json_begin_object(NULL, out);
    json_write_integer("from", from, out);
    json_write_integer("to", to, out);
    json_begin_array("path", out);
    for (VehicleState state; sampler_next(&sampler, &state);) {
        Pose pose = view_from_engine(view, state).pose;
        json_write_decimals(NULL, (double[]){pose.x, pose.y}, 2, SKETCH_DECIMALS, out);
    }
    json_end_array(out);
    json_end_object(out);
}

void roadmap_write(const Roadmap *roadmap, const View *view, Buffer *out) {
    json_begin_object(NULL, out);
    json_begin_array("nodes", out);
    for (int node = 0; node < roadmap->node_count; node++)
        view_write_state(view, (VehicleState){.pose = roadmap->nodes[node]}, out);
    json_end_array(out);
    json_begin_array("edges", out);
    int edge_count = 0;
    for (int from = 0; from < roadmap->node_count; from++) {
        for (int link = roadmap->link_starts[from]; link < roadmap->link_starts[from + 1]; link++) {
            int to = roadmap->links[link].node;
            if (from < to && edge_count++ < ROADMAP_MAX_WRITTEN_EDGES)
                write_edge(roadmap, view, from, to, out);
        }
    }
    json_end_array(out);
    json_write_integer("edge_count", edge_count, out);
    json_end_object(out);
}
