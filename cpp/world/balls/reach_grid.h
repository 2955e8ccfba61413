#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/attributes.h"
#include "world/geometry.h"

namespace carom::world::balls {

// A disc that holds all that a ball may cover in this step.
struct Reach {
  int32_t x;
  int32_t y;
  float radius;
};

// The grid's sums stay within an int32 for a reach up to this, or for a ball's.
constexpr double kLargestReach = 1 << 27;

struct Pair {
  uint32_t a;
  uint32_t b;
};

// The broad phase among the balls that are awake. It is built anew each step, by a counting sort into hashed cells
// that lie side by side along a row, so that one run of memory holds a row's candidates. Discs far larger than the
// mean get coarser levels of their own.
class ReachGrid {
 public:
  // A disc stops looking once it has found so many on one level, which bounds the work where hundreds are put on one
  // spot.
  static constexpr uint32_t kMostPairs = 48;

  void build(const Array<Reach>& reaches);
  // The discs that overlap, with a < b, in order of a and then b.
  void find_pairs(Array<Pair>& pairs);
  // Appends the discs whose bounds would meet the area at `scale` times their size, in no set order.
  void search(const Rect& area, Array<uint32_t>& found, float scale = 1) const;

 private:
  static constexpr uint32_t kLevels = 6;
  struct Level {
    uint32_t first;  // Of its discs, in the sorted arrays.
    uint32_t count;
    uint32_t first_cell;
    uint32_t mask;
    uint32_t stride;
    uint32_t per_unit;  // Rows a unit, times 2^32. Columns are half as wide.
    int32_t largest;

    [[nodiscard]] uint32_t column(int32_t x) const { return uint64_t{unsigned_of(x)} * per_unit >> 31; }
    [[nodiscard]] uint32_t row(int32_t y) const { return uint64_t{unsigned_of(y)} * per_unit >> 32; }
    [[nodiscard]] uint32_t cell(uint32_t row, uint32_t column) const { return (row * stride + column) & mask; }
    // Visits the sorted places from `from`, which is in the cell `cell`, to the end of so many more cells. That makes
    // two runs where they go round the table.
    template <class Visit>
    CAROM_INLINE void for_each_run(const uint32_t* starts, uint32_t from, uint32_t cell, uint32_t more,
                                   Visit visit) const {
      for (uint32_t last = cell + more;; last &= mask, from = first) {
        visit(from, starts[first_cell + min(last, mask) + 1]);
        if (last <= mask) [[likely]]
          return;
      }
    }
    static uint32_t unsigned_of(int32_t coordinate) { return static_cast<uint32_t>(coordinate) ^ 0x80000000; }
  };
  class Scan;

  void plan_levels(const Array<Reach>& reaches);
  // Each appends the pairs of the discs at these sorted places, and returns the new count.
  uint32_t pair_within(Level level, uint32_t from, uint32_t to, uint32_t count);
  uint32_t pair_with(Level upper, uint32_t from, uint32_t to, uint32_t count);
  void sort_pairs(uint32_t count, Array<Pair>& pairs);

  Level levels_[kLevels] = {};
  Array<uint32_t> starts_;  // Of each cell, in the sorted arrays.
  Array<uint32_t> cells_;   // Of each disc.
  Array<int32_t> xs_;
  Array<int32_t> ys_;
  Array<float> radii_;
  Array<uint32_t> discs_;
  Array<uint32_t> finders_;
  Array<uint32_t> found_;
  Array<Pair> half_sorted_;
  Array<uint32_t> places_;
};

}  // namespace carom::world::balls
