#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"
#include "world/tiles/tiles.h"

namespace carom::world {

// The nearest thing in the way.
struct Obstacle {
  int32_t distance = kFar;
  int32_t rise = 0;            // How far the box would have to climb to get past it.
  bool walkable = false;       // It is the surface of a slope that is not too steep.
  bool slanted = false;        // A corner of the box meets a surface that faces along neither axis.
  int32_t normal[2] = {0, 0};  // Of that surface, at any length.

  void take_nearer(const Obstacle& other) {
    if (other.distance > distance) return;
    const bool nearer = other.distance < distance;
    walkable = other.walkable && (walkable || nearer);
    // Between two that face apart it is wedged, as if on something flat.
    slanted = other.slanted &&
              (nearer || (slanted && (normal[kX] ^ other.normal[kX]) >= 0 && (normal[kY] ^ other.normal[kY]) >= 0));
    if (nearer || int64_t{abs(other.normal[kX])} * abs(normal[kY]) < int64_t{abs(normal[kX])} * abs(other.normal[kY])) {
      normal[kX] = other.normal[kX];
      normal[kY] = other.normal[kY];
    }
    rise = nearer ? other.rise : max(rise, other.rise);
    distance = other.distance;
  }
};

inline Obstacle obstacle_of(const Meeting& met) {
  return {min(met.distance, kFar), met.rise, met.walkable, met.is_slanted(), {met.normal.x, met.normal.y}};
}

// A shape cast of one box along an axis, against the tiles. What it overlaps already is never in its way.
struct TileCast {
  const TileMap& tiles;
  uint32_t groups;
  Rect box;
  Side down;         // kDown, or kUp for one that falls upward.
  double max_slope;  // Below 0 where nothing is climbed.
  bool foot_center = false;
  bool slides = false;  // A floor that is too steep is no ground.
  bool probes = false;  // Only slopes and one-way tiles count.
  int32_t drop = -1;    // It drops through the one-way floors up to this far below.
  // If not null, all the solid pieces that will be asked about, which spares finding them again.
  const Array<TileShape>* nearby = nullptr;
  bool on_shaped_hill = false;       // is_on_hill() is true for the slope of a hitbox.
  const Shape* own_shape = nullptr;  // If there is one, the box is only its bounds,
  Point own_origin{};                // and this is where its entity is.

  [[nodiscard]] Footing footing(bool on_hill) const { return {down, max_slope, foot_center, on_hill}; }
  // From just above its feet to so far below them.
  [[nodiscard]] Rect feet(int32_t below) const;
  [[nodiscard]] Obstacle obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const;

  // What lies within `reach`, flush included. A walkable slope is in the way only if it is nearer than that.
  [[nodiscard]] Obstacle nearest_obstacle(Side side, int32_t reach) const;
  // bit(side) of the sides that it touches. One-way tiles do not count on the sides in `left`.
  // It is known to touch `sides`.
  [[nodiscard]] uint32_t touching(uint32_t left, uint32_t sides = 0) const;
  [[nodiscard]] bool touches(const TileShape& shape, Side side, uint32_t left, bool on_hill) const;
  // Where to look for what lies within `reach`.
  [[nodiscard]] Rect area_ahead(Side side, int32_t reach) const;
  // Whether a box with its foot in the centre is at a slope, where its corners may sink into the ground.
  [[nodiscard]] bool is_on_hill(int32_t fall) const;
  // Whether a top is low enough for those corners to be in it.
  [[nodiscard]] bool is_within_hill(const Rect& solid) const;
  // Whether there is a slope to keep to, so far below the feet, after a move by `shift`.
  [[nodiscard]] bool is_near_slope(int32_t shift, int32_t below) const;
  // If its feet are on their way through a one-way slope, how far below them that ends; otherwise -1.
  [[nodiscard]] int32_t depth_of_one_way_slope() const;
  // How far it must go that way to leave the solid tiles that it overlaps now; 0 if there are none.
  [[nodiscard]] int32_t depth(Side side) const;

  template <class Visit>
  void for_each_shape(const Rect& area, uint8_t wanted, Visit visit) const {
    if (nearby == nullptr) return tiles.for_each_shape(area, groups, wanted, visit);
    for (const TileShape& shape : *nearby) {
      if (overlaps(area, shape.outline == nullptr ? shape.box : shape.cell())) visit(shape);
    }
  }

 private:
  [[nodiscard]] bool is_whole(const TileShape& shape) const;
  [[nodiscard]] bool is_plain(const Clearance& clearance) const;
  [[nodiscard]] Obstacle outline_obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const;
  [[nodiscard]] Obstacle whole_obstacle(const TileShape& shape, Side side, int32_t reach) const;
  [[nodiscard]] uint32_t sides_to_try(const TileShape& shape) const;
  [[nodiscard]] bool is_walkable(const TileShape& shape) const;
  [[nodiscard]] int32_t distance_to_hill(Side side, int32_t reach) const;
  [[nodiscard]] bool is_hillside(const TileShape& shape) const;
  [[nodiscard]] Rect footprint(const TileShape& shape, bool on_hill) const;
};

// Whether a move along x comes to a slope by its line, and not by its back or its side.
bool meets_surface(const TileShape& shape, const Rect& box, Side side);

inline Rect centre_line(const Rect& box) {
  const int32_t x = box[kLeft] + box.size(kX) / 2;
  return {{x, box[kUp], x, box[kDown]}};
}

}  // namespace carom::world
