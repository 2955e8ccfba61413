#include <cmath>
#include <cstring>

#include "discs/tiles/tiles.h"

namespace carom::discs {
namespace {

// Each line of a tile is tested against each of its sides.
constexpr uint32_t kMostSidesToFollow = 512;
// A rank is a cell above one of its sides.
constexpr uint64_t kNoRank = UINT64_MAX;

// Leaves, along `axis`, only the cells that the line can touch within the range's extent along the other.
CellRange narrowed(CellRange range, uint32_t axis, const Line& line, const TileGrid& grid) {
  const uint32_t other = 1 - axis;
  if (line.direction[other] == 0) return range;
  const int64_t origin[2] = {grid.x, grid.y};
  const int64_t size[2] = {grid.tile_width, grid.tile_height};
  const auto crossing = [&](int32_t border) {
    const int64_t product = (origin[other] + border * size[other]) * line.direction[axis];
    return static_cast<double>(axis == 0 ? product + line.offset : product - line.offset) / line.direction[other];
  };
  const auto cell_at = [&](double place) {
    return std::floor((place - static_cast<double>(origin[axis])) / static_cast<double>(size[axis]));
  };
  const double a = crossing(range.first[other]);
  const double b = crossing(range.last[other] + 1);
  const double first = range.first[axis];
  const double last = range.last[axis];
  range.first[axis] = static_cast<int32_t>(std::clamp(cell_at(std::min(a, b) - 0.5), first, last + 1));
  range.last[axis] = static_cast<int32_t>(std::clamp(cell_at(std::max(a, b) + 0.5), first - 1, last));
  return range;
}

// Calls `visit` with each side on the line, and its rank, in the order of ranks, until that returns false.
template <class Visit>
void walk_line(const TileView& tiles, const Line& line, CellRange part, Visit visit) {
  if (part.first[0] > part.last[0] || part.first[1] > part.last[1]) return;
  part = narrowed(part, 1, line, tiles.grid);
  // The columns of an upright line are the same in every row.
  CellRange row = narrowed(part, 0, line, tiles.grid);
  bool goes_on = true;
  for (Cell cell = {0, part.first[1]}; cell.row <= part.last[1] && goes_on; ++cell.row) {
    if (line.direction[0] != 0)
      row = narrowed({{part.first[0], cell.row}, {part.last[0], cell.row}}, 0, line, tiles.grid);
    for (cell.column = row.first[0]; cell.column <= row.last[0] && goes_on; ++cell.column) {
      tiles.for_each_side(cell, [&](const TileSide& side, uint32_t number) {
        if (goes_on && line.holds(side)) goes_on = visit(side, uint64_t{tiles.index_of(cell)} << 32 | number);
      });
    }
  }
}

uint64_t first_rank(const TileView& tiles, const Line& line, CellRange part) {
  uint64_t first = kNoRank;
  walk_line(tiles, line, part, [&](const TileSide&, uint64_t rank) {
    first = rank;
    return false;
  });
  return first;
}

CellRange strips(const TileView& tiles, uint32_t axis, int32_t first, int32_t last) {
  CellRange range = tiles.all();
  range.first[axis] = std::max(first, 0);
  range.last[axis] = std::min(last, range.last[axis]);
  return range;
}

void set_rank(Array<OutlineEdge>& edges, uint64_t rank) {
  for (OutlineEdge& edge : edges) {
    edge.first_cell = static_cast<uint32_t>(rank >> 32);
    edge.first_side = static_cast<uint32_t>(rank);
  }
}

// Both are in order along one line.
void add_missing(const Array<OutlineEdge>& edges, const Array<OutlineEdge>& others, Array<OutlineEdge>& missing) {
  const OutlineEdge* other = others.begin();
  for (const OutlineEdge& edge : edges) {
    while (other != others.end() && other->start() < edge.start()) ++other;
    if (other == others.end() || std::memcmp(other, &edge, sizeof edge) != 0) missing.push(edge);
  }
}

}  // namespace

const OutlineChange& OutlineTracer::retrace(const TileView& before, Cell cell, uint32_t tile) {
  const TileView after = before.with(cell, tile);
  const CellRange around = {{cell.column - 1, cell.row - 1}, {cell.column + 1, cell.row + 1}};
  change_.removed.clear();
  change_.added.clear();
  change_.more_exposed_sides = static_cast<int32_t>(count_exposed_sides(after, around, UINT32_MAX) -
                                                    count_exposed_sides(before, around, UINT32_MAX));
  change_.is_whole = before.sides_of(before.tile_at(cell)).size() + before.sides_of(tile).size() > kMostSidesToFollow;
  if (change_.is_whole) {
    const uint32_t old_count = trace(before).size();
    change_.more_edges = static_cast<int32_t>(trace(after).size() - old_count);
    return change_;
  }

  lines_.clear();
  line_table_.assign(64, kNotFound);
  const auto note_line = [&](const TileSide& side, uint32_t) { meet(Line::of(side), 0, 0); };
  if (before.is_block(before.tile_at(cell)) != before.is_block(tile)) {
    for (uint32_t which = 0; which < 4; ++which) note_line(before.border_of(cell, which), which);
  }
  for (const TileView* tiles : {&before, &after}) {
    if (!tiles->is_block(tiles->tile_at(cell))) tiles->for_each_side(cell, note_line);
  }
  for (const MetLine& met : lines_) retrace_line(before, after, cell, met.line);
  change_.more_edges = static_cast<int32_t>(change_.added.size() - change_.removed.size());
  return change_;
}

// The line is cut into strips of cells. A strip with none of its sides ends every edge, so nothing changes beyond the
// nearest such strip either way, unless the line comes to be met first elsewhere.
void OutlineTracer::retrace_line(const TileView& before, const TileView& after, Cell cell, const Line& line) {
  const bool is_steep = int64_t{std::abs(line.direction[1])} * before.grid.tile_width >
                        int64_t{line.direction[0]} * before.grid.tile_height;
  const uint32_t axis = is_steep ? 1 : 0;
  const auto is_broken_at = [&](int32_t strip) {
    return first_rank(before, line, strips(before, axis, strip, strip)) == kNoRank;
  };
  int32_t first = (is_steep ? cell.row : cell.column) - 1;
  int32_t last = first + 2;
  while (!is_broken_at(first - 1)) --first;
  while (!is_broken_at(last + 1)) ++last;

  const CellRange part = strips(before, axis, first, last);
  const uint64_t elsewhere = std::min(first_rank(before, line, strips(before, axis, 0, first - 1)),
                                      first_rank(before, line, strips(before, axis, last + 1, INT32_MAX)));
  const uint64_t old_rank = std::min(elsewhere, trace_part(before, line, part, edges_));
  const uint64_t new_rank = std::min(elsewhere, trace_part(after, line, part, new_edges_));
  if (old_rank != new_rank && elsewhere != kNoRank) {
    trace_part(before, line, before.all(), edges_);
    trace_part(after, line, after.all(), new_edges_);
  }
  set_rank(edges_, old_rank);
  set_rank(new_edges_, new_rank);
  add_missing(edges_, new_edges_, change_.removed);
  add_missing(new_edges_, edges_, change_.added);
}

// Returns the first rank.
uint64_t OutlineTracer::trace_part(const TileView& tiles, const Line& line, CellRange part, Array<OutlineEdge>& edges) {
  uint64_t first = kNoRank;
  ends_.clear();
  walk_line(tiles, line, part, [&](const TileSide& side, uint64_t rank) {
    first = std::min(first, rank);
    add_ends(side);
    return true;
  });
  edges.clear();
  join_ends({{.one_way = line.kind >= Line::Kind::kOneWayBack ? 1U : 0U}, 0, 0}, edges);
  return first;
}

}  // namespace carom::discs
