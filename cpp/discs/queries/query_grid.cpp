#include "discs/queries/query_grid.h"

#include <cmath>
#include <limits>

#include "core/sort.h"

namespace carom::discs {
namespace {

// So few are quicker to look at than to sort.
constexpr uint32_t kMostWithoutCells = 24;
// The grid is planned from a sample. A poor one costs time, but changes no result.
constexpr uint32_t kPlanningSample = 32;
// So many at either end of the sample are taken for outliers.
constexpr uint32_t kOutliers = 2;
constexpr uint32_t kBuildsPerPlan = 32;
// The height of a cell, in spacings. A row costs more than a longer run in it.
constexpr double kRowHeight = 1.5;
// Cells are made smaller while the mean disc shares its own with more than this.
constexpr double kMostCellMates = 8;
constexpr uint32_t kMostShrinks = 4;
constexpr float kNoRadius = std::numeric_limits<float>::quiet_NaN();

}  // namespace

bool QueryGrid::note_moved(uint32_t disc) {
  if (!is_built_ || (disc < slots_.size() && slots_[disc] == kMoved)) return is_built_;
  if (moved_.size() == moved_.capacity() ||
      (disc >= slots_.size() && disc >= std::min(slots_.capacity(), candidates_.capacity()))) {
    note_all_moved();
    return false;
  }
  if (disc >= slots_.size()) {
    slots_.resize(disc + 1, kMoved);
  } else if (const uint32_t slot = std::exchange(slots_[disc], kMoved); slot == kInTree) {
    large_.remove(disc);
  } else {
    entries_[slot][2] = kNoRadius;
  }
  moved_.push_reserved(disc);
  return true;
}

uint32_t* QueryGrid::find_without_grid(const State& state, Bounds area, uint32_t* found) {
  const double rounding = (manhattan_length(area.low) + manhattan_length(area.high)) * 1e-9;
  const Vec2* at = state.positions.data();
  const Disc* disc = state.discs.data();
  for (uint32_t i = 0, count = state.discs.size(); i < count; ++i, ++at, ++disc) {
    const double reach = std::fabs(disc->radius) * 1.001 + rounding;
    *found = i;
    found += lane_bits(I64x2(lane_max(area.low - *at, *at - area.high) > reach)) == 0 ? 1 : 0;
  }
  return found;
}

void QueryGrid::clip(Vec2 from, Vec2 move, double margin, double& start, double& end) const {
  const double reach = (margin + largest_radius_) * 1.001;
  const Vec2 low = (bounds_.low - reach - from) / move;
  const Vec2 high = (bounds_.high + reach - from) / move;
  for (const uint32_t axis : {0, 1}) {
    if (move[axis] == 0) continue;
    start = std::max(start, std::min(low[axis], high[axis]));
    end = std::min(end, std::max(low[axis], high[axis]));
  }
}

void QueryGrid::consider_building(const State& state) {
  const uint32_t count = state.discs.size();
  const uint32_t most_moved = 16 + count / 64;
  candidates_.reserve(count + most_moved);
  if (count <= kMostWithoutCells || (searches_ <= kSearchesPerBuild && !was_in_demand_)) return;

  slots_.reserve(count + most_moved);
  slots_.resize_for_overwrite(count);
  cells_.resize_for_overwrite(count);
  // `find` reads two groups of four from the end of a run.
  entries_.resize_for_overwrite(count + 8);
  moved_.clear();
  moved_.reserve(most_moved);
  if (builds_++ % kBuildsPerPlan == 0 || shape_version_ != state.shape_version) {
    plan(state);
  } else {
    count_cells(state);
  }
  fill_cells(state);
  set_aside_large(state);
  is_built_ = true;
}

// Leaves the cells counted.
void QueryGrid::plan(const State& state) {
  shape_version_ = 0;
  const uint32_t count = state.discs.size();
  double samples[3][kPlanningSample];
  for (uint32_t i = 0; i < kPlanningSample; ++i) {
    const uint32_t disc = uint64_t{(i + 1) * 0x9e3779b9U} * count >> 32;
    const Bounds bounds = bounds_of_move(state.positions[disc], state.positions[disc], state.discs[disc].radius);
    for (const uint32_t axis : {0, 1}) samples[axis][i] = is_modest(bounds) ? state.positions[disc][axis] : 0;
    samples[2][i] = is_modest(bounds) ? std::fabs(state.discs[disc].radius) : 0;
  }
  for (double* sample : samples) insertion_sort(sample, sample + kPlanningSample);
  constexpr uint32_t kLast = kPlanningSample - 1 - kOutliers;
  const Vec2 low = {samples[0][kOutliers], samples[1][kOutliers]};
  const Vec2 high = {samples[0][kLast], samples[1][kLast]};
  const double usual_radius = samples[2][kLast] + 1e-6;
  const Vec2 extent = (high - low) * 1.35 + manhattan_length(high - low) / count + usual_radius;
  origin_ = 0.5 * (low + high - extent);

  const uint32_t cells = std::bit_ceil(count);
  const double spacing = std::sqrt(extent[0] * extent[1] / count);
  const double rows = extent[1] / std::max(kRowHeight * spacing, 2 * usual_radius);
  rows_ = std::bit_floor(static_cast<uint32_t>(std::clamp(1.4 * rows, 1.0, 1.0 * cells)));
  columns_ = cells / rows_;
  most_cells_ = 2.0 * count;
  starts_.resize_for_overwrite(cells + 4);

  Vec2 size = extent / Vec2{1.0 * columns_, 1.0 * rows_};
  for (uint32_t shrinks = 0;; ++shrinks) {
    set_cell_size(size);
    take_in_radii(state, static_cast<float>(std::max(1.5 * usual_radius, 0.5 * spacing_)));
    count_cells(state);
    double mates = 0;
    for (uint32_t cell = 0; cell < cells; ++cell) mates += 1.0 * starts_[cell] * starts_[cell] / count;
    if (mates <= kMostCellMates || spacing_ <= usual_radius || shrinks == kMostShrinks) break;
    size *= std::max(std::sqrt(2 / mates), 0.9 * usual_radius / spacing_);
  }
  shape_version_ = state.shape_version;
}

void QueryGrid::set_cell_size(Vec2 size) {
  spacing_ = std::sqrt(size[0] * size[1]);
  cells_per_px_ = 1 / size;
  float_origin_ = to_floats(origin_, origin_);
  float_per_px_ = to_floats(cells_per_px_, cells_per_px_);
}

void QueryGrid::take_in_radii(const State& state, float limit) {
  radii_.resize_for_overwrite(state.discs.size());
  large_discs_.clear();
  float largest = 0;
  for (uint32_t disc = 0; disc < radii_.size(); ++disc) {
    const double radius = std::fabs(state.discs[disc].radius);
    if (radius <= limit) {
      largest = std::max(largest, radii_[disc] = static_cast<float>(radius));
    } else {
      radii_[disc] = kNoRadius;
      large_discs_.push(disc);
    }
  }
  largest_radius_ = largest;
  // They must not widen the bounds.
  store(radii_.end(), splat(kNoRadius));
}

// Leaves in `slots_` each disc's rank in its cell.
void QueryGrid::count_cells(const State& state) {
  const F32x4 origins[2] = {splat(float_origin_[0]), splat(float_origin_[1])};
  const F32x4 rates[2] = {splat(float_per_px_[0]), splat(float_per_px_[1])};
  const uint32_t columns = columns_;
  const uint32_t rows = rows_;
  const uint32_t row_shift = std::countr_zero(columns);
  F32x4 low[2] = {splat(kFloatInfinity), splat(kFloatInfinity)};
  F32x4 high[2] = {-low[0], -low[1]};
  const Vec2* at = state.positions.data();
  const float* radii = radii_.data();
  for (uint32_t *cells = cells_.data(), *const end = cells_.end(); cells < end; cells += 4, at += 4, radii += 4) {
    const F32x4 front = to_floats(at[0], at[1]);
    const F32x4 back = to_floats(at[2], at[3]);
    // NaN for a large disc.
    const F32x4 nothing = load<F32x4>(radii) * 0;
    const F32x4 x = __builtin_shufflevector(front, back, 0, 2, 4, 6) + nothing;
    const F32x4 y = __builtin_shufflevector(front, back, 1, 3, 5, 7) + nothing;
    low[0] = lane_min(low[0], x);
    low[1] = lane_min(low[1], y);
    high[0] = lane_max(high[0], x);
    high[1] = lane_max(high[1], y);
    const U32x4 cell = (lines_at(x, origins[0], rates[0]) & (columns - 1)) |
                       (lines_at(y, origins[1], rates[1]) & (rows - 1)) << row_shift;
    store(cells, select(lane_abs(x) + lane_abs(y) >= 0, cell, splat(columns * rows)));
  }
  bounds_ = {splat(kInfinity), splat(-kInfinity)};
  for (uint32_t lane = 0; lane < 4; ++lane) {
    bounds_ = {lane_min(bounds_.low, Vec2{low[0][lane], low[1][lane]}),
               lane_max(bounds_.high, Vec2{high[0][lane], high[1][lane]})};
  }

  uint32_t* const starts = starts_.data();
  std::memset(starts, 0, starts_.size() * sizeof(uint32_t));
  uint32_t* rank = slots_.data();
  for (const uint32_t cell : cells_) *rank++ = starts[cell]++;
}

void QueryGrid::fill_cells(const State& state) {
  uint32_t* const starts = starts_.data();
  exclusive_prefix_sums(starts, starts_.end());
  F32x4* const entries = entries_.data();
  const Vec2* const positions = state.positions.data();
  const uint32_t* const cells = cells_.data();
  const float* const radii = radii_.data();
  uint32_t* const slots = slots_.data();
  for (uint32_t disc = 0, count = cells_.size(); disc < count; ++disc) {
    auto entry = lanes_as<U32x4>(to_floats(positions[disc], Vec2{}));
    entry[2] = load<uint32_t>(radii + disc);
    entry[3] = disc;
    store(entries + (slots[disc] += starts[cells[disc]]), entry);
  }
}

void QueryGrid::set_aside_large(const State& state) {
  large_.clear();
  for (const uint32_t disc : large_discs_) {
    const Bounds bounds =
        bounds_of_move(state.positions[disc], state.positions[disc], std::fabs(state.discs[disc].radius));
    slots_[disc] = is_modest(bounds) ? kInTree : kMoved;
    if (is_modest(bounds)) {
      large_.stage(disc, rounded_outward(bounds));
    } else {
      moved_.push(disc);
    }
  }
  large_.pack();
}

}  // namespace carom::discs
