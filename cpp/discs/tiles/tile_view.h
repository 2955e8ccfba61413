#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "discs/state/state.h"

namespace carom::discs {

// Columns and rows, with both ends included.
struct CellRange {
  int32_t first[2];
  int32_t last[2];
};

// The line that a side lies on. Only the sides of solids cancel, so the other kinds have lines of their own.
struct Line {
  enum class Kind : int32_t { kSolid, kTwoSided, kOneWayBack, kOneWayForward };

  // In lowest terms, and forward: to the right, or else down.
  int32_t direction[2];
  // x * dy - y * dx, of any point on it.
  int64_t offset;
  Kind kind;

  static bool is_forward(const TileSide& side) { return side.x0 != side.x1 ? side.x1 > side.x0 : side.y1 > side.y0; }
  static Kind kind_of(const TileSide& side) {
    if (side.one_way == 0) return side.thickness != 0 ? Kind::kSolid : Kind::kTwoSided;
    return is_forward(side) ? Kind::kOneWayForward : Kind::kOneWayBack;
  }
  static Line of(const TileSide& side);

  [[nodiscard]] int64_t offset_at(int64_t x, int64_t y) const { return x * direction[1] - y * direction[0]; }
  [[nodiscard]] bool holds(const TileSide& side) const {
    return offset_at(side.x0, side.y0) == offset && offset_at(side.x1, side.y1) == offset && kind_of(side) == kind;
  }
  bool operator==(const Line&) const = default;
};

// One map's cells, perhaps with one of them seen as another tile.
class TileView {
 public:
  TileView(const StaticGeometry& geometry, const TileMap& map)
      : grid(map.grid),
        cells_(geometry.cells.data() + map.first_cell),
        sides_(geometry.sides.data() + map.first_side, map.side_count) {}

  [[nodiscard]] TileView with(Cell cell, uint32_t tile) const {
    TileView changed = *this;
    changed.replaced_ = index_of(cell);
    changed.replacement_ = tile;
    return changed;
  }

  [[nodiscard]] uint32_t index_of(Cell cell) const { return cell.row * grid.columns + cell.column; }
  [[nodiscard]] CellRange all() const {
    return {{0, 0}, {static_cast<int32_t>(grid.columns) - 1, static_cast<int32_t>(grid.rows) - 1}};
  }
  [[nodiscard]] bool has(Cell cell) const {
    return static_cast<uint32_t>(cell.column) < grid.columns && static_cast<uint32_t>(cell.row) < grid.rows;
  }
  [[nodiscard]] uint32_t tile_at(Cell cell) const {
    if (!has(cell)) return 0;
    return index_of(cell) == replaced_ ? replacement_ : cells_[index_of(cell)];
  }
  // None for a block.
  [[nodiscard]] std::span<const TileSide> sides_of(uint32_t tile) const;
  [[nodiscard]] bool is_block(uint32_t tile) const { return tile != 0 && (sides_.empty() || sides_of(tile).empty()); }

  // The left, top, right or bottom of a cell.
  [[nodiscard]] TileSide border_of(Cell cell, uint32_t which) const {
    const int32_t width = grid.tile_width;
    const int32_t height = grid.tile_height;
    const int32_t xs[5] = {0, 0, width, width, 0};
    const int32_t ys[5] = {height, 0, 0, height, height};
    return placed({0, xs[which], ys[which], xs[which + 1], ys[which + 1], std::min(width, height), 0}, cell);
  }
  [[nodiscard]] TileSide placed(const TileSide& side, Cell cell) const {
    const int32_t x = grid.x + cell.column * grid.tile_width;
    const int32_t y = grid.y + cell.row * grid.tile_height;
    return {0, x + side.x0, y + side.y0, x + side.x1, y + side.y1, side.thickness, side.one_way};
  }

  // Calls `visit` with each side of a cell's tile, in the world, and its number. A block has none toward a block.
  template <class Visit>
  void for_each_side(Cell cell, Visit visit) const {
    const uint32_t tile = tile_at(cell);
    if (tile == 0) return;
    if (is_block(tile)) {
      const auto [column, row] = cell;
      const Cell around[4] = {{column - 1, row}, {column, row - 1}, {column + 1, row}, {column, row + 1}};
      for (uint32_t which = 0; which < 4; ++which) {
        const uint32_t neighbour = tile_at(around[which]);
        if (neighbour != tile && !is_block(neighbour)) visit(border_of(cell, which), which);
      }
      return;
    }
    uint32_t number = 0;
    for (const TileSide& side : sides_of(tile)) {
      if (side.x0 == side.x1 && side.y0 == side.y1) continue;
      TileSide in_world = placed(side, cell);
      if (Line::kind_of(side) == Line::Kind::kTwoSided && !Line::is_forward(side)) {
        std::swap(in_world.x0, in_world.x1);
        std::swap(in_world.y0, in_world.y1);
      }
      visit(in_world, number++);
    }
  }

  TileGrid grid;

 private:
  const uint32_t* cells_;
  std::span<const TileSide> sides_;
  uint32_t replaced_ = kNotFound;
  uint32_t replacement_ = 0;
};

}  // namespace carom::discs
