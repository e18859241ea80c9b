# Benchmarks are found by their names, and print tables in Markdown for docs/performance.md.
# `make bench ONLY=planners` runs one. OMPL names the folder that OMPL 1.7 is installed in, and NAV2 a
# Git clone of Nav2, whose Smac planner needs OMPL too.

OMPL ?= $(wildcard build/ompl)
NAV2 ?= $(wildcard build/navigation2)
ONLY ?= *
C_BENCHES := $(call find,tests/bench,*_bench.c)
BENCH_HELPERS := $(filter-out $(C_BENCHES),$(call find,tests/bench,*.c))
CHOSEN_C := $(patsubst %.c,$(BUILD)/%,$(call find,tests/bench,$(ONLY)_bench.c))
CHOSEN_JS := $(call find,tests/bench,$(ONLY)_bench.js)
PEER := $(if $(OMPL),$(BUILD)/tests/bench/ompl_peer.so)
SMAC := $(BUILD)/tests/bench/smac
SMAC_PEER := $(and $(OMPL),$(NAV2),$(filter %/smac_bench,$(CHOSEN_C)),$(SMAC)/smac_peer.so)
PORTABLE := $(BUILD)/portable/tests/bench/filters_bench
PLANS := $(BUILD)/tests/bench/plans_bench

ifeq ($(filter bench,$(MAKECMDGOALS))$(CHOSEN_C)$(CHOSEN_JS),bench)
$(error ONLY=$(ONLY) names no benchmark: there is no $(ONLY)_bench.c or $(ONLY)_bench.js in tests/bench)
endif

.PHONY: bench portable-bench
# One at a time, so that each has the machine to itself.
bench: $(CHOSEN_C) $(PEER) $(SMAC_PEER) portable-bench $(PLANS) $(BUILD)/paddock node_modules/.package-lock.json
	@for bench in $(CHOSEN_C); do echo; PEER=$(PEER) SMAC_PEER=$(SMAC_PEER) PORTABLE=$(PORTABLE) $$bench || exit; done
	@for bench in $(CHOSEN_JS); do echo; PADDOCK=$(BUILD)/paddock PLANS=$(PLANS) node $$bench || exit; done

portable-bench:
	@$(MAKE) --silent BUILD=$(BUILD)/portable CPPFLAGS=-DKERNEL_PORTABLE_ONLY BENCH_ARCHIVES=libpaddock.a $(PORTABLE)

BENCH_ARCHIVES := libserver.a libpaddock.a
$(C_BENCHES:%.c=$(BUILD)/%): %: %.o $(BENCH_HELPERS:%.c=$(BUILD)/%.o) $(addprefix $(BUILD)/,$(BENCH_ARCHIVES))
	$(call link)

WITH_OMPL = $(addprefix -isystem $(OMPL)/include/,ompl-1.7 . eigen3) -L$(OMPL)/lib -Wl,-rpath,$(abspath $(OMPL))/lib -lompl

$(PEER): tests/bench/ompl_peer.cpp tests/bench/peer.h
	@mkdir -p $(@D)
	$(call show,CXX)$(CXX) -std=c++17 -O2 -fPIC -shared -I. $< -o $@ $(WITH_OMPL)

# Smac's search is compiled unchanged, from a fixed commit, as one unit and for this processor. The linker drops the
# parts that belong to Nav2's other planners.
NAV2_COMMIT := a3a97043ee93d92fe8d70ec56d183933169beb1c
NAV2_INCLUDES := $(patsubst %,nav2_%/include,core costmap_2d smac_planner util)
NAV2_SOURCES := $(patsubst %,nav2_costmap_2d/src/%.cpp,costmap_2d footprint_collision_checker) \
  $(patsubst %,nav2_smac_planner/src/%.cpp,collision_checker distance_heuristic node_hybrid obstacle_heuristic)
ROS_HEADERS := rclcpp/rclcpp rclcpp_lifecycle/lifecycle_node nav_msgs/msg/occupancy_grid \
  $(addprefix geometry_msgs/msg/,point pose pose_stamped) $(addprefix nav2_ros_common/,lifecycle_node node_utils) \
  $(addprefix nav2_costmap_2d/,costmap_2d_ros footprint inflation_layer) nav2_smac_planner/utils nav2_util/robot_utils

$(SMAC)/smac_peer.so: $(addprefix tests/bench/smac/,smac_peer.cpp smac_peer.h without_ros.hpp) tests/bench/peer.h
	@mkdir -p $(addprefix $(SMAC)/ros/,$(dir $(ROS_HEADERS))) && touch $(ROS_HEADERS:%=$(SMAC)/ros/%.hpp)
	@git -C $(NAV2) archive $(NAV2_COMMIT) $(NAV2_INCLUDES) $(NAV2_SOURCES) | tar -x -C $(SMAC)
	$(call show,CXX)$(CXX) -std=c++20 -O3 -march=native -DNDEBUG -w -fPIC -shared -fvisibility=hidden -ffunction-sections \
	  -fdata-sections -Wl,--gc-sections -I. $(addprefix -I$(SMAC)/,ros $(NAV2_INCLUDES)) \
	  $(addprefix -include ,tests/bench/smac/without_ros.hpp $(addprefix $(SMAC)/,$(NAV2_SOURCES))) $< -o $@ $(WITH_OMPL)
