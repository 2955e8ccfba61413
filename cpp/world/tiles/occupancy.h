#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"
#include "world/state/state.h"

namespace carom::world {

// What is in a cell, without looking up its type.
constexpr uint8_t kEmptyCell = 0;
constexpr uint8_t kBlockCell = 1;     // Solid, whole and from all sides.
constexpr uint8_t kLedgeCell = 2;     // The same, but only from above.
constexpr uint8_t kShapedCell = 4;    // Solid in another way.
constexpr uint8_t kOpenCell = 8;      // Not solid.
constexpr uint8_t kSurfaceCell = 16;  // With a friction or a speed.
constexpr uint8_t kForeignCell = 32;  // In the occupancy grid: a tile of a layer in another group.
constexpr uint8_t kSolidCells = kBlockCell | kLedgeCell | kShapedCell;
constexpr uint8_t kAllCells = kSolidCells | kOpenCell;

// The kinds that a box touches from above, if it moves away from the sides in `left`.
constexpr uint32_t floors_for(uint32_t left) { return (left & bit(kDown)) != 0 ? kBlockCell : kBlockCell | kLedgeCell; }

class TileMap;

// What the cells next to those of a box say of its way toward each side.
struct Clearance {
  I32x4 room;   // To a block, or kFar.
  I32x4 sight;  // Up to this far there is nothing else to meet. Below 0 if not even where the box is.
  bool in_block;

  [[nodiscard]] bool is_known() const { return lane_bits(sight) == 0; }
  [[nodiscard]] uint32_t touching() const { return lane_bits(I32x4(room == 0)); }
};

// All the layers flattened into one grid of kinds, so that one look tells what is near a place however the map is cut
// up. It has the cells and the group of the largest layer. Tiles that do not fit those count as shaped or foreign.
class Occupancy {
 public:
  void invalidate() { is_current_ = false; }
  // Makes it anew if it was invalidated. Where memory is short it stays empty, and knows nothing.
  void refresh(const TileMap& tiles);
  // After the tiles in an area have changed.
  void repaint(const TileMap& tiles, const Rect& area);

  // At least all the kinds of the cells that the area overlaps, for one that meets the layers of `groups`.
  [[nodiscard]] uint32_t kinds_in(const Rect& area, uint32_t groups) const {
    if (!is_current_ || !contains(bounds, area)) return kinds_outside(area, groups);
    const uint32_t first = cell(kX, area[kLeft]);
    const uint32_t more_columns = cell(kX, area[kRight] - 1) - first;
    const uint32_t top = cell(kY, area[kUp]);
    const uint32_t more_rows = cell(kY, area[kDown] - 1) - top;
    if (more_columns >= kWordCells || more_rows >= kMostRows) return kinds_outside(area, groups);
    uint64_t found = merge_rows(kinds.data() + top * count[kX] + first, more_rows)
                     << 8 * (kWordCells - 1 - more_columns);
    found |= found >> 32;
    found |= found >> 16;
    return (found | found >> 8) & kinds_for(groups);
  }
  [[nodiscard]] uint32_t kinds_for(uint32_t groups) const {
    return ((groups & group) != 0 ? kForeignCell - 1 : 0) | ((groups & foreign_groups) != 0 ? kForeignCell : 0);
  }
  // Likewise for one that meets those layers. `floors` are the kinds that stop it from going down.
  [[nodiscard]] Clearance clearance(const Rect& box, uint32_t groups, uint32_t floors = kBlockCell | kLedgeCell) const;

  // For a coordinate within the bounds.
  [[nodiscard]] uint32_t cell(Axis axis, int32_t coordinate) const {
    return static_cast<uint32_t>(static_cast<uint32_t>(coordinate - bounds[axis]) * reciprocal_[axis] >> shift_[axis]);
  }

  Array<uint8_t> kinds;  // Row by row.
  Rect bounds{};         // With a rim of empty cells.
  int32_t tile_size[2] = {1, 1};
  int32_t count[2] = {0, 0};
  uint32_t group = 0;  // As a bit.
  uint32_t foreign_groups = 0;

 private:
  static constexpr uint32_t kWordCells = 8;
  static constexpr uint32_t kMostRows = 16;

  // The first four take no branch, which a processor could not foresee.
  [[nodiscard]] uint64_t merge_rows(const uint8_t* first, uint32_t more_rows) const {
    const auto row = [&](uint32_t index) { return load<uint64_t>(first + min(index, more_rows) * count[kX]); };
    uint64_t found = row(0) | row(1) | row(2) | row(3);
    for (uint32_t index = 4; index <= more_rows; ++index) found |= row(index);
    return found;
  }
  [[nodiscard]] uint32_t kinds_outside(const Rect& area, uint32_t groups) const;
  [[nodiscard]] bool lay_out(const TileMap& tiles, const Layer& model, const Rect& area);
  void paint(const TileMap& tiles, uint32_t layer, const Rect& area);

  uint64_t reciprocal_[2] = {0, 0};  // Of the tile size, times 2^shift: dividing by it is exact for any coordinate.
  uint32_t shift_[2] = {0, 0};
  bool is_current_ = false;
  bool covers_all_ = false;
};

}  // namespace carom::world
