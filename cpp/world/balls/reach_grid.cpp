#include "world/balls/reach_grid.h"

#include <cstring>

namespace carom::world::balls {

// Tests one disc against runs of the sorted arrays, four at a time.
class ReachGrid::Scan {
 public:
  inline Scan(ReachGrid& grid, uint32_t own, uint32_t count)
      : grid_(grid),
        x_(splat(grid.xs_[own])),
        y_(splat(grid.ys_[own])),
        radius_(splat(grid.radii_[own])),
        disc_(splat(grid.discs_[own])),
        count_(count),
        most_(count + kMostPairs) {}

  // From the sorted place `from` to the end of the cell `last`, round the end of the table if need be.
  inline void run(const Level& level, uint32_t from, uint32_t first, uint32_t last) {
    uint32_t to = grid_.starts_[level.first_cell + last + 1];
    if (last < first) [[unlikely]] {
      test(level.first, to);
      to = level.first + level.count;
    }
    test(from, to);
  }
  inline void row(const Level& level, uint32_t row, uint32_t left, uint32_t right) {
    const uint32_t first = level.cell(row, left);
    run(level, grid_.starts_[level.first_cell + first], first, level.cell(row, right));
  }
  [[nodiscard]] uint32_t count() const { return count_; }

 private:
  inline void test(uint32_t from, uint32_t to) {
    do {
      const F32x4 dx = to_floats(load<I32x4>(grid_.xs_.data() + from) - x_);
      const F32x4 dy = to_floats(load<I32x4>(grid_.ys_.data() + from) - y_);
      const F32x4 sum = load<F32x4>(grid_.radii_.data() + from) + radius_;
      const uint32_t bits = lane_bits(I32x4(dx * dx + dy * dy <= sum * sum)) & (bit(min(to - from, 4U)) - 1);
      store(grid_.finders_.data() + count_, disc_);
      store_chosen(grid_.found_.data() + count_, load<U32x4>(grid_.discs_.data() + from), bits);
      count_ += __builtin_popcount(bits);
      from += 4;
    } while (from < to && count_ < most_);
  }

  ReachGrid& grid_;
  I32x4 x_;
  I32x4 y_;
  F32x4 radius_;
  U32x4 disc_;
  uint32_t count_;
  uint32_t most_;
};

// Leaves each disc's level in cells_.
void ReachGrid::plan_levels(const Array<Reach>& reaches) {
  float sum = 0;
  for (const Reach& reach : reaches) sum += reach.radius;
  const float limit = 2 * sum / static_cast<float>(max(reaches.size(), 1U));
  std::memset(levels_, 0, sizeof levels_);
  for (uint32_t i = 0; i < reaches.size(); ++i) {
    uint32_t level = 0;
    for (float most = limit; reaches[i].radius > most && level + 1 < kLevels; most *= 4) ++level;
    ++levels_[level].count;
    levels_[level].largest = max(levels_[level].largest, static_cast<int32_t>(reaches[i].radius) + 2);
    cells_[i] = level;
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
  for (uint32_t i = 0; i < count; ++i) {
    const Level& level = levels_[cells_[i]];
    ++starts[cells_[i] = level.first_cell + level.cell(level.row(reaches[i].y), level.column(reaches[i].x))];
  }
  U32x4 total{};
  for (uint32_t cell = 0; cell < starts_.size() - 1; cell += 4) {
    auto sums = load<U32x4>(starts + cell);
    sums += __builtin_shufflevector(sums, U32x4{}, 4, 0, 1, 2);
    sums += __builtin_shufflevector(sums, U32x4{}, 4, 4, 0, 1) + total;
    store(starts + cell, sums);
    total = __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
  }
  starts_.back() = count;
  for (uint32_t i = count; i-- > 0;) {
    const uint32_t place = --starts[cells_[i]];
    xs_[place] = reaches[i].x;
    ys_[place] = reaches[i].y;
    radii_[place] = reaches[i].radius;
    discs_[place] = i;
  }
  if (count == 0) return;
  // Lanes past the end are masked, but must not overflow.
  store(xs_.end(), I32x4{});
  store(ys_.end(), I32x4{});
  store(radii_.end(), F32x4{});
}

void ReachGrid::find_pairs(Array<Pair>& pairs) {
  uint32_t count = 0;
  for (const Level* level = levels_; level != levels_ + kLevels; ++level) {
    const Level own = *level;
    const uint32_t end = own.first + own.count;
    for (uint32_t place = own.first; place < end; ++place) {
      // Each run may overshoot by a vector.
      finders_.reserve(count + kMostPairs + 32 * kLevels);
      found_.reserve(count + kMostPairs + 32 * kLevels);
      const int32_t x = xs_[place];
      const int32_t y = ys_[place];
      const auto radius = static_cast<int32_t>(radii_[place]);
      Scan scan(*this, place, count);
      // On its own level it looks only ahead, as the others look at it.
      const uint32_t row = own.row(y);
      const uint32_t right = own.column(x + radius + own.largest);
      scan.run(own, place + 1, own.cell(row, own.column(x)), own.cell(row, right));
      scan.row(own, row + 1, own.column(x - radius - own.largest), right);
      for (const Level* upper = level + 1; end < discs_.size() && upper != levels_ + kLevels; ++upper) {
        if (upper->count == 0) continue;
        const int32_t range = radius + upper->largest;
        for (uint32_t other = upper->row(y - range); other <= upper->row(y + range); ++other)
          scan.row(*upper, other, upper->column(x - range), upper->column(x + range));
      }
      count = scan.count();
      finders_.resize_for_overwrite(count);
      found_.resize_for_overwrite(count);
    }
  }
  sort_pairs(count, pairs);
}

// Two counting sorts. The order of the cells must not reach a result, or a ball far away would change it.
void ReachGrid::sort_pairs(uint32_t count, Array<Pair>& pairs) {
  pairs.resize_for_overwrite(count);
  half_sorted_.resize_for_overwrite(count);
  places_.assign(discs_.size(), {});
  Pair* const places = places_.data();
  uint32_t* const lows = finders_.data();
  uint32_t* const highs = found_.data();
  for (uint32_t i = 0; i < count; i += 4) {
    const auto finders = load<U32x4>(lows + i);
    store(lows + i, lane_min(finders, load<U32x4>(highs + i)));
    store(highs + i, lane_max(finders, load<U32x4>(highs + i)));
  }
  for (uint32_t i = 0; i < count; ++i) {
    ++places[lows[i]].a;
    ++places[highs[i]].b;
  }
  Pair total{};
  for (Pair& place : places_) {
    const Pair own = place;
    place = total;
    total = {total.a + own.a, total.b + own.b};
  }
  Pair* const half_sorted = half_sorted_.data();
  Pair* const sorted = pairs.data();
  for (uint32_t i = 0; i < count; ++i) half_sorted[places[highs[i]].b++] = {lows[i], highs[i]};
  for (uint32_t i = 0; i < count; ++i) sorted[places[half_sorted[i].a].a++] = half_sorted[i];
}

void ReachGrid::search(const Rect& area, Array<uint32_t>& found, float scale) const {
  const auto test = [&](uint32_t place, bool in_row) {
    const Rect centre{{xs_[place], ys_[place], xs_[place], ys_[place]}};
    if (in_row && meets(grown(centre, static_cast<int32_t>(radii_[place] * scale) + 1), area))
      found.push(discs_[place]);
  };
  for (const Level& level : levels_) {
    if (level.count == 0) continue;
    const Rect wide = grown(area, static_cast<int32_t>(static_cast<float>(level.largest) * scale));
    const uint32_t left = level.column(wide[kLeft]);
    const uint32_t right = level.column(wide[kRight]);
    const uint32_t top = level.row(wide[kUp]);
    const uint32_t bottom = level.row(wide[kDown]);
    if (right - left >= level.mask || bottom - top >= level.count / 4) {
      for (uint32_t place = level.first; place < level.first + level.count; ++place) test(place, true);
      continue;
    }
    for (uint32_t row = top; row <= bottom; ++row) {
      uint32_t place = starts_[level.first_cell + level.cell(row, left)];
      const uint32_t end = starts_[level.first_cell + level.cell(row, right) + 1];
      if (level.cell(row, right) < level.cell(row, left)) {
        for (; place < level.first + level.count; ++place) test(place, level.row(ys_[place]) == row);
        place = level.first;
      }
      for (; place < end; ++place) test(place, level.row(ys_[place]) == row);
    }
  }
}

}  // namespace carom::world::balls
