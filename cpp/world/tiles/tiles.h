#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"
#include "world/state/state.h"
#include "world/tiles/layer_index.h"
#include "world/tiles/occupancy.h"

namespace carom::world {

// One piece of a tile, in world coordinates.
struct TileShape {
  Rect box;  // For a floor or ceiling, the whole cell. For a polygon or a chain its bounds, which may have no area.
  const Layer* layer;
  const TileType* type;  // Never null: a tile with no type gets kPlainBlock.
  uint32_t column;
  uint32_t row;
  uint32_t tile;
  const Shape* outline = nullptr;  // Of a polygon or a chain.

  [[nodiscard]] Point corner() const {
    return {layer->origin[kX] + static_cast<int32_t>(column) * layer->tile_size[kX],
            layer->origin[kY] + static_cast<int32_t>(row) * layer->tile_size[kY]};
  }
  [[nodiscard]] Rect cell() const {
    const auto [x, y] = corner();
    return {{x, y, x + layer->tile_size[kX], y + layer->tile_size[kY]}};
  }
  [[nodiscard]] bool is_slope() const { return type->form >= TileForm::kFloor; }
  // The side of a slope that its line is on.
  [[nodiscard]] Side face() const { return type->form == TileForm::kFloor ? kUp : kDown; }
};

inline constexpr TileType kPlainBlock{0, TileForm::kBlock, 1, kNoSide, 0, {0, 0}, 0, 0, -1, 0};

// The bounds of the part of a shape that lies from `left` to `right`, which must share some length with it. A slope's
// height is rounded up, and may be 0.
inline Rect part_between(const TileShape& shape, int32_t left, int32_t right) {
  Rect part = shape.box;
  part[kLeft] = max(part[kLeft], left);
  part[kRight] = min(part[kRight], right);
  if (!shape.is_slope()) return part;
  const int32_t* const heights = shape.type->height;
  const int64_t width = shape.box.size(kX);
  const int64_t run = heights[1] > heights[0] ? part[kRight] - shape.box[kLeft] : shape.box[kRight] - part[kLeft];
  const int64_t rise = abs(heights[1] - heights[0]);
  const auto height =
      static_cast<int32_t>(min(heights[0], heights[1]) + (rise == width ? run : (rise * run + width - 1) / width));
  const Side face = shape.face();
  part[face] = part[opposite(face)] + sign_of(face) * height;
  return part;
}

bool overlaps(const Rect& box, const TileShape& shape);
// Any piece as an outline. It may take five points of `corners`, and a slope may have edges of no length.
Outline outline_of(const TileShape& shape, Point* corners);

// The first and last columns and rows that an area overlaps. False if there are none.
inline bool cells_under(const Layer& layer, const Rect& area, Rect& range) {
  for (Axis axis = 0; axis < 2; ++axis) {
    const int32_t low = max(area[axis] - layer.origin[axis], 0);
    const int32_t high = min(area[axis + 2] - layer.origin[axis], layer.count[axis] * layer.tile_size[axis]) - 1;
    if (high < low) return false;
    range[axis] = low / layer.tile_size[axis];
    range[axis + 2] = high / layer.tile_size[axis];
  }
  return true;
}

// The tile layers, and what is derived from them.
class TileMap : public TileState {
 public:
  // A visitor as a plain function, so that the module holds one copy of the walk.
  using Visitor = void (*)(void* context, const TileShape& shape);

  // Calls visit(shape) for each piece of each cell that `area` overlaps, if the layer's group is in `groups` and the
  // cell's kind in `wanted`. The piece itself may miss the area. In order of layer, row and column.
  template <class Visit>
  void for_each_shape(const Rect& area, uint32_t groups, uint8_t wanted, Visit visit) const {
    if ((groups & groups_in_use) == 0 || (occupancy.kinds_in(area, groups) & (wanted | kForeignCell)) == 0) return;
    walk(area, groups, wanted, &visit,
         [](void* context, const TileShape& shape) { (*static_cast<Visit*>(context))(shape); });
  }

  [[nodiscard]] const TileType& type_of(const Layer& layer, uint32_t tile) const;
  // Changes a cell and nothing else: for a rewind. A game's changes go through World::set_tile().
  void put(const Layer& layer, uint32_t index, uint32_t tile);
  // After the TileState was overwritten.
  void rebuild();
  // After the last layer was added, or one with these bounds removed.
  void note_added_layer();
  void note_removed_layer(Rect area);
  // Brings the two indexes up to date. They answer rightly without that, but slowly.
  void refresh() {
    index.refresh(bounds);
    occupancy.refresh(*this);
  }

  Array<uint8_t> kinds;  // Beside `cells`.
  Array<Rect> bounds;    // Of each layer.
  LayerIndex index;
  Occupancy occupancy;
  int32_t smallest_tile = INT32_MAX;
  uint32_t groups_in_use = 0;
  Rect hull_of_layers{};
  // What the types allow, so that a step skips what cannot occur.
  bool has_open_cells = false;
  bool has_surfaces = false;

 private:
  void survey_layers();
  void find_kinds(const Layer& layer);
  void walk(const Rect& area, uint32_t groups, uint8_t wanted, void* context, Visitor visit) const;
};

}  // namespace carom::world
