#pragma once

#include <cstdint>

#include "world/geometry.h"
#include "world/tiles/tiles.h"

// Short moves among plain blocks, with hardly a branch: what most entities do in most steps.
namespace carom::world {

// One box on one layer. It and every cell that is asked about lie within the layer.
class BoxOnGrid {
 public:
  BoxOnGrid(const TileMap& tiles, const LayerGrid& grid, const Rect& box)
      : grid_(grid),
        kinds_(tiles.kinds.data() + grid.first_cell),
        low_{box[kLeft] - grid.origin[kX], box[kUp] - grid.origin[kY]},
        high_{box[kRight] - grid.origin[kX], box[kDown] - grid.origin[kY]} {}

  // How much of a move, which is shorter than a tile, is free. `blocked` is -1 if it ends flush with a block, or 0.
  int32_t clip(Axis axis, bool forward, int32_t move, int32_t& blocked) const {
    const int32_t ahead = -static_cast<int32_t>(forward);
    const int32_t edge = low_[axis] + (ahead & (high_[axis] - low_[axis]));
    const int32_t line = cell(axis, edge + move + ~ahead);
    blocked = -static_cast<int32_t>(kinds_along(axis, line) & kBlockCell);
    // Never backward, even if a forged snapshot has put the box in a block.
    const int32_t to_face = clamp((line - ~ahead) * grid_.tile_size[axis] - edge, min(move, 0), max(move, 0));
    return move ^ (blocked & (move ^ to_face));
  }
  void shift(Axis axis, int32_t move) {
    low_[axis] += move;
    high_[axis] += move;
  }
  // bit(side) of the blocks that it touches, and kNearShapeCell if those may not be all that matters.
  [[nodiscard]] uint32_t touching() const {
    const uint32_t left = kinds_along(kX, cell(kX, low_[kX] - 1));
    const uint32_t up = kinds_along(kY, cell(kY, low_[kY] - 1));
    const uint32_t right = kinds_along(kX, cell(kX, high_[kX]));
    const uint32_t down = kinds_along(kY, cell(kY, high_[kY]));
    return (left & 1) | (up & 1) << kUp | (right & 1) << kRight | (down & 1) << kDown |
           ((left | up | right | down) & kNearShapeCell);
  }
  // Whether no cell under it is a block or near a shape. May say no for a box that spans more than four cells.
  [[nodiscard]] bool is_clear() const {
    const int32_t column = cell(kX, low_[kX]);
    const int32_t more_columns = cell(kX, high_[kX] - 1) - column;
    const int32_t row = cell(kY, low_[kY]);
    const int32_t more_rows = cell(kY, high_[kY] - 1) - row;
    if ((more_columns | more_rows) > 3) return false;
    const uint8_t* const kinds = kinds_ + row * grid_.columns + column;
    uint32_t found = load<uint32_t>(kinds);
    for (int32_t i = 1; i < 4; ++i) found |= load<uint32_t>(kinds + min(i, more_rows) * grid_.columns);
    return (found & 0x01010101U * (kBlockCell | kNearShapeCell)) << 8 * (3 - more_columns) == 0;
  }

 private:
  [[nodiscard]] int32_t cell(Axis axis, int32_t coordinate) const {
    return static_cast<int32_t>(static_cast<uint32_t>(coordinate) * grid_.reciprocal[axis] >>
                                grid_.reciprocal_shift[axis]);
  }
  // All the kinds in one column, or row, beside the box.
  [[nodiscard]] uint32_t kinds_along(Axis axis, int32_t line) const {
    const int32_t step = axis == kX ? grid_.columns : 1;
    const uint8_t* const kinds = kinds_ + line * (axis == kX ? 1 : grid_.columns);
    const int32_t first = cell(1 - axis, low_[1 - axis]) * step;
    const int32_t last = cell(1 - axis, high_[1 - axis] - 1) * step;
    uint32_t found = kinds[first] | kinds[last];
    _Pragma("GCC unroll 1") for (int32_t at = first + step; at < last; at += step) found |= kinds[at];
    return found;
  }

  const LayerGrid& grid_;
  const uint8_t* kinds_;
  int32_t low_[2];
  int32_t high_[2];
};

// The grid of the only layer of those groups that the area overlaps, or null if it overlaps none. False if there are
// several, or the area is not wholly on it.
inline bool find_only_grid(const TileMap& tiles, uint32_t groups, const Rect& area, const LayerGrid*& grid) {
  grid = nullptr;
  for (uint32_t at = 0; (at = tiles.next_layer_under(area, at)) < tiles.bounds.size(); ++at) {
    if ((groups & tiles.grids[at].group_bit) == 0) continue;
    if (grid != nullptr || !contains(tiles.bounds[at], area)) return false;
    grid = &tiles.grids[at];
  }
  return true;
}

}  // namespace carom::world
