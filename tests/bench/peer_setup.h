// Loads the peer, and puts Paddock's problems in its terms.
#pragma once

#include "tests/bench/peer.h"
#include "tests/bench/workload.h"

// The library that the variable PEER names. Without one, it prints how to install OMPL and returns NULL.
const Peer *peer_load(void);

// The results point into the world.
PeerScene peer_scene_of(const Task *task);
PeerPolygons peer_polygons_of(const World *world);
