#pragma once

#include <cstdint>

#include "world/contacts/contacts.h"

// What overlaps and tile triggers have in common. Only what has moved or changed is looked at again, and what that
// finds is merged with the last step's list.
namespace carom::world {

// shaped_sensors.cpp
// A straight part of a hitbox's way, as offsets from where it ends, between two shares of the step.
struct Leg {
  Vec2 from;
  Vec2 to;
  double start;
  double end;
};

// A hitbox, and another or a piece of a tile, that may be no boxes and may have turned. Only the first is moved.
class ShapedPair {
 public:
  ShapedPair(World& world, uint32_t own, uint32_t other, const TileShape* tile = nullptr);

  [[nodiscard]] bool overlaps_at(Vec2 offset, double share, double margin = 0) const;
  // If they overlap on the way, `enter` is the share of the leg at which they first do.
  bool meets_on(const Leg& leg, double& enter) const;

 private:
  void place(Vec2 offset, double share, Outline* outlines) const;

  World& world_;
  uint32_t hitboxes_[2];
  const TileShape* tile_;
  double travels_[2] = {};
};

inline Leg leg_of(const int32_t* from, const int32_t* to, int32_t start, int32_t end) {
  return {to_vec2({from[kX], from[kY]}), to_vec2({to[kX], to[kY]}), 1.0 * start / kInstants, 1.0 * end / kInstants};
}
// Its bounds, with all that it has covered by turning.
inline Rect turned_box(const World& world, uint32_t hitbox) {
  return grown(world.box_of(hitbox), swing_of(world, hitbox).margin);
}

// paths.cpp
// From the end back to the start, with positions counted from the end.
void trace_path(const World& world, uint32_t entity, Array<Waypoint>& path);
Rect swept_area(const Rect& box, const Waypoint* first, const Waypoint* last);
// The shares of a straight move between which a box overlaps another. False if it never does.
bool crossing(const Rect& box, const int32_t* from, const int32_t* to, const Rect& other, double& enter, double& leave);
// Whether two boxes, each given at the end of its path, overlapped on the way, and when first. With `shaped`, they are
// only the bounds of that pair.
bool paths_meet(const Rect& a, const Rect& b, const Array<Waypoint>* paths, double& time,
                const ShapedPair* shaped = nullptr);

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
