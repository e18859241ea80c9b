// OMPL's side of the benchmarks, set up as someone who wanted it to be fast would: a compiled validity
// checker, and the motion validator that solves each Reeds-Shepp curve only once.
#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include <ompl/base/ScopedState.h>
#include <ompl/base/objectives/PathLengthOptimizationObjective.h>
#include <ompl/base/samplers/informed/RejectionInfSampler.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>
#include <ompl/config.h>
#include <ompl/datastructures/NearestNeighborsGNATNoThreadSafety.h>
#include <ompl/geometric/PathSimplifier.h>
#include <ompl/geometric/planners/rrt/InformedRRTstar.h>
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

// OMPL's own limit is on the wall clock, which would give it less on a busy machine. Reading the CPU's clock
// is slow, so it is not done in every iteration.
ob::PlannerTerminationCondition after_cpu_seconds(double seconds) {
    return {[began = cpu_clock_ns(), seconds, calls = 0U, is_over = false]() mutable {
        if (++calls % 32 == 0) is_over = ns_since(began) > seconds * 1e9;
        return is_over;
    }};
}

ob::PlannerPtr planner_for(PeerPlanner planner, const ob::SpaceInformationPtr &information) {
    if (planner == PEER_RRT_STAR) return std::make_shared<og::RRTstar>(information);
    if (planner == PEER_INFORMED_RRT_STAR) return std::make_shared<og::InformedRRTstar>(information);
    return std::make_shared<og::RRTConnect>(information);
}

template <typename Objective = ob::PathLengthOptimizationObjective>
PeerAnswer plan(const ob::SpaceInformationPtr &information, const std::vector<double> &start,
                const std::vector<double> &goal, PeerQuery query) {
    ob::ScopedState<> from(information), to(information);
    from = start;
    to = goal;
    from.enforceBounds();
    to.enforceBounds();
    const auto problem = std::make_shared<ob::ProblemDefinition>(information);
    problem->setStartAndGoalStates(from, to);
    const auto objective = std::make_shared<Objective>(information);
    objective->setCostThreshold(ob::Cost(query.stop_cost));
    problem->setOptimizationObjective(objective);
    const ob::PlannerPtr planner = planner_for(query.planner, information);
    planner->setProblemDefinition(problem);
    if (query.range > 0) planner->params().setParam("range", std::to_string(query.range));
    planner->setup();
    og::PathSimplifier simplifier(information);

    const uint64_t began = cpu_clock_ns();
    const bool solved = planner->solve(after_cpu_seconds(query.seconds)) == ob::PlannerStatus::EXACT_SOLUTION;
    const double search_ms = ns_since(began) / 1e6;
    if (!solved) return {false, INFINITY, search_ms, search_ms};

    auto &path = *problem->getSolutionPath()->as<og::PathGeometric>();
    const auto rounds = unsigned(query.shortcuts);
    if (rounds > 0) simplifier.partialShortcutPath(path, rounds, rounds);
    const double ms = ns_since(began) / 1e6;
    return {true, path.length(), ms, search_ms};
}

PeerAnswer plan_car(const PeerScene *scene, Pose start, Pose goal, PeerQuery query) {
    return plan(space_for(*scene, query.check_step), {start.x, start.y, start.heading},
                {goal.x, goal.y, goal.heading}, query);
}

// Robots among polygons.

double squared_distance(Vec point, Vec from, Vec to) {
    const Vec along = vec_sub(to, from), offset = vec_sub(point, from);
    const double share = std::clamp(vec_dot(offset, along) / vec_dot(along, along), 0.0, 1.0);
    const Vec gap = vec_sub(offset, vec_scale(along, share));
    return vec_dot(gap, gap);
}

// Whether the segments ab and cd come nearer than `gap`.
bool are_near(Vec a, Vec b, Vec c, Vec d, double gap) {
    const Vec ab = vec_sub(b, a), cd = vec_sub(d, c);
    if (vec_cross(ab, vec_sub(c, a)) * vec_cross(ab, vec_sub(d, a)) < 0 &&
        vec_cross(cd, vec_sub(a, c)) * vec_cross(cd, vec_sub(b, c)) < 0)
        return true;
    return std::min({squared_distance(a, c, d), squared_distance(b, c, d), squared_distance(c, a, b),
                     squared_distance(d, a, b)}) < gap * gap;
}

struct Box {
    Vec low, high;

    static Box around(Vec a, Vec b, double margin) {
        return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
                {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
    }

    void include(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }

    bool overlaps(const Box &other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }

    bool is_within(Vec size) const {
        return low.x >= 0 && low.y >= 0 && high.x <= size.x && high.y <= size.y;
    }
};

// Bounding boxes rule out most polygons, and exact distances settle the rest.
class Obstacles {
  public:
    explicit Obstacles(const PeerPolygons &polygons) : world(polygons) {
        for (int i = 0; i < world.count; i++) {
            boxes[i] = Box::around(world.vertices[i][0], world.vertices[i][0], 0);
            for (int j = 1; j < world.vertex_counts[i]; j++) boxes[i].include(world.vertices[i][j]);
        }
    }

    bool disc_is_free(Vec centre, double radius) const {
        const Box box = Box::around(centre, centre, radius);
        for (int i = 0; i < world.count; i++) {
            if (!box.overlaps(boxes[i])) continue;
            bool is_inside = false;
            for (int j = 0, last = world.vertex_counts[i] - 1; j < world.vertex_counts[i]; last = j++) {
                const Vec a = world.vertices[i][last], b = world.vertices[i][j];
                if (squared_distance(centre, a, b) < radius * radius) return false;
                is_inside ^= (a.y > centre.y) != (b.y > centre.y) &&
                             centre.x < a.x + (centre.y - a.y) * (b.x - a.x) / (b.y - a.y);
            }
            if (is_inside) return false;
        }
        return box.is_within(world.size);
    }

    // An arm's base is free, so no link can be inside a polygon unless some link meets an edge.
    bool link_is_free(Vec from, Vec to, const Box &box, double radius) const {
        for (int i = 0; i < world.count; i++) {
            if (!box.overlaps(boxes[i])) continue;
            for (int j = 0, last = world.vertex_counts[i] - 1; j < world.vertex_counts[i]; last = j++) {
                const Vec a = world.vertices[i][last], b = world.vertices[i][j];
                if (box.overlaps(Box::around(a, b, 0)) && are_near(from, to, a, b, radius)) return false;
            }
        }
        return box.is_within(world.size);
    }

  private:
    PeerPolygons world;
    Box boxes[PEER_MAX_POLYGONS];
};

const double *values_of(const ob::State *state) {
    return state->as<ob::RealVectorStateSpace::StateType>()->values;
}

double *values_of(ob::State *state) {
    return state->as<ob::RealVectorStateSpace::StateType>()->values;
}

PeerAnswer plan_disc(const PeerPolygons *world, double radius, Vec start, Vec goal, PeerQuery query) {
    const auto space = std::make_shared<ob::RealVectorStateSpace>();
    space->addDimension(0, world->size.x);
    space->addDimension(0, world->size.y);
    const auto information = std::make_shared<ob::SpaceInformation>(space);
    information->setStateValidityChecker([obstacles = Obstacles(*world), radius](const ob::State *state) {
        return obstacles.disc_is_free({values_of(state)[0], values_of(state)[1]}, radius);
    });
    information->setStateValidityCheckingResolution(PATH_CHECK_STEP / space->getMaximumExtent());
    information->setup();
    return plan(information, {start.x, start.y}, {goal.x, goal.y}, query);
}

bool arm_is_free(const Obstacles &obstacles, const PeerArm &arm, const double *angles) {
    Vec joints[PEER_MAX_LINKS + 1];
    Box boxes[PEER_MAX_LINKS];
    joints[0] = arm.base;
    double heading = 0;
    for (int i = 0; i < arm.link_count; i++) {
        heading += angles[i];
        joints[i + 1] = vec_add(joints[i], vec_scale({std::cos(heading), std::sin(heading)}, arm.links[i]));
        boxes[i] = Box::around(joints[i], joints[i + 1], arm.width / 2);
        if (!obstacles.link_is_free(joints[i], joints[i + 1], boxes[i], arm.width / 2)) return false;
        for (int j = 0; j < i - 1; j++) {
            if (boxes[i].overlaps(boxes[j]) &&
                are_near(joints[i], joints[i + 1], joints[j], joints[j + 1], arm.width))
                return false;
        }
    }
    return true;
}

// Angles that wrap, with the Euclidean distance. One vector of them is much faster than a compound of
// circles.
class JointSpace : public ob::RealVectorStateSpace {
  public:
    explicit JointSpace(const PeerArm &robot) : RealVectorStateSpace(unsigned(robot.link_count)), arm(robot) {
        setBounds(-M_PI, M_PI);
    }

    double getMaximumExtent() const override {
        return M_PI * std::sqrt(arm.link_count);
    }

    void enforceBounds(ob::State *state) const override {
        for (int i = 0; i < arm.link_count; i++) values_of(state)[i] = wrap(values_of(state)[i]);
    }

    double distance(const ob::State *from, const ob::State *to) const override {
        double squared = 0;
        for (int i = 0; i < arm.link_count; i++) {
            const double gap = std::abs(values_of(to)[i] - values_of(from)[i]);
            const double shorter = std::min(gap, 2 * M_PI - gap);
            squared += shorter * shorter;
        }
        return std::sqrt(squared);
    }

    void interpolate(const ob::State *from, const ob::State *to, double share,
                     ob::State *state) const override {
        for (int i = 0; i < arm.link_count; i++)
            values_of(state)[i] = wrap(values_of(from)[i] + share * turn(from, to, i));
    }

    // No point moves farther than the sum of each link's length times the change of its heading.
    unsigned validSegmentCount(const ob::State *from, const ob::State *to) const override {
        double heading_change = 0, travel = 0;
        for (int i = 0; i < arm.link_count; i++) {
            heading_change += turn(from, to, i);
            travel += std::abs(heading_change) * arm.links[i];
        }
        return unsigned(std::ceil(travel / arm.width));
    }

  private:
    // For an angle within one turn of the bounds.
    static double wrap(double angle) {
        return angle > M_PI ? angle - 2 * M_PI : angle < -M_PI ? angle + 2 * M_PI : angle;
    }

    static double turn(const ob::State *from, const ob::State *to, int joint) {
        return wrap(values_of(to)[joint] - values_of(from)[joint]);
    }

    PeerArm arm;
};

// OMPL's ellipsoid does not wrap, and would leave out paths that pass ±π. So informed samples are drawn by
// rejection, which is OMPL's way for any other space.
class JointPathLength : public ob::PathLengthOptimizationObjective {
  public:
    using PathLengthOptimizationObjective::PathLengthOptimizationObjective;

    ob::InformedSamplerPtr allocInformedStateSampler(const ob::ProblemDefinitionPtr &problem,
                                                     unsigned most_calls) const override {
        return std::make_shared<ob::RejectionInfSampler>(problem, most_calls);
    }
};

PeerAnswer plan_arm(const PeerPolygons *world, PeerArm arm, const double *start, const double *goal,
                    PeerQuery query) {
    const auto information = std::make_shared<ob::SpaceInformation>(std::make_shared<JointSpace>(arm));
    information->setStateValidityChecker([obstacles = Obstacles(*world), arm](const ob::State *state) {
        return arm_is_free(obstacles, arm, values_of(state));
    });
    information->setup();
    return plan<JointPathLength>(information, {start, start + arm.link_count}, {goal, goal + arm.link_count},
                                 query);
}

} // namespace

extern "C" const Peer *peer_open() {
    static const Peer peer = {OMPL_VERSION, sum_of_lengths, roadmap, plan_car, plan_disc, plan_arm};
    ompl::msg::noOutputHandler();
    ompl::RNG::setSeed(1);
    return &peer;
}
