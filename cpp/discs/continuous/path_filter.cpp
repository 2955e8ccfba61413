#include "discs/continuous/path_filter.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/sort.h"

namespace carom::discs {
namespace {

constexpr uint32_t kEndOfChain = UINT32_MAX;
// So few are sorted faster than they are filtered.
constexpr uint32_t kFewPaths = 32;
constexpr uint32_t kSampledPaths = 16;
// Past this many looks for each path, the crowd is so dense that filtering would drop little.
constexpr uint32_t kLooksPerPath = 48;
// Keeps the number of a column or row within an int32.
constexpr double kFarthestCell = 1e9;
constexpr double kSmallestCell = 1e-100;

bool fits_in(const Bounds& bounds, double width) { return lane_bits(I64x2(bounds.high - bounds.low <= width)) == 3; }

struct Place {
  int32_t column;
  int32_t row;
};

Place place_at(Vec2 cells) {
  const Vec2 edge = {kFarthestCell, kFarthestCell};
  const Vec2 inside = lane_min(lane_max(cells, -edge), edge) + edge;
  return {static_cast<int32_t>(inside[0]), static_cast<int32_t>(inside[1])};
}

bool boxes_overlap(const Bounds& a, const Bounds& b) {
  return lane_bits(I64x2(lane_max(a.low, b.low) <= lane_min(a.high, b.high))) == 3;
}

// Whether they can touch, however their moves are cut short. A slow disc counts as having moved already.
bool comes_near(const DiscPath& path, const DiscPath& other, const Vec2* starts, const Vec2* ends) {
  const Vec2 start = starts[path.disc];
  const Vec2 move = ends[path.disc] - start;
  const Vec2 half = other.fast ? 0.5 * (ends[other.disc] - starts[other.disc]) : Vec2{};
  const Vec2 apart = ends[other.disc] - half - start;
  const double rounding = (manhattan_length(start) + manhattan_length(move)) * 1e-12 + 1e-30;
  const double reach = (double{path.radius} + other.radius + length(half)) * 1.001 + rounding;
  const Vec2 across = apart - move * std::clamp(dot(apart, move) / dot(move, move), 0.0, 1.0);
  return !(dot(across, across) > reach * reach);
}

}  // namespace

void PathFilter::reserve(uint32_t paths) { heads_.reserve(std::bit_ceil(paths)); }

void PathFilter::run(Array<DiscPath>& paths, const Vec2* starts, const Vec2* ends) {
  if (paths.size() <= kFewPaths) return;
  choose_cells(paths);
  if (!(cell_size_ > kSmallestCell && cell_size_ < kInfinity)) return;
  const double per_cell = 1 / cell_size_;
  for (uint32_t i = 0; i < paths.size(); ++i) {
    DiscPath& path = paths[i];
    path.wanted = !fits_in(path.bounds, cell_size_);
    if (path.wanted) continue;
    const Place place = place_at((0.5 * path.bounds.low + 0.5 * path.bounds.high) * per_cell);
    uint32_t& head = head_at(place.column, place.row);
    path.next = head;
    head = i;
  }
  uint64_t looks = 0;
  for (DiscPath& path : paths) {
    // A wide one is in no chain, so it looks for the fast ones itself.
    if (!path.fast && fits_in(path.bounds, cell_size_)) continue;
    looks += want_those_near(paths, path, starts, ends);
    if (looks > uint64_t{kLooksPerPath} * paths.size()) return;
  }
  uint32_t kept = 0;
  for (const DiscPath& path : paths) {
    if (path.wanted) paths[kept++] = path;
  }
  paths.resize_for_overwrite(kept);
}

void PathFilter::choose_cells(const Array<DiscPath>& paths) {
  double widths[kSampledPaths];
  for (uint32_t i = 0; i < kSampledPaths; ++i) {
    const Bounds& bounds = paths[i * (paths.size() / kSampledPaths)].bounds;
    widths[i] = std::max(bounds.high[0] - bounds.low[0], bounds.high[1] - bounds.low[1]);
  }
  insertion_sort(widths, widths + kSampledPaths);
  cell_size_ = 1.3 * widths[kSampledPaths * 3 / 4];
  heads_.resize_for_overwrite(std::bit_ceil(paths.size()));
  std::fill(heads_.begin(), heads_.end(), kEndOfChain);
  // Near the table's square root, and no divisor of its size, so that a tall scene uses all of it too.
  row_stride_ = (3U << (std::bit_width(heads_.size()) / 2)) / 4 | 1;
}

uint32_t PathFilter::want_those_near(Array<DiscPath>& paths, DiscPath& path, const Vec2* starts, const Vec2* ends) {
  const Bounds bounds = path.bounds;
  const auto look_at = [&](DiscPath& other) {
    if (!boxes_overlap(bounds, other.bounds) || &other == &path || (path.wanted && other.wanted)) return;
    if ((path.fast || other.fast) && comes_near(path, other, starts, ends)) path.wanted = other.wanted = true;
  };
  // A chained path reaches half a cell from its middle.
  const Vec2 low = path.bounds.low / cell_size_ - 0.51;
  const Vec2 high = path.bounds.high / cell_size_ + 0.51;
  if (!((high[0] - low[0] + 1) * (high[1] - low[1] + 1) < 0.25 * paths.size())) {
    for (DiscPath& other : paths) look_at(other);
    return paths.size();
  }
  uint32_t looks = 0;
  const Place first = place_at(low);
  const Place last = place_at(high);
  for (int32_t row = first.row; row <= last.row; ++row) {
    for (int32_t column = first.column; column <= last.column; ++column, ++looks) {
      for (uint32_t i = head_at(column, row); i != kEndOfChain; i = paths[i].next, ++looks) look_at(paths[i]);
    }
  }
  return looks;
}

}  // namespace carom::discs
