#pragma once

#include <cstdint>

#include "world/contacts/contacts.h"

// What overlaps and tile triggers have in common. Only what has moved or changed is looked at again, and what that
// finds is merged with the last step's list.
namespace carom::world {

// paths.cpp
// From the end back to the start, with positions counted from the end.
void trace_path(const World& world, uint32_t entity, Array<Waypoint>& path);
Rect swept_area(const Rect& box, const Waypoint* first, const Waypoint* last);
// The shares of a straight move between which a box overlaps another. False if it never does.
bool crossing(const Rect& box, const int32_t* from, const int32_t* to, const Rect& other, double& enter, double& leave);
// Whether two boxes, each given at the end of its path, overlapped on the way, and when first.
bool paths_meet(const Rect& a, const Rect& b, const Array<Waypoint>* paths, double& time);

// sensor_pairs.cpp
// Fills ContactScratch::swept with the hitboxes that took part in the step and may have something to report.
void sweep_hitboxes(World& world);
// Fills ContactScratch::found with the pairs among those and all others that report each other.
void find_sensor_pairs(World& world);

// sensors.cpp
int32_t compare_keys(const uint32_t* a, const uint32_t* b, uint32_t count);
// Sorts ContactScratch::found, and makes one of those with the same key: a cell may have several pieces, and a path
// several legs.
void sort_sensor_pairs(ContactScratch& scratch);
// One that was reported already is over if it has only been left.
inline bool goes_on(const SensorPair& pair) { return pair.at_end || !pair.at_start; }

ShapeId shape_id_of(const World& world, uint32_t hitbox);
inline bool is_live(const World& world, const ShapeId& shape) {
  return shape.slot < world.state.hitboxes.size() && world.state.hitboxes[shape.slot].id == shape.hitbox_id;
}
// Whether this step cannot have changed what it overlaps.
bool is_unchanged(const World& world, const ShapeId& shape);
// The entity, which may have outlived its hitbox, or kNone.
uint32_t entity_of(const World& world, const ShapeId& shape);

}  // namespace carom::world
