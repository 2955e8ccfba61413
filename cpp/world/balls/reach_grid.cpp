#include "world/balls/reach_grid.h"

#include <cstring>
#include <initializer_list>

#include "core/attributes.h"
#include "world/balls/quads.h"

namespace carom::world::balls {

// Tests a disc against runs of the sorted arrays, four at a time. It calls nothing, so its values stay in registers.
class ReachGrid::Scan {
 public:
  CAROM_INLINE Scan(ReachGrid& grid, uint32_t count)
      : starts_(grid.starts_.data()),
        xs_(grid.xs_.data()),
        ys_(grid.ys_.data()),
        radii_(grid.radii_.data()),
        discs_(grid.discs_.data()),
        finders_(grid.finders_.data()),
        found_(grid.found_.data()),
        count_(count) {}

  CAROM_INLINE void take(uint32_t place) {
    x_ = splat(xs_[place]);
    y_ = splat(ys_[place]);
    radius_ = splat(radii_[place]);
    disc_ = splat(discs_[place]);
    most_ = count_ + kMostPairs;
  }
  CAROM_INLINE void run(const Level& level, uint32_t from, uint32_t first, uint32_t more) {
    level.for_each_run(starts_, from, first, more, [this](uint32_t begin, uint32_t end) { test(begin, end); });
  }
  CAROM_INLINE void row(const Level& level, uint32_t first, uint32_t more) {
    run(level, starts_[level.first_cell + first], first, more);
  }
  [[nodiscard]] uint32_t count() const { return count_; }

 private:
  CAROM_INLINE void test(uint32_t from, uint32_t to) {
    do {
      const F32x4 dx = to_floats(load<I32x4>(xs_ + from) - x_);
      const F32x4 dy = to_floats(load<I32x4>(ys_ + from) - y_);
      const F32x4 sum = load<F32x4>(radii_ + from) + radius_;
      const uint32_t bits = lane_bits(I32x4(dx * dx + dy * dy <= sum * sum)) & (bit(min(to - from, 4U)) - 1);
      store(finders_ + count_, disc_);
      store_chosen(found_ + count_, load<U32x4>(discs_ + from), bits);
      count_ += __builtin_popcount(bits);
      from += 4;
    } while (from < to && count_ < most_);
  }

  const uint32_t* starts_;
  const int32_t* xs_;
  const int32_t* ys_;
  const float* radii_;
  const uint32_t* discs_;
  uint32_t* finders_;
  uint32_t* found_;
  uint32_t count_;
  uint32_t most_ = 0;
  I32x4 x_{};
  I32x4 y_{};
  F32x4 radius_{};
  U32x4 disc_{};
};

// Leaves each disc's level in cells_.
void ReachGrid::plan_levels(const Array<Reach>& reaches) {
  float sum = 0;
  for (const Reach& reach : reaches) sum += reach.radius;
  const float limit = 2 * sum / static_cast<float>(max(reaches.size(), 1U));
  std::memset(levels_, 0, sizeof levels_);
  uint32_t* own_level = cells_.data();
  for (const Reach& reach : reaches) {
    uint32_t level = 0;
    for (float most = limit; reach.radius > most && level + 1 < kLevels; most *= 4) ++level;
    ++levels_[level].count;
    if (reach.radius + 1 >= static_cast<float>(levels_[level].largest)) [[unlikely]]
      levels_[level].largest = max(levels_[level].largest, static_cast<int32_t>(reach.radius) + 2);
    *own_level++ = level;
  }
  uint32_t discs = 0;
  uint32_t cells = 0;
  for (Level& level : levels_) {
    if (level.count == 0) continue;
    const uint32_t size = 2U << (31 - __builtin_clz(max(3 * level.count, 32U)));
    level.first = discs;
    level.first_cell = cells;
    level.mask = size - 1;
    // The golden ratio spreads any number of rows evenly over the table.
    level.stride = uint64_t{size} * 0x9e3779b9 >> 32 | 1;
    level.per_unit = INT32_MAX / level.largest;
    discs += level.count;
    cells += size;
  }
  starts_.resize_for_overwrite(cells + 1);
}

void ReachGrid::build(const Array<Reach>& reaches) {
  const uint32_t count = reaches.size();
  cells_.resize_for_overwrite(count);
  xs_.resize_for_overwrite(count);
  ys_.resize_for_overwrite(count);
  radii_.resize_for_overwrite(count);
  discs_.resize_for_overwrite(count);
  plan_levels(reaches);
  uint32_t* const starts = starts_.data();
  std::memset(starts, 0, starts_.size() * sizeof(uint32_t));
  const Reach* const all = reaches.data();
  uint32_t* const cells = cells_.data();
  for (uint32_t i = 0; i < count; ++i) {
    const Level& level = levels_[cells[i]];
    cells[i] = level.first_cell + level.cell(level.row(all[i].y), level.column(all[i].x));
    ++starts[cells[i] + 1];
  }
  exclusive_prefix_sums(starts + 1, starts_.end());
  int32_t* const xs = xs_.data();
  int32_t* const ys = ys_.data();
  float* const radii = radii_.data();
  uint32_t* const discs = discs_.data();
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t place = starts[cells[i] + 1]++;
    xs[place] = all[i].x;
    ys[place] = all[i].y;
    radii[place] = all[i].radius;
    discs[place] = i;
  }
  if (count == 0) return;
  // Lanes past the end are masked, but must not overflow.
  store(xs_.end(), I32x4{});
  store(ys_.end(), I32x4{});
  store(radii_.end(), F32x4{});
}

// On its own level a disc looks only ahead, as the others look at it. It reaches no farther than two columns.
uint32_t ReachGrid::pair_within(Level level, uint32_t from, uint32_t to, uint32_t count) {
  const uint32_t* const cells = cells_.data();
  const uint32_t* const discs = discs_.data();
  Scan scan(*this, count);
  for (uint32_t place = from; place < to; ++place) {
    const uint32_t cell = cells[discs[place]] - level.first_cell;
    scan.take(place);
    scan.run(level, place + 1, cell, 2);
    scan.row(level, (cell + level.stride - 2) & level.mask, 4);
  }
  return scan.count();
}

uint32_t ReachGrid::pair_with(Level upper, uint32_t from, uint32_t to, uint32_t count) {
  Scan scan(*this, count);
  for (uint32_t place = from; place < to; ++place) {
    const int32_t range = static_cast<int32_t>(radii_[place]) + upper.largest;
    const uint32_t left = upper.column(xs_[place] - range);
    const uint32_t more = upper.column(xs_[place] + range) - left;
    scan.take(place);
    for (uint32_t row = upper.row(ys_[place] - range), last = upper.row(ys_[place] + range); row <= last; ++row)
      scan.row(upper, upper.cell(row, left), more);
  }
  return scan.count();
}

void ReachGrid::find_pairs(Array<Pair>& pairs) {
  constexpr uint32_t kAtOnce = 32;
  uint32_t count = 0;
  for (const Level& level : levels_) {
    for (uint32_t from = 0, to = 0; level.count != 0 && from < level.first + level.count; from = to) {
      const bool is_below = from < level.first;
      to = min(from + kAtOnce, level.first + (is_below ? 0 : level.count));
      // Each run may overshoot by a vector.
      for (Array<uint32_t>* const list : {&finders_, &found_}) {
        list->resize_for_overwrite(count);
        list->reserve(max(count, pairs.capacity()) + kAtOnce * (kMostPairs + 32));
      }
      count = is_below ? pair_with(level, from, to, count) : pair_within(level, from, to, count);
    }
  }
  sort_pairs(count, pairs);
}

// Two counting sorts. The order of the cells must not reach a result, or a ball far away would change it.
void ReachGrid::sort_pairs(uint32_t count, Array<Pair>& pairs) {
  // A packed crowd has up to three pairs a disc. With room for those early on, no list grows as a pile settles.
  pairs.reserve(min(2 * count, 3 * discs_.size()));
  half_sorted_.reserve(pairs.capacity());
  pairs.resize_for_overwrite(count);
  half_sorted_.resize_for_overwrite(count);
  const uint32_t size = (discs_.size() + 3) & ~3U;
  places_.assign(2 * size, 0);
  uint32_t* const by_high = places_.data();
  uint32_t* const by_low = by_high + size;
  const uint32_t* const finders = finders_.data();
  const uint32_t* const found = found_.data();
  Pair* const sorted = pairs.data();
  for (uint32_t i = 0; i < count; i += 4) {
    const auto lows = lanes_as<F32x4>(lane_min(load<U32x4>(finders + i), load<U32x4>(found + i)));
    const auto highs = lanes_as<F32x4>(lane_max(load<U32x4>(finders + i), load<U32x4>(found + i)));
    store(sorted + i, low_zip(lows, highs));
    store(sorted + i + 2, high_zip(lows, highs));
  }
  for (const Pair pair : pairs) {
    ++by_low[pair.a];
    ++by_high[pair.b];
  }
  exclusive_prefix_sums(by_high, places_.end());
  Pair* const half_sorted = half_sorted_.data();
  for (const Pair& pair : pairs) half_sorted[by_high[pair.b]++] = pair;
  for (const Pair& pair : half_sorted_) sorted[by_low[pair.a]++ - count] = pair;
}

void ReachGrid::search(const Rect& area, Array<uint32_t>& found, float scale) const {
  const Rect wanted = area;
  for (const Level& level : levels_) {
    if (level.count == 0) continue;
    const Rect wide = grown(wanted, static_cast<int32_t>(static_cast<float>(level.largest) * scale));
    const uint32_t left = level.column(wide[kLeft]);
    const uint32_t more = level.column(wide[kRight]) - left;
    const uint32_t bottom = level.row(wide[kDown]);
    uint32_t row = level.row(wide[kUp]);
    const bool whole = more >= level.mask || bottom - row >= level.count / 8;
    for (row = whole ? bottom : row; row <= bottom; ++row) {
      const uint32_t first = whole ? 0 : level.cell(row, left);
      level.for_each_run(starts_.data(), starts_[level.first_cell + first], first, whole ? level.mask : more,
                         [&](uint32_t from, uint32_t to) {
                           for (; from < to; from += 4) {
                             const I32x4 extents = to_integers(load<F32x4>(radii_.data() + from) * scale) + 1;
                             const auto xs = load<I32x4>(xs_.data() + from);
                             const auto ys = load<I32x4>(ys_.data() + from);
                             const I32x4 misses = (wanted[kLeft] > xs + extents) | (xs - extents > wanted[kRight]) |
                                                  (wanted[kUp] > ys + extents) | (ys - extents > wanted[kDown]);
                             for (uint32_t bits = lane_bits(misses) ^ 15; bits != 0; bits &= bits - 1) {
                               const uint32_t place = from + __builtin_ctz(bits);
                               // Rows share the table, so one may come up under another.
                               if (place < to && (whole || level.row(ys_[place]) == row)) found.push(discs_[place]);
                             }
                           }
                         });
    }
  }
}

}  // namespace carom::world::balls
