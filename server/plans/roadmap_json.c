#include "server/plans/roadmap_json.h"

#include "server/json/writer.h"
#include "server/motion/path_json.h"

static void write_edge(const Roadmap *roadmap, const View *view, int from, int to, Buffer *out) {
    Curve curve = roadmap_motion(roadmap, from, to).curve;
    json_begin_object(NULL, out);
    json_write_integer("from", from, out);
    json_write_integer("to", to, out);
    json_write_key("path", out);
    path_write_polyline(view, roadmap_state(roadmap, from).vehicle.pose, curve_path(&curve), out);
    json_end_object(out);
}

void roadmap_write(const Roadmap *roadmap, const View *view, Buffer *out) {
    json_begin_object(NULL, out);
    json_begin_array("nodes", out);
    for (int node = 0; node < roadmap->node_count; node++)
        view_write_state(view, roadmap_state(roadmap, node).vehicle, out);
    json_end_array(out);
    json_begin_array("edges", out);
    int edge_count = 0;
    for (int from = 0; from < roadmap->node_count; from++) {
        for (int link = roadmap->link_starts[from]; link < roadmap->link_starts[from + 1]; link++) {
            int to = roadmap->links[link].node;
            if (roadmap->links[link].status == LINK_BLOCKED) continue;
            if (roadmap_lists_link(roadmap, from, to) && edge_count++ < ROADMAP_MAX_WRITTEN_EDGES)
                write_edge(roadmap, view, from, to, out);
        }
    }
    json_end_array(out);
    json_write_integer("edge_count", edge_count, out);
    json_end_object(out);
}
