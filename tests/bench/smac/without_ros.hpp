// Smac's search uses a few types of ROS, mostly for logging. These empty versions let it compile without ROS.
// The Makefile includes this file first, and puts an empty file in the place of each ROS header.
#pragma once

#include <algorithm>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <queue>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

// The search logs only if the costmap is set up wrongly, and its time would then mean nothing.
#define RCLCPP_ERROR_THROTTLE(logger, clock, period, text) throw std::logic_error(text)

namespace rclcpp {
class Logger {};

inline Logger get_logger(const std::string &) {
    return Logger();
}

struct Clock {
    typedef std::shared_ptr<Clock> SharedPtr;
};
} // namespace rclcpp

namespace nav2 {
// No node is ever made, so its functions need no bodies that work.
class LifecycleNode {
  public:
    typedef std::shared_ptr<LifecycleNode> SharedPtr;
    typedef std::weak_ptr<LifecycleNode> WeakPtr;

    rclcpp::Logger get_logger() {
        std::abort();
    }

    rclcpp::Clock::SharedPtr get_clock() {
        std::abort();
    }

    template <typename Value> Value declare_or_get_parameter(const std::string &, Value) {
        std::abort();
    }
};
} // namespace nav2

namespace geometry_msgs::msg {
struct Point {
    double x{}, y{}, z{};
    friend bool operator==(const Point &, const Point &) = default;
};

struct Pose {
    Point position;
};
} // namespace geometry_msgs::msg

namespace nav_msgs::msg {
struct MapMetaData {
    float resolution;
    uint32_t width, height;
    geometry_msgs::msg::Pose origin;
};

struct OccupancyGrid {
    MapMetaData info;
    std::vector<int8_t> data;
};
} // namespace nav_msgs::msg

#include "nav2_costmap_2d/costmap_2d.hpp"

namespace nav2_costmap_2d {
class Costmap2DPublisher;

class Costmap2DROS {
  public:
    Costmap2D *getCostmap() {
        return &costmap;
    }

  private:
    Costmap2D costmap{1, 1, 1, 0, 0};
};
} // namespace nav2_costmap_2d
