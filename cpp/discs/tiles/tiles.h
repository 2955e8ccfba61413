#pragma once

// Turns a map of tiles into its outline. Sides that face each other cancel, and those that continue each other are
// joined, so that a disc meets no seam. Lengths are whole units.

#include <cstdint>

#include "carom/status.h"
#include "core/array.h"
#include "discs/state/state.h"
#include "discs/tiles/tile_view.h"

namespace carom::discs {

struct OutlineEdge {
  // In the world; its `tile` is 0.
  TileSide side;
  // Edges are in the order in which their lines are first met, going through the cells row by row. This is that cell,
  // and which of its sides.
  uint32_t first_cell;
  uint32_t first_side;

  // Where it is on its line.
  [[nodiscard]] int32_t start() const {
    return side.x0 != side.x1 ? std::min(side.x0, side.x1) : std::min(side.y0, side.y1);
  }
  [[nodiscard]] TileEdge in_px(uint32_t wall) const {
    return {Vec2{1.0 * side.x0, 1.0 * side.y0} / kUnitsPerPx, Vec2{1.0 * side.x1, 1.0 * side.y1} / kUnitsPerPx,
            side.thickness / (2.0 * kUnitsPerPx), wall, side.one_way};
  }
};

// What setting one tile does to an outline.
struct OutlineChange {
  Array<OutlineEdge> removed;
  Array<OutlineEdge> added;
  // The tile has so many sides that the lists are left empty: trace the whole map instead.
  bool is_whole = false;
  int32_t more_edges = 0;
  int32_t more_exposed_sides = 0;
};

// Each result is valid until the next call.
class OutlineTracer {
 public:
  const Array<OutlineEdge>& trace(const TileView& tiles);
  // Follows only the lines that the cell lies on, and those only as far as they run unbroken.
  const OutlineChange& retrace(const TileView& before, Cell cell, uint32_t tile);
  // Tracing a large map takes much memory, which a step has no use for.
  void release();

 private:
  // Where the count of sides along a line changes. `forward` and `back` tell the two directions apart.
  struct End {
    int32_t x;
    int32_t y;
    int32_t thickness;
    int16_t forward;
    int16_t back;
  };
  struct MetLine {
    Line line;
    uint32_t first_cell;
    uint32_t first_side;
    uint32_t last_piece;
  };
  struct Piece {
    TileSide side;
    // The one before it on its line.
    uint32_t previous;
  };

  MetLine& meet(const Line& line, uint32_t cell, uint32_t side);
  void add_ends(const TileSide& side);
  void join_ends(OutlineEdge model, Array<OutlineEdge>& edges);
  void retrace_line(const TileView& before, const TileView& after, Cell cell, const Line& line);
  uint64_t trace_part(const TileView& tiles, const Line& line, CellRange part, Array<OutlineEdge>& edges);

  Array<MetLine> lines_;
  // An open hash table of indexes into `lines_`.
  Array<uint32_t> line_table_;
  Array<Piece> pieces_;
  Array<End> ends_;
  Array<OutlineEdge> edges_;
  Array<OutlineEdge> new_edges_;
  OutlineChange change_;
};

// Null if it is sound.
const char* fault_of(const TileGrid& grid, std::span<const TileSide> sides);
// Stops counting soon after `most`.
uint32_t count_exposed_sides(const TileView& tiles, CellRange range, uint32_t most);
// A map's `cell_sum` is the sum of this over its cells, and of what its sides come to.
uint32_t hash_cell(uint32_t cell, uint32_t tile);
Status check_outlines(uint32_t edges, uint32_t exposed_sides);
// Fills in a map's counts and sum, and adds them to the totals, unless that would pass a limit.
Status take_stock(StaticGeometry& geometry, TileMap& map, OutlineTracer& tracer);
// The grid that a wall of the kind kTiles shows, and the reverse. That of a forged wall may be unsound.
TileGrid grid_of(const Wall& wall);
Wall wall_for(const TileGrid& grid);

}  // namespace carom::discs
