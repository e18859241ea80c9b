// OMPL's side of the benchmarks, set up as someone who wanted it to be fast would: a compiled validity
// checker, and the motion validator that solves each Reeds-Shepp curve only once.
#include <algorithm>
#include <cmath>
#include <set>

#include <ompl/base/ScopedState.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>
#include <ompl/config.h>
#include <ompl/datastructures/NearestNeighborsGNATNoThreadSafety.h>
#include <ompl/geometric/PathSimplifier.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>
#include <ompl/geometric/planners/rrt/RRTstar.h>

#include "tests/bench/measure.h"
#include "tests/bench/peer.h"

namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;
using Se2 = ob::SE2StateSpace::StateType;

constexpr double PATH_CHECK_STEP = 0.1;

// The body's bounding box picks the cells, and separating axes settle each blocked one.
bool is_free(const PeerScene &scene, const Se2 &pose) {
    const double c = std::cos(pose.getYaw()), s = std::sin(pose.getYaw()), size = scene.cell_size;
    const double half_length = (scene.front + scene.rear) / 2, ahead = (scene.front - scene.rear) / 2;
    const double x = pose.getX() + ahead * c, y = pose.getY() + ahead * s;
    const double reach_x = half_length * std::abs(c) + scene.half_width * std::abs(s);
    const double reach_y = half_length * std::abs(s) + scene.half_width * std::abs(c);
    if (x < reach_x || y < reach_y || x + reach_x >= scene.columns * size || y + reach_y >= scene.rows * size)
        return false;

    const double cell_reach = size / 2 * (std::abs(c) + std::abs(s));
    for (int up = int((y - reach_y) / size); up <= int((y + reach_y) / size); up++) {
        for (int column = int((x - reach_x) / size); column <= int((x + reach_x) / size); column++) {
            if (!scene.cells[(scene.rows - 1 - up) * scene.columns + column]) continue;
            const double dx = (column + 0.5) * size - x, dy = (up + 0.5) * size - y;
            if (std::abs(dx * c + dy * s) < half_length + cell_reach &&
                std::abs(dy * c - dx * s) < scene.half_width + cell_reach)
                return false;
        }
    }
    return true;
}

ob::SpaceInformationPtr space_for(const PeerScene &scene, double check_step) {
    auto space = std::make_shared<ob::ReedsSheppStateSpace>(scene.turning_radius);
    ob::RealVectorBounds bounds(2);
    bounds.setLow(0);
    bounds.setHigh(0, scene.columns * scene.cell_size);
    bounds.setHigh(1, scene.rows * scene.cell_size);
    space->setBounds(bounds);

    auto information = std::make_shared<ob::SpaceInformation>(space);
    information->setStateValidityChecker(
        [scene](const ob::State *state) { return is_free(scene, *state->as<Se2>()); });
    information->setMotionValidator(std::make_shared<ob::ReedsSheppMotionValidator>(information));
    information->setStateValidityCheckingResolution(check_step / space->getMaximumExtent());
    information->setup();
    return information;
}

void place(ob::ScopedState<ob::SE2StateSpace> &state, Pose pose) {
    state->setXY(pose.x, pose.y);
    state->setYaw(pose.heading);
}

double sum_of_lengths(const Pose *poses, int count, double turning_radius) {
    auto space = std::make_shared<ob::ReedsSheppStateSpace>(turning_radius);
    ob::ScopedState<ob::SE2StateSpace> from(space), to(space);
    double sum = 0;
    for (int i = 1; i < count; i++) {
        place(from, poses[i - 1]);
        place(to, poses[i]);
        sum += space->distance(from.get(), to.get());
    }
    return sum;
}

// Neighbours are the nearest in the plane, as Paddock's are. By Reeds-Shepp length would be much slower.
int roadmap(const PeerScene *scene, int samples, int neighbours, double max_edge_length, double check_step) {
    const auto information = space_for(*scene, check_step);
    const auto sampler = information->allocStateSampler();
    std::vector<ob::State *> nodes(static_cast<size_t>(samples));
    for (ob::State *&node : nodes) {
        node = information->allocState();
        do sampler->sampleUniform(node);
        while (!information->isValid(node));
    }
    ompl::NearestNeighborsGNATNoThreadSafety<ob::State *> tree;
    tree.setDistanceFunction([](ob::State *a, ob::State *b) {
        const double dx = a->as<Se2>()->getX() - b->as<Se2>()->getX(),
                     dy = a->as<Se2>()->getY() - b->as<Se2>()->getY();
        return std::sqrt(dx * dx + dy * dy);
    });
    tree.add(nodes);

    int edges = 0;
    std::set<std::pair<ob::State *, ob::State *>> tried;
    std::vector<ob::State *> nearest;
    for (ob::State *node : nodes) {
        tree.nearestK(node, static_cast<size_t>(neighbours) + 1, nearest);
        for (ob::State *other : nearest) {
            if (other == node || !tried.insert(std::minmax(node, other)).second) continue;
            edges +=
                information->distance(node, other) < max_edge_length && information->checkMotion(node, other);
        }
    }
    information->freeStates(nodes);
    return edges;
}

// OMPL's own limit is on the wall clock, which would give it less on a busy machine.
ob::PlannerTerminationCondition after_cpu_seconds(double seconds) {
    return {[began = cpu_clock_ns(), seconds] { return ns_since(began) > seconds * 1e9; }};
}

template <typename Planner>
double plan(const PeerScene &scene, Pose start, Pose goal, double seconds, int shortcuts) {
    const auto information = space_for(scene, PATH_CHECK_STEP);
    ob::ScopedState<ob::SE2StateSpace> from(information), to(information);
    place(from, start);
    place(to, goal);
    const auto problem = std::make_shared<ob::ProblemDefinition>(information);
    problem->setStartAndGoalStates(from.get(), to.get());

    const ob::PlannerPtr planner = std::make_shared<Planner>(information);
    planner->setProblemDefinition(problem);
    planner->setup();
    if (planner->solve(after_cpu_seconds(seconds)) != ob::PlannerStatus::EXACT_SOLUTION) return -1;

    auto &path = *problem->getSolutionPath()->as<og::PathGeometric>();
    if (shortcuts > 0)
        og::PathSimplifier(information).partialShortcutPath(path, unsigned(shortcuts), unsigned(shortcuts));
    return path.length();
}

double rrt_connect(const PeerScene *scene, Pose start, Pose goal, double seconds, int shortcuts) {
    return plan<og::RRTConnect>(*scene, start, goal, seconds, shortcuts);
}

double rrt_star(const PeerScene *scene, Pose start, Pose goal, double seconds) {
    return plan<og::RRTstar>(*scene, start, goal, seconds, 0);
}

} // namespace

extern "C" const Peer *peer_open() {
    static const Peer peer = {OMPL_VERSION, sum_of_lengths, roadmap, rrt_connect, rrt_star};
    ompl::msg::noOutputHandler();
    ompl::RNG::setSeed(1);
    return &peer;
}
