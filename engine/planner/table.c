// The only list of planners. Its order is that of the workbench's menu, and the first planner that serves a
// robot is that robot's default.
#include "engine/planner/planner.h"

#include <string.h>

#define PLANNERS(X)                                                                                          \
    X(hybrid_astar_planner)                                                                                  \
    X(rrt_connect_planner)                                                                                   \
    X(prm_planner)                                                                                           \
    X(rrt_planner)                                                                                           \
    X(rrt_star_planner)                                                                                      \
    X(informed_rrt_star_planner)                                                                             \
    X(kinodynamic_rrt_planner)                                                                               \
    X(visibility_graph_planner)                                                                              \
    X(grid_astar_planner)                                                                                    \
    X(bfs_planner)                                                                                           \
    X(dfs_planner)                                                                                           \
    X(dijkstra_planner)                                                                                      \
    X(jps_planner)                                                                                           \
    X(ara_star_planner)                                                                                      \
    X(theta_star_planner)                                                                                    \
    X(dstar_lite_planner)

#define DECLARE(planner) extern const Planner planner;
PLANNERS(DECLARE)

#define ADDRESS(planner) &(planner),
const Planner *const planners[] = {PLANNERS(ADDRESS) NULL};

const Planner *planner_named(const char *name) {
    const Planner *const *planner = planners;
    while (*planner && strcmp((*planner)->name, name) != 0) planner++;
    return *planner;
}

const Planner *planner_default_for(const StateSpace *space) {
    const Planner *const *planner = planners;
    while (*planner && !planner_serves(*planner, space)) planner++;
    return *planner;
}
