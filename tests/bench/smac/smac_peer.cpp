// Smac's side of the benchmark. It builds the costmap that Nav2 would have, and runs the unchanged search.
#include "tests/bench/smac/smac_peer.h"

#include "nav2_costmap_2d/cost_values.hpp"
#include "nav2_smac_planner/a_star.hpp"
#include "tests/bench/measure.h"

namespace smac = nav2_smac_planner;
namespace costmaps = nav2_costmap_2d;

struct Smac {
    SmacSettings settings;
    smac::AStarAlgorithm<smac::NodeHybrid> search;
    std::shared_ptr<costmaps::Costmap2DROS> costmap = std::make_shared<costmaps::Costmap2DROS>();
    std::unique_ptr<smac::GridCollisionChecker> checker;
    std::vector<Pose> poses;
};

namespace {

// The defaults of Smac's plugin.
constexpr int HEADINGS = 72, MAX_ITERATIONS = 1000000, APPROACH_ITERATIONS = 1000, STOP_INTERVAL = 5000;
constexpr double TABLE_METRES = 20, TOLERANCE_METRES = 0.25;

// In cells of the costmap. Smac knows no wall around the world, so the costmap has a blocked border.
constexpr int BORDER = 8;

Smac *create(double turning_radius, SmacSettings settings) {
    smac::SearchInfo info;
    info.minimum_turning_radius = float(turning_radius / settings.resolution);
    info.analytic_expansion_max_length = float(settings.analytic_expansion_max_length / settings.resolution);
    info.analytic_expansion_max_cost = float(settings.analytic_expansion_max_cost);
    info.reverse_penalty = float(settings.reverse_penalty);
    info.non_straight_penalty = float(settings.non_straight_penalty);
    info.retrospective_penalty = float(settings.retrospective_penalty);
    info.allow_primitive_interpolation = settings.allow_primitive_interpolation;

    auto *planner =
        new Smac{settings, smac::AStarAlgorithm<smac::NodeHybrid>(smac::MotionModel::REEDS_SHEPP, info)};
    int iterations = MAX_ITERATIONS, odd_table_cells = int(TABLE_METRES / settings.resolution) / 2 * 2 + 1;
    // Smac's own time limit is on the wall clock, so it gets one that never ends.
    planner->search.initialize(true, iterations, APPROACH_ITERATIONS, STOP_INTERVAL, 1e9,
                               float(odd_table_cells), HEADINGS);
    return planner;
}

// What Nav2's inflation layer gives to a cell at this distance from the nearest obstacle.
uint8_t inflated_cost(const PeerScene &scene, const SmacSettings &settings, double distance) {
    const double beyond_body = distance - std::min({scene.half_width, scene.rear, scene.front});
    if (distance == 0) return costmaps::LETHAL_OBSTACLE;
    if (beyond_body <= 0) return costmaps::INSCRIBED_INFLATED_OBSTACLE;
    return uint8_t(costmaps::MAX_NON_OBSTACLE * std::exp(-settings.cost_scaling_factor * beyond_body));
}

double bounding_radius(const PeerScene &scene) {
    return std::hypot(std::max(scene.rear, scene.front), scene.half_width);
}

// Obstacles are inflated just past the body's bounding radius, which Smac's fast collision test needs.
void fill_costmap(costmaps::Costmap2D &costmap, const PeerScene &scene, const SmacSettings &settings) {
    const int split = int(std::lround(scene.cell_size / settings.resolution));
    const int width = scene.columns * split + 2 * BORDER, height = scene.rows * split + 2 * BORDER;
    const int reach = int(std::ceil(bounding_radius(scene) / settings.resolution)) + 1;
    const auto is_blocked = [&](int x, int y) {
        if (x < BORDER || y < BORDER || x >= width - BORDER || y >= height - BORDER) return true;
        return scene.cells[(scene.rows - 1 - (y - BORDER) / split) * scene.columns + (x - BORDER) / split] !=
               0;
    };

    // First the distance to the nearest obstacle in the same column, and from that the distance in the plane.
    std::vector<int> vertical(size_t(width * height), 0);
    for (int x = 0; x < width; x++) {
        for (int y = 1; y < height; y++)
            vertical[y * width + x] = is_blocked(x, y) ? 0 : vertical[(y - 1) * width + x] + 1;
        for (int y = height - 2; y >= 0; y--)
            vertical[y * width + x] = std::min(vertical[y * width + x], vertical[(y + 1) * width + x] + 1);
    }
    std::vector<uint8_t> cost_of_square;
    for (int square = 0; square <= reach * reach; square++)
        cost_of_square.push_back(inflated_cost(scene, settings, std::sqrt(square) * settings.resolution));

    const double corner = -BORDER * settings.resolution;
    costmap.resizeMap(width, height, settings.resolution, corner, corner);
    for (int y = 0; y < height; y++) {
        const int *row = &vertical[y * width];
        for (int x = 0; x < width; x++) {
            int least = INT_MAX;
            for (int other = std::max(x - reach, 0); other <= std::min(x + reach, width - 1); other++)
                least = std::min(least, (other - x) * (other - x) + row[other] * row[other]);
            costmap.setCost(x, y, least <= reach * reach ? cost_of_square[least] : costmaps::FREE_SPACE);
        }
    }
}

void set_scene(Smac &planner, const PeerScene &scene) {
    fill_costmap(*planner.costmap->getCostmap(), scene, planner.settings);
    planner.checker = std::make_unique<smac::GridCollisionChecker>(planner.costmap, HEADINGS, nullptr);
    const double side = scene.half_width;
    planner.checker->setFootprint(
        {{scene.front, side}, {-scene.rear, side}, {-scene.rear, -side}, {scene.front, -side}}, false,
        inflated_cost(scene, planner.settings, bounding_radius(scene)));
    planner.search.setCollisionChecker(planner.checker.get());
}

unsigned heading_bin(double heading) {
    return unsigned(std::lround(std::remainder(heading, 2 * M_PI) / (2 * M_PI) * HEADINGS) + HEADINGS) %
           HEADINGS;
}

SmacAnswer plan(Smac *planner, const PeerScene *scene, Pose start, Pose goal, double cpu_seconds) {
    set_scene(*planner, *scene);
    const double resolution = planner->settings.resolution;
    const auto in_cells = [&](double metres) { return float(metres / resolution + BORDER); };
    smac::NodeHybrid::CoordinateVector path;
    bool solved = false;

    const uint64_t began = cpu_clock_ns();
    try {
        int iterations = 0;
        planner->search.setStart(in_cells(start.x), in_cells(start.y), heading_bin(start.heading));
        planner->search.setGoal(in_cells(goal.x), in_cells(goal.y), heading_bin(goal.heading));
        solved = planner->search.createPath(path, iterations, float(TOLERANCE_METRES / resolution),
                                            [&] { return ns_since(began) > cpu_seconds * 1e9; });
    } catch (const nav2_core::PlannerException &) { // the time ran out, or the goal is blocked on its costmap
    }
    const double ms = ns_since(began) / 1e6;

    planner->poses.clear();
    for (auto at = path.rbegin(); at != path.rend(); ++at)
        planner->poses.push_back({(at->x - BORDER) * resolution, (at->y - BORDER) * resolution, at->theta});
    return {solved, ms, planner->poses.data(), int(planner->poses.size())};
}

} // namespace

extern "C" [[gnu::visibility("default")]] const SmacPeer smac_peer = {create, plan,
                                                                      [](Smac *planner) { delete planner; }};
