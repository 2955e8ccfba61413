#include "core/checksum.h"
#include "core/sort.h"
#include "discs/tiles/tiles.h"

namespace carom::discs {
namespace {

// Where the line is in the table, or else the vacant place for it.
template <class Lines>
uint32_t& place_of(const Line& line, const Lines& lines, Array<uint32_t>& table) {
  Checksum hash;
  hash.write(line.offset);
  hash.write(line.direction);
  for (uint32_t at = hash.value();; ++at) {
    uint32_t& place = table[at & (table.size() - 1)];
    if (place == kNotFound || lines[place].line == line) return place;
  }
}

}  // namespace

const Array<OutlineEdge>& OutlineTracer::trace(const TileView& tiles) {
  lines_.clear();
  line_table_.assign(64, kNotFound);
  pieces_.clear();
  const CellRange all = tiles.all();
  for (Cell cell = {0, 0}; cell.row <= all.last[1]; ++cell.row) {
    for (cell.column = 0; cell.column <= all.last[0]; ++cell.column) {
      tiles.for_each_side(cell, [&](const TileSide& side, uint32_t number) {
        MetLine& met = meet(Line::of(side), tiles.index_of(cell), number);
        pieces_.push({side, std::exchange(met.last_piece, pieces_.size())});
      });
    }
  }

  edges_.clear();
  for (const uint32_t one_way : {0U, 1U}) {
    for (const MetLine& met : lines_) {
      if (pieces_[met.last_piece].side.one_way != one_way) continue;
      ends_.clear();
      for (uint32_t piece = met.last_piece; piece != kNotFound; piece = pieces_[piece].previous) {
        add_ends(pieces_[piece].side);
      }
      join_ends({{.one_way = one_way}, met.first_cell, met.first_side}, edges_);
    }
  }
  return edges_;
}

OutlineTracer::MetLine& OutlineTracer::meet(const Line& line, uint32_t cell, uint32_t side) {
  if (2 * lines_.size() >= line_table_.size()) {
    line_table_.assign(4 * line_table_.size(), kNotFound);
    for (uint32_t i = 0; i < lines_.size(); ++i) place_of(lines_[i].line, lines_, line_table_) = i;
  }
  uint32_t& place = place_of(line, lines_, line_table_);
  if (place == kNotFound) {
    lines_.push({line, cell, side, kNotFound});
    place = lines_.size() - 1;
  }
  return lines_[place];
}

void OutlineTracer::add_ends(const TileSide& side) {
  const int16_t forward = Line::is_forward(side) ? 1 : 0;
  ends_.push({side.x0, side.y0, side.thickness, forward, static_cast<int16_t>(forward - 1)});
  ends_.push({side.x1, side.y1, side.thickness, static_cast<int16_t>(-forward), static_cast<int16_t>(1 - forward)});
}

// A sweep along one line: an edge runs for as long as only sides of one direction cover it.
void OutlineTracer::join_ends(OutlineEdge model, Array<OutlineEdge>& edges) {
  sort(ends_.begin(), ends_.end(), [](const End& a, const End& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  int32_t forward = 0;
  int32_t back = 0;
  int32_t direction = 0;
  int32_t thickness = INT32_MAX;
  const End* start = nullptr;
  for (const End* end = ends_.begin(); end != ends_.end(); ++end) {
    forward += end->forward;
    back += end->back;
    thickness = std::min(thickness, end->thickness);
    const int32_t next = (forward > 0 ? 1 : 0) - (back > 0 ? 1 : 0);
    if ((end + 1 != ends_.end() && end[1].x == end->x && end[1].y == end->y) || next == direction) continue;
    if (direction != 0) {
      const End& from = direction > 0 ? *start : *end;
      const End& to = direction > 0 ? *end : *start;
      model.side = {0, from.x, from.y, to.x, to.y, thickness, model.side.one_way};
      edges.push(model);
    }
    start = end;
    direction = next;
    thickness = INT32_MAX;
  }
}

void OutlineTracer::release() { *this = {}; }

}  // namespace carom::discs
