#include "world/tiles/tile_cast.h"

namespace carom::world {
namespace {

// The rectangle that stands for a shape while `box` moves along an axis. False if the box passes it by.
// A box of no width, which is a foot, counts both ends of a shape.
bool solid_across(const TileShape& shape, const Rect& box, Axis axis, Rect& solid) {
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
    solid[low_side] -= sign_of(low_side) * static_cast<int32_t>(int64_t{clear - low} * solid.size(kX) / (high - low));
  }
  return true;
}

Rect centre_line(const Rect& box) {
  const int32_t x = box[kLeft] + box.size(kX) / 2;
  return {{x, box[kUp], x, box[kDown]}};
}

}  // namespace

bool TileCast::is_walkable(const TileShape& shape) const {
  return shape.is_slope() && shape.face() == opposite(down) &&
         abs(shape.type->height[1] - shape.type->height[0]) <= max_slope * shape.box.size(kX);
}

// Whether a move that way comes to a slope by its line, and not by its back or its side.
bool TileCast::meets_surface(const TileShape& shape, Side side) const {
  const int32_t* const heights = shape.type->height;
  const Side base = opposite(shape.face());
  const int32_t near_height = heights[side == kRight ? 0 : 1];
  return shape.is_slope() && axis_of(side) == kX && near_height < heights[side == kRight ? 1 : 0] &&
         near_height <= sign_of(base) * (shape.box[base] - box[base]);
}

// How far the box goes before its front is over a slope that it will climb, or kFar.
int32_t TileCast::distance_to_hill(Side side, int32_t reach) const {
  Rect feet = area_ahead(side, reach);
  feet[opposite(down)] = box[down] - sign_of(down);
  int32_t nearest = kFar;
  tiles.for_each_shape(feet, groups, kShapedCell, [&](const TileShape& shape) {
    if (is_walkable(shape) && meets_surface(shape, side)) nearest = min(nearest, gap(box, shape.box, side));
  });
  return nearest;
}

// The part of the box that this shape can stop.
Rect TileCast::footprint(const TileShape& shape, bool on_hill) const {
  return on_hill && (is_walkable(shape) || is_hillside(shape)) ? centre_line(box) : box;
}

// Whether its top, with the blocks that stand on it, is low enough to be part of the hill and not a wall.
bool TileCast::is_hillside(const TileShape& shape) const {
  const Layer& layer = *shape.layer;
  const int32_t half = box.size(kX) / 2;
  double room = max_slope * half + 1 - sign_of(down) * (1.0 * box[down] - shape.box[opposite(down)]);
  for (int32_t row = static_cast<int32_t>(shape.row) - sign_of(down); room >= 0; row -= sign_of(down)) {
    if (row < 0 || row >= layer.count[kY]) return true;
    if ((tiles.kinds[layer.first_cell + row * layer.count[kX] + shape.column] & kBlockCell) == 0) return true;
    room -= layer.tile_size[kY];
  }
  return false;
}

bool TileCast::is_on_hill(int32_t fall) const {
  if (!foot_center || !tiles.has_slopes) return false;
  Rect feet = stretched(box, down, fall + 1);
  feet[opposite(down)] = box[down] - sign_of(down);
  bool found = false;
  tiles.for_each_shape(feet, groups, kShapedCell, [&](const TileShape& shape) { found |= is_walkable(shape); });
  return found;
}

Rect TileCast::area_ahead(Side side, int32_t reach) const {
  Rect area = stretched(box, side, reach + 1);
  if (!foot_center) area[opposite(side)] = box[side];
  return area;
}

Obstacle TileCast::obstacle(const TileShape& shape, Side side, int32_t reach, bool on_hill) const {
  const Side open = shape.type->one_way;
  if (probes && open == kNoSide && !shape.is_slope()) return {};
  // A slope meets the middle of a box that walks onto it, and the front of one that walks into its back.
  const bool surface = meets_surface(shape, side);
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
    if (dropping && open == opposite(down) && (distance == 0 || surface)) return {};
  }
  const Rect passed = stretched(own, side, walkable ? reach : distance + 1);
  const int32_t top = part_between(shape, passed[kLeft], passed[kRight])[opposite(down)];
  return {distance, sign_of(down) * (box[down] - top), walkable};
}

Obstacle TileCast::nearest_obstacle(Side side, int32_t reach) const {
  const bool on_hill = is_on_hill(side == down ? reach : 0);
  const int32_t hill = foot_center && !on_hill && axis_of(side) == kX ? distance_to_hill(side, reach) : kFar;
  Obstacle nearest;
  tiles.for_each_shape(area_ahead(side, reach), groups, kSolidCells, [&](const TileShape& shape) {
    nearest.take_nearer(obstacle(shape, side, reach, on_hill || (hill != kFar && gap(box, shape.box, side) > hill)));
  });
  return nearest;
}

int32_t TileCast::depth(Side side) const {
  const bool on_hill = is_on_hill(0);
  int32_t deepest = 0;
  tiles.for_each_shape(box, groups, kSolidCells, [&](const TileShape& shape) {
    const Rect own = footprint(shape, on_hill);
    Rect solid;
    if (shape.type->one_way != kNoSide || !solid_across(shape, own, kY, solid) || shared(own, solid, kY) <= 0) return;
    if (solid_across(shape, own, axis_of(side), solid)) deepest = max(deepest, -gap(own, solid, opposite(side)));
  });
  return deepest;
}

int32_t distance_to_block(const TileMap& tiles, uint32_t groups, const Rect& box, Side side, int32_t reach) {
  const Axis axis = axis_of(side);
  const int32_t sign = sign_of(side);
  Rect area = stretched(box, side, reach + 1);
  area[opposite(side)] = box[side];
  int32_t nearest = kFar;
  for (uint32_t at = 0; (at = tiles.next_layer_under(area, at)) < tiles.layers.size(); ++at) {
    const Layer& layer = tiles.layers[at];
    Rect range;
    if ((groups & bit(layer.group)) == 0 || !cells_under(layer, area, range)) continue;
    const int32_t strides[2] = {1, layer.count[kX]};
    for (int32_t line = range[opposite(side)]; line != range[side] + sign; line += sign) {
      const int32_t face = layer.origin[axis] + (sign > 0 ? line : line + 1) * layer.tile_size[axis];
      const int32_t distance = sign * (face - box[side]);
      if (distance < 0) continue;
      uint8_t kinds = 0;
      for (int32_t i = range[1 - axis]; i <= range[3 - axis]; ++i) {
        kinds |= tiles.kinds[layer.first_cell + line * strides[axis] + i * strides[1 - axis]];
      }
      if ((kinds & kBlockCell) == 0) continue;
      nearest = min(nearest, distance);
      break;
    }
  }
  return nearest;
}

}  // namespace carom::world
