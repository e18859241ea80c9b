// Where a moving vehicle comes close to obstacles, and in which direction each gap opens.
#pragma once

#include "engine/planner/context.h"

typedef struct NearContact {
    double fraction; // of the segment
    int part;
    Vec point;  // on the part, relative to the vehicle's pose
    Vec normal; // moving the point this way widens the gap
    double gap; // beyond the vehicle's margin; negative in a collision
} NearContact;

enum { MAX_NEAR_CONTACTS = 48, MAX_CONTACT_SAMPLES = 16 };

typedef struct NearContacts {
    NearContact items[MAX_NEAR_CONTACTS]; // if there are more, those with the smallest gaps
    int count;
} NearContacts;

// Finds the gaps of less than `range` at `samples` even steps along the segment, the last at its end, and
// where a corner passes a corner between them. Each part counts as the box around it.
void near_contacts_find(PlannerContext *context, VehicleState from, Segment segment, int samples,
                        double range, NearContacts *contacts);
