#pragma once

#include <cstdint>

#include "world/geometry.h"
#include "world/motion/push_solver.h"
#include "world/tiles/tiles.h"

namespace carom::world {

// The nearest thing in the way.
struct Obstacle {
  int32_t distance = kFar;
  int32_t rise = 0;       // How far the box would have to climb to get past it.
  bool walkable = false;  // It is the surface of a slope that is not too steep.

  void take_nearer(const Obstacle& other) {
    if (other.distance > distance) return;
    walkable = other.walkable && (walkable || other.distance < distance);
    rise = other.distance < distance ? other.rise : max(rise, other.rise);
    distance = other.distance;
  }
};

// How one hitbox meets the tiles. What it overlaps already is never in its way.
struct TileCast {
  const TileMap& tiles;
  uint32_t groups;
  Rect box;
  Side down;  // kDown, or kUp for one that falls upward.
  double max_slope;
  bool foot_center;
  bool dropping;
  bool probes;  // Only slopes and one-way tiles count.

  // What lies within `reach`, flush included. A walkable slope is in the way only if it is nearer than that.
  [[nodiscard]] Obstacle nearest_obstacle(Side side, int32_t reach) const;
  [[nodiscard]] Obstacle obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const;
  // Where to look for what lies within `reach`.
  [[nodiscard]] Rect area_ahead(Side side, int32_t reach) const;
  // Whether a box with its foot in the centre is at a slope, where its corners may sink into the ground.
  [[nodiscard]] bool is_on_hill(int32_t fall) const;
  // How far it must go that way to leave the solid tiles that it overlaps now; 0 if there are none.
  [[nodiscard]] int32_t depth(Side side) const;

 private:
  [[nodiscard]] bool is_walkable(const TileShape& shape) const;
  [[nodiscard]] bool meets_surface(const TileShape& shape, Side side) const;
  [[nodiscard]] int32_t distance_to_hill(Side side, int32_t reach) const;
  [[nodiscard]] bool is_hillside(const TileShape& shape) const;
  [[nodiscard]] Rect footprint(const TileShape& shape, bool on_hill) const;
};

// The same distance where every solid tile is a block, or kFar.
int32_t distance_to_block(const TileMap& tiles, uint32_t groups, const Rect& box, Side side, int32_t reach);

}  // namespace carom::world
