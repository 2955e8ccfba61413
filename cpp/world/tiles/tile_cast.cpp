#include "world/tiles/tile_cast.h"

namespace carom::world {
namespace {

// The rectangle that stands for a shape while `box` moves along an axis. False if the box passes it by.
// A box of no width, which is a foot, counts both ends of a shape.
inline bool solid_across(const TileShape& shape, const Rect& box, Axis axis, Rect& solid) {
  solid = shape.box;
  if (axis == kY) {
    if (shared(box, solid, kX) < (box.size(kX) > 0 ? 1 : 0)) return false;
    solid = part_between(shape, box[kLeft], box[kRight]);
    // A foot finds the very bottom of a valley, where neither slope has any height.
    return solid.size(kY) > 0 || (box.size(kX) == 0 && shape.type->height[0] != shape.type->height[1]);
  }
  if (shared(box, solid, kY) <= 0) return false;
  if (!shape.is_slope()) return true;
  const Side base = opposite(shape.face());
  const int32_t* const heights = shape.type->height;
  const int32_t clear = max(sign_of(base) * (solid[base] - box[base]), 0);
  const int32_t low = min(heights[0], heights[1]);
  const int32_t high = max(heights[0], heights[1]);
  if (high <= clear) return false;
  if (low < clear) {
    const Side low_side = heights[0] < heights[1] ? kLeft : kRight;
    const int32_t run = high - low == solid.size(kX)
                            ? clear - low
                            : static_cast<int32_t>(int64_t{clear - low} * solid.size(kX) / (high - low));
    solid[low_side] -= sign_of(low_side) * run;
  }
  return true;
}

// Whether a box that comes to a slope along y meets its line with a corner, and not its peak with an edge.
bool meets_line(const TileShape& shape, const Rect& box, Side side) {
  const int32_t rise = shape.type->height[1] - shape.type->height[0];
  return shape.is_slope() && side == opposite(shape.face()) && rise != 0 &&
         (rise > 0 ? box[kRight] <= shape.box[kRight] : box[kLeft] >= shape.box[kLeft]);
}

}  // namespace

bool meets_surface(const TileShape& shape, const Rect& box, Side side) {
  if (!shape.is_slope() || axis_of(side) != kX) return false;
  const int32_t* const heights = shape.type->height;
  const Side base = opposite(shape.face());
  const int32_t near_height = heights[side == kRight ? 0 : 1];
  return near_height < heights[side == kRight ? 1 : 0] && near_height <= sign_of(base) * (shape.box[base] - box[base]);
}

bool TileCast::is_walkable(const TileShape& shape) const {
  return shape.is_slope() && shape.face() == opposite(down) &&
         abs(shape.type->height[1] - shape.type->height[0]) <= max_slope * shape.box.size(kX);
}

// How far the box goes before its front is over a slope that it will climb, or kFar.
int32_t TileCast::distance_to_hill(Side side, int32_t reach) const {
  Rect area = area_ahead(side, reach);
  area[opposite(down)] = box[down] - sign_of(down);
  int32_t nearest = kFar;
  for_each_shape(area, kShapedCell, [&](const TileShape& shape) {
    if (is_walkable(shape) && meets_surface(shape, box, side)) nearest = min(nearest, gap(box, shape.box, side));
  });
  return nearest;
}

// The part of the box that this shape can stop.
Rect TileCast::footprint(const TileShape& shape, bool on_hill) const {
  return on_hill && (is_walkable(shape) || is_hillside(shape)) ? centre_line(box) : box;
}

bool TileCast::is_within_hill(const Rect& solid) const {
  const int32_t half = box.size(kX) / 2;
  return max_slope * half + 1 >= sign_of(down) * (1.0 * box[down] - solid[opposite(down)]);
}

// Whether its top, with the blocks that stand on it, is low enough to be part of the hill and not a wall.
bool TileCast::is_hillside(const TileShape& shape) const {
  const Layer& layer = *shape.layer;
  Rect solid = shape.box;
  for (int32_t row = static_cast<int32_t>(shape.row) - sign_of(down); is_within_hill(solid); row -= sign_of(down)) {
    if (row < 0 || row >= layer.count[kY]) return true;
    if ((tiles.kinds[layer.first_cell + row * layer.count[kX] + shape.column] & kBlockCell) == 0) return true;
    solid[opposite(down)] -= sign_of(down) * layer.tile_size[kY];
  }
  return false;
}

Rect TileCast::feet(int32_t below) const {
  Rect area = stretched(box, down, below);
  area[opposite(down)] = box[down] - sign_of(down);
  return area;
}

bool TileCast::is_on_hill(int32_t fall) const {
  if (!foot_center) return false;
  bool found = on_shaped_hill;
  for_each_shape(feet(fall + 1), kShapedCell, [&](const TileShape& shape) {
    found |= shape.outline == nullptr
                 ? is_walkable(shape)
                 : has_slope_in(feet(fall + 1 + footing(true).sink(box)), outline_of(shape, nullptr), footing(true));
  });
  return found;
}

bool TileCast::is_near_slope(int32_t shift, int32_t below) const {
  const Rect area = stretched(feet(below), side_toward(kX, -shift), abs(shift));
  bool found = false;
  for_each_shape(area, kShapedCell, [&](const TileShape& shape) {
    found |= shape.outline != nullptr ? has_slope_in(area, outline_of(shape, nullptr), footing(true))
                                      : shape.is_slope() && shape.face() != down;
  });
  return found;
}

int32_t TileCast::depth_of_one_way_slope() const {
  int32_t deepest = -1;
  for_each_shape(feet(1), kShapedCell, [&](const TileShape& shape) {
    const Side up = opposite(down);
    if (shape.type->one_way != up || (shape.outline == nullptr && (!shape.is_slope() || shape.face() != up))) return;
    const int32_t lowest = shape.is_slope() ? min(shape.type->height[0], shape.type->height[1]) : 0;
    if (gap(box, part_between(shape, box[kLeft], box[kRight]), down) <= 0)
      deepest = max(deepest, sign_of(down) * (shape.box[down] - box[down]) - lowest);
  });
  return deepest;
}

Rect TileCast::area_ahead(Side side, int32_t reach) const {
  Rect area = stretched(box, side, reach + 1);
  // A chain may lie on the edge of the cell that the box is in.
  if (!foot_center && own_shape == nullptr)
    area[opposite(side)] = box[side] - (tiles.shapes.empty() ? 0 : sign_of(side));
  return area;
}

// Whether a piece is a rectangle, and meets a box whose corners do not sink.
inline bool TileCast::is_whole(const TileShape& shape) const {
  return !shape.is_slope() && shape.outline == nullptr && !foot_center && own_shape == nullptr;
}

// obstacle() for such a piece.
inline Obstacle TileCast::whole_obstacle(const TileShape& shape, Side side, int32_t reach) const {
  const Side open = shape.type->one_way;
  const int32_t distance = gap(box, shape.box, side);
  if (distance < 0 || distance > reach || shared(box, shape.box, 1 - axis_of(side)) <= 0) return {};
  if (open == kNoSide ? probes : open != opposite(side) || (side == down && distance <= drop)) return {};
  return {distance, -gap(box, shape.box, down)};
}

// obstacle() where the piece or the hitbox has an outline.
Obstacle TileCast::outline_obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const {
  const Side open = shape.type->one_way;
  Point corners[5];
  const Outline fixed = outline_of(shape, corners);
  if (own_shape != nullptr) return obstacle_of(sweep_outline(own_shape->outline(own_origin), side, reach, fixed, open));
  const Obstacle met = obstacle_of(sweep_box(box, side, reach, fixed, footing(on_hill), open));
  const bool dropped = drop >= 0 && open == opposite(down) && (met.distance <= drop || axis_of(side) == kX);
  return dropped ? Obstacle{} : met;
}

Obstacle TileCast::obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const {
  if (shape.outline != nullptr || own_shape != nullptr) return outline_obstacle(shape, side, reach, on_hill);
  if (is_whole(shape)) return whole_obstacle(shape, side, reach);
  const Side open = shape.type->one_way;
  if (probes && open == kNoSide && !shape.is_slope()) return {};
  // A slope meets the middle of a box that walks onto it, and the front of one that walks into its back.
  const bool surface = meets_surface(shape, box, side);
  const bool walkable = surface && is_walkable(shape);
  // A corner that has sunk into a hill may still be in it when the box leaves, and the middle must not follow.
  const bool sunk = foot_center && open == kNoSide && overlaps(box, shape);
  const Rect own = sunk ? centre_line(box) : footprint(shape, on_hill || (foot_center && walkable));
  Rect solid;
  if (!solid_across(shape, own, axis_of(side), solid)) return {};
  const int32_t distance = gap(own, solid, side);
  if (distance < 0 || distance > reach - (walkable ? 1 : 0)) return {};
  if (open != kNoSide) {
    if (open != (surface ? shape.face() : opposite(side))) return {};
    if (drop >= 0 && open == opposite(down) && (distance <= drop || surface)) return {};
  }
  const int32_t tilt = shape.type->height[0] - shape.type->height[1];
  const int32_t upright = sign_of(shape.face()) * shape.box.size(kX);
  if (axis_of(side) == kY)
    return {distance, -gap(box, solid, down), false, meets_line(shape, own, side), {tilt, upright}};
  const Rect passed = stretched(own, side, walkable ? reach : distance + 1);
  return {distance,
          -gap(box, part_between(shape, passed[kLeft], passed[kRight]), down),
          walkable,
          surface,
          {tilt, upright}};
}

// Whether blocks and ledges stop it just as the occupancy grid says.
inline bool TileCast::is_plain(const Clearance& clearance) const {
  const bool may_sink = foot_center && (on_shaped_hill || clearance.in_block || !clearance.is_known());
  return own_shape == nullptr && !probes && drop < 0 && !may_sink;
}

Obstacle TileCast::nearest_obstacle(Side side, int32_t reach) const {
  if (nearby == nullptr) {
    const Clearance clearance = tiles.occupancy.clearance(box, groups);
    if (reach <= clearance.sight[side] && is_plain(clearance)) {
      const int32_t room = clearance.room[side];
      if (room > reach) return {};
      // The grid does not say how high a wall is.
      if (axis_of(side) == kY || max_slope < 0) return {room};
    }
  }
  const bool on_hill = foot_center && is_on_hill(side == down ? reach : 0);
  const int32_t hill = foot_center && !on_hill && axis_of(side) == kX ? distance_to_hill(side, reach) : kFar;
  Obstacle nearest;
  for_each_shape(area_ahead(side, reach), kSolidCells, [&](const TileShape& shape) {
    if (is_whole(shape)) {
      if (const Obstacle met = whole_obstacle(shape, side, reach); met.distance != kFar) nearest.take_nearer(met);
      return;
    }
    const Obstacle met = obstacle(shape, side, reach, on_hill || (hill != kFar && gap(box, shape.box, side) > hill));
    if (met.distance != kFar) nearest.take_nearer(met);
  });
  return nearest;
}

bool TileCast::touches(const TileShape& shape, Side side, uint32_t left, bool on_hill) const {
  if (shape.type->one_way != kNoSide && (left & bit(side)) != 0) return false;
  const Obstacle met = obstacle(shape, side, 0, on_hill);
  return met.distance == 0 &&
         !(slides && side == down && met.slanted &&
           !(shape.outline == nullptr ? is_walkable(shape)
                                      : footing(false).can_walk({met.normal[kX], met.normal[kY]})));
}

// A slope is met from its base only along the edge of its cell, and from its high end likewise.
inline uint32_t TileCast::sides_to_try(const TileShape& shape) const {
  if (shape.outline != nullptr || own_shape != nullptr || foot_center) return 15;
  const Side toward_base = opposite(shape.face());
  const Side uphill = shape.type->height[0] < shape.type->height[1] ? kRight : kLeft;
  // What it can walk up is no wall.
  return (bit(flush_side(box, shape.box)) & 15) | bit(toward_base) | (is_walkable(shape) ? 0 : bit(uphill));
}

uint32_t TileCast::touching(uint32_t left, uint32_t sides) const {
  if (nearby == nullptr) {
    const Clearance clearance = tiles.occupancy.clearance(box, groups, floors_for(left));
    if (clearance.is_known() && is_plain(clearance)) return clearance.touching();
  }
  const bool on_hill = foot_center && is_on_hill(0);
  for_each_shape(grown(box, 1), kSolidCells, [&](const TileShape& shape) {
    const bool whole = is_whole(shape);
    for (uint32_t each = (whole ? bit(flush_side(box, shape.box)) & 15 : sides_to_try(shape)) & ~sides; each != 0;
         each &= each - 1) {
      if (touches(shape, __builtin_ctz(each), left, on_hill)) sides |= each & -each;
    }
  });
  return sides;
}

int32_t TileCast::depth(Side side) const {
  const bool on_hill = is_on_hill(0);
  int32_t deepest = 0;
  // Nothing stops a spin, so a wall that is no box may lie in the tiles.
  if (own_shape != nullptr) return 0;
  for_each_shape(box, kSolidCells, [&](const TileShape& shape) {
    if (shape.outline != nullptr) {
      if (shape.type->one_way == kNoSide)
        deepest = max(deepest, depth_in(box, side, outline_of(shape, nullptr), footing(on_hill)));
      return;
    }
    const Rect own = footprint(shape, on_hill);
    Rect solid;
    if (shape.type->one_way != kNoSide || !solid_across(shape, own, kY, solid) || shared(own, solid, kY) <= 0) return;
    if (solid_across(shape, own, axis_of(side), solid)) deepest = max(deepest, -gap(own, solid, opposite(side)));
  });
  return deepest;
}

}  // namespace carom::world
