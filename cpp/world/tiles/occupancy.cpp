#include "world/tiles/occupancy.h"

#include <cstring>

#include "core/memory.h"
#include "world/tiles/tiles.h"

namespace carom::world {
namespace {

constexpr int32_t kRim = 3;
constexpr int32_t kLargestCell = 4096 * kPixel;
// It covers all the layers unless they lie so far apart that it would have more cells than this, or than so many for
// each of theirs. Then it covers the largest.
constexpr int64_t kSpareCells = 1 << 20;
constexpr int64_t kCellsPerTile = 4;
// So that a large area costs no more than looking at the layers would.
constexpr uint32_t kLongestLook = 256;
constexpr uint32_t kEachByte = 0x01010101;
constexpr uint32_t kUnknownCells = kAllCells | kSurfaceCell | kForeignCell;

Rect common_part(const Rect& a, const Rect& b) {
  return to_rect(__builtin_shufflevector(lane_max(a.lanes(), b.lanes()), lane_min(a.lanes(), b.lanes()), 0, 1, 6, 7));
}

}  // namespace

bool Occupancy::lay_out(const TileMap& tiles, const Layer& model, const Rect& area) {
  for (Axis axis = 0; axis < 2; ++axis) {
    const int32_t size = tile_size[axis] = model.tile_size[axis];
    if (size > kLargestCell) return false;
    bounds[axis] = model.origin[axis] - ((model.origin[axis] - area[axis]) / size + kRim) * size;
    count[axis] = (area[axis + 2] - bounds[axis]) / size + kRim;
    bounds[axis + 2] = bounds[axis] + count[axis] * size;
    shift_[axis] = 63 - __builtin_clz(size);
    reciprocal_[axis] = (uint64_t{1} << shift_[axis]) / size + 1;
  }
  const int64_t most = kSpareCells + kCellsPerTile * tiles.cells.size();
  int64_t painted = 0;
  for (const Rect& layer : tiles.bounds) {
    const Rect part = common_part(layer, bounds);
    if (overlaps(layer, bounds)) painted += int64_t{part.size(kX) / tile_size[kX]} * (part.size(kY) / tile_size[kY]);
    if (painted > 2 * most) return false;
  }
  const int64_t cells = int64_t{count[kX]} * count[kY];
  return cells <= most && (cells <= kinds.capacity() || can_allocate(2 * cells + RawArray::kPadding));
}

void Occupancy::refresh(const TileMap& tiles) {
  if (is_current_) return;
  const Layer* largest = nullptr;
  for (const Layer& layer : tiles.layers) {
    const auto rank = [](const Layer& each) {
      return each.count[kX] * each.count[kY] * 2 + (each.group == kTilesGroup);
    };
    if (largest == nullptr || rank(layer) > rank(*largest)) largest = &layer;
  }
  covers_all_ = largest == nullptr || lay_out(tiles, *largest, tiles.hull_of_layers);
  const bool fits =
      largest != nullptr && (covers_all_ || lay_out(tiles, *largest, tiles.bounds[largest - tiles.layers.data()]));
  if (!fits) {
    bounds = {};
    count[kX] = count[kY] = 0;
  }
  group = fits ? bit(largest->group) : 0;
  foreign_groups = tiles.groups_in_use & ~group;
  kinds.assign(count[kX] * count[kY], kEmptyCell);
  for (uint32_t layer = 0; fits && layer < tiles.layers.size(); ++layer) paint(tiles, layer, bounds);
  is_current_ = true;
}

void Occupancy::repaint(const TileMap& tiles, const Rect& area) {
  is_current_ = is_current_ && contains(bounds, area);
  if (!is_current_) return;
  foreign_groups = tiles.groups_in_use & ~group;
  Rect whole_cells{};
  for (Side side = 0; side < 4; ++side) {
    const Axis axis = axis_of(side);
    const auto line = static_cast<int32_t>(side < kRight ? cell(axis, area[side]) : cell(axis, area[side] - 1) + 1);
    whole_cells[side] = bounds[axis] + line * tile_size[axis];
  }
  for (int32_t y = whole_cells[kUp]; y < whole_cells[kDown]; y += tile_size[kY]) {
    std::memset(&kinds[cell(kY, y) * count[kX] + cell(kX, area[kLeft])], 0, whole_cells.size(kX) / tile_size[kX]);
  }
  tiles.index.for_each(tiles.bounds, whole_cells, [&](uint32_t layer) { paint(tiles, layer, whole_cells); });
}

void Occupancy::paint(const TileMap& tiles, uint32_t index, const Rect& area) {
  const Layer& layer = tiles.layers[index];
  Rect range;
  if (!cells_under(layer, area, range)) return;
  bool aligned = true;
  for (Axis axis = 0; axis < 2; ++axis)
    aligned &= layer.tile_size[axis] == tile_size[axis] && (layer.origin[axis] - bounds[axis]) % tile_size[axis] == 0;
  for (int32_t row = range[kUp]; row <= range[kDown]; ++row) {
    for (int32_t column = range[kLeft]; column <= range[kRight]; ++column) {
      uint32_t kind = tiles.kinds[layer.first_cell + row * layer.count[kX] + column];
      if (kind == kEmptyCell) continue;
      if (!aligned && (kind & kSolidCells) != 0) kind = (kind & kSurfaceCell) | kShapedCell;
      if (bit(layer.group) != group) kind = kForeignCell;
      const int32_t x = layer.origin[kX] + column * layer.tile_size[kX];
      const int32_t y = layer.origin[kY] + row * layer.tile_size[kY];
      const Rect part = common_part({{x, y, x + layer.tile_size[kX], y + layer.tile_size[kY]}}, area);
      for (uint32_t down = cell(kY, part[kUp]); down <= cell(kY, part[kDown] - 1); ++down) {
        for (uint32_t across = cell(kX, part[kLeft]); across <= cell(kX, part[kRight] - 1); ++across)
          kinds[down * count[kX] + across] |= kind;
      }
    }
  }
}

uint32_t Occupancy::kinds_outside(const Rect& area, uint32_t groups) const {
  if (!is_current_ || (!covers_all_ && !contains(bounds, area))) return kUnknownCells;
  const Rect part = common_part(area, bounds);
  if (part[kLeft] >= part[kRight] || part[kUp] >= part[kDown]) return kEmptyCell;
  const uint32_t first = cell(kX, part[kLeft]);
  const uint32_t columns = cell(kX, part[kRight] - 1) - first + 1;
  const uint32_t top = cell(kY, part[kUp]);
  const uint32_t rows = cell(kY, part[kDown] - 1) - top + 1;
  if (columns * rows > kLongestLook) return kUnknownCells;
  uint32_t found = 0;
  for (uint32_t row = top; row < top + rows; ++row) {
    for (uint32_t column = first; column < first + columns; ++column) found |= kinds[row * count[kX] + column];
  }
  return found & kinds_for(groups);
}

Clearance Occupancy::clearance(const Rect& box, uint32_t groups, uint32_t floors) const {
  const auto both = load<int64_t>(tile_size);
  const I32x4 tile = lanes_as<I32x4>(I64x2{both, both});
  const Clearance unknown{splat(kFar), splat(-1), false};
  if (!is_current_ || !contains(grown(bounds, -tile), box)) return unknown;
  const uint32_t left = cell(kX, box[kLeft]);
  const uint32_t top = cell(kY, box[kUp]);
  const uint32_t right = cell(kX, box[kRight] - 1) + 1;
  const uint32_t bottom = cell(kY, box[kDown] - 1) + 1;
  if (right - left > kWordCells - 2 || bottom - top > kMostRows) return unknown;
  // Each word begins a cell to the left of the box.
  const uint8_t* const corner = kinds.data() + top * count[kX] + left - 1;
  const uint32_t last = 8 * (right - left);
  const uint64_t beside = merge_rows(corner, bottom - top - 1);
  const auto inner = [last](uint64_t word) {
    word = word >> 8 << (64 - last);
    return static_cast<int32_t>(word | word >> 32);
  };
  const I32x4 relevant = splat(static_cast<int32_t>(kinds_for(groups) * kEachByte));
  const I32x4 next = relevant & I32x4{static_cast<uint8_t>(beside), inner(load<uint64_t>(corner - count[kX])),
                                      static_cast<uint8_t>(beside >> 8 >> last),
                                      inner(load<uint64_t>(corner + (bottom - top) * count[kX]))};
  const int32_t within = inner(beside) & relevant[0];
  constexpr auto kOdd = static_cast<int32_t>((kShapedCell | kForeignCell) * kEachByte);
  constexpr auto kBlocks = static_cast<int32_t>(kBlockCell * kEachByte);
  const I32x4 lines = lanes_as<I32x4>(U32x4{left, top, right, bottom}) * tile +
                      __builtin_shufflevector(bounds.lanes(), bounds.lanes(), 0, 1, 0, 1);
  const I32x4 gaps = lane_abs(lines - box.lanes());
  const I32x4 stopping{kBlocks, kBlocks, kBlocks, static_cast<int32_t>(floors * kEachByte)};
  return {select((next & stopping) == 0, splat(kFar), gaps),
          (gaps + (tile & ((next & kOdd) == 0)) - 1) | -static_cast<int32_t>((within & kOdd) != 0),
          (within & kBlocks) != 0};
}

}  // namespace carom::world
