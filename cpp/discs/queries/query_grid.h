#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/array.h"
#include "discs/geometry/geometry.h"
#include "discs/state/state.h"

namespace carom::discs {

// Four discs, in floats.
struct DiscLanes {
  F32x4 x;
  F32x4 y;
  F32x4 radius;
};

// Finds discs for queries. The grid of a step fits the size of discs, and this one their spacing, since a query spans
// many radii. It is a uniform grid that wraps around, filled by a counting sort, so that the cells of a row are one
// run. Discs too large for it are in a tree, and the few that have moved since it was built are on a list.
//
// It is built only when queries have made that worth while. Until then, and for a huge area, all discs are candidates.
class QueryGrid {
 public:
  void note_all_moved() {
    if (searches_ != 0) was_in_demand_ = searches_ > kSearchesPerBuild;
    searches_ = 0;
    is_built_ = false;
  }
  // Or added, or resized. Returns whether it wants to hear of more.
  bool note_moved(uint32_t disc);

  // Before each query.
  void prepare(const State& state) {
    ++searches_;
    if (!is_built_) [[unlikely]] {
      consider_building(state);
    }
  }
  // Whether `find` can take this area, and would be quicker than a look at every disc.
  [[nodiscard]] bool is_worth_asking(Bounds area) const {
    const Vec2 lines = (lane_min(area.high, bounds_.high) - lane_max(area.low, bounds_.low)) * cells_per_px_ + 1;
    return is_built_ && is_modest(area) && (lines[1] <= 0 || lines[1] * (lines[0] + 8) < most_cells_);
  }
  // Narrows a range of fractions of a move to where it comes within `margin` of the discs in the cells.
  void clip(Vec2 from, Vec2 move, double margin, double& start, double& end) const;
  // About how far apart those are.
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] bool is_built() const { return is_built_; }

  // Each writes candidates, with tombstones, in no order, and returns their end. All three together write no disc
  // twice.
  uint32_t* candidates() { return candidates_.data(); }
  // Those of the cells that may reach into the area, and for which `test` gives a set lane.
  template <class Test>
  uint32_t* find(Bounds area, uint32_t* found, Test test) const;
  // Those that are in no cell.
  uint32_t* find_others(Bounds area, uint32_t* found) const {
    for (const uint32_t disc : moved_) *found++ = disc;
    return large_.size() == 0 ? found : large_.find(rounded_outward(area), found);
  }
  static uint32_t* find_without_grid(const State& state, Bounds area, uint32_t* found);

  // More than floats can be off by, for a disc that reaches into the area.
  [[nodiscard]] double rounding_in(Bounds area) const {
    return (manhattan_length(area.low) + manhattan_length(area.high) + largest_radius_) * 1e-6 + 1e-30;
  }

 private:
  // A build costs about as much as so many looks at every disc.
  static constexpr uint32_t kSearchesPerBuild = 3;
  // In `slots_`.
  static constexpr uint32_t kInTree = UINT32_MAX;
  static constexpr uint32_t kMoved = UINT32_MAX - 1;

  // Columns or rows, counted from far below zero. It never falls as a coordinate rises, whatever the rounding.
  static U32x4 lines_at(F32x4 places, F32x4 origin, F32x4 per_px) {
    constexpr float kFarthestLine = 1 << 21;
    const F32x4 lines = lane_min(lane_max((places - origin) * per_px, splat(-kFarthestLine)), splat(kFarthestLine));
    return lanes_as<U32x4>(lines + 0x1.8p23F);
  }

  void consider_building(const State& state);
  void plan(const State& state);
  void take_in_radii(const State& state, float limit);
  void set_cell_size(Vec2 size);
  void count_cells(const State& state);
  void fill_cells(const State& state);
  void set_aside_large(const State& state);

  bool is_built_ = false;
  bool was_in_demand_ = false;
  uint64_t searches_ = 0;
  uint32_t builds_ = 0;
  uint64_t shape_version_ = 0;

  // Both are powers of two.
  uint32_t columns_ = 0;
  uint32_t rows_ = 0;
  Vec2 origin_{};
  Vec2 cells_per_px_{};
  F32x4 float_origin_{};
  F32x4 float_per_px_{};
  double spacing_ = 0;
  double most_cells_ = 0;
  float largest_radius_ = 0;
  Bounds bounds_{};

  // By disc. The radius of a large one is NaN.
  Array<float> radii_;
  Array<uint32_t> cells_;
  Array<uint32_t> slots_;
  // By cell: its first slot. One more cell holds the large discs, and those that are lost to NaN.
  Array<uint32_t> starts_;
  // By slot: x, y, the radius, and the bits of the disc's index.
  Array<F32x4> entries_;

  Array<uint32_t> large_discs_;
  BoundsTree large_;
  Array<uint32_t> moved_;
  Array<uint32_t> candidates_;
};

template <class Test>
uint32_t* QueryGrid::find(Bounds area, uint32_t* found, Test test) const {
  const double reach = largest_radius_ + rounding_in(area);
  const F32x4 corners = to_floats(lane_max(area.low - reach, bounds_.low), lane_min(area.high + reach, bounds_.high));
  if (are_apart(corners, corners)) return found;
  const U32x4 lines = lines_at(corners, float_origin_, float_per_px_);
  const uint32_t rows = std::min(lines[3] - lines[1] + 1, rows_);
  const F32x4* const entries = entries_.data();
  // Twice if the columns run over the end of the table.
  for (uint32_t column = lines[0] & (columns_ - 1), left = std::min(lines[2] - lines[0] + 1, columns_); left != 0;
       column = 0) {
    const uint32_t width = std::min(left, columns_ - column);
    left -= width;
    for (uint32_t row = lines[1]; row != lines[1] + rows; ++row) {
      const uint32_t* const starts = &starts_[(row & (rows_ - 1)) * columns_ + column];
      const F32x4* four = entries + starts[0];
      int32_t count = static_cast<int32_t>(starts[width] - starts[0]);
      // Eight at a time, so that the loop seldom repeats: its end is a branch that is hard to guess.
      do {
        for (const int32_t first : {0, 4}) {
          const F32x4 front = __builtin_shufflevector(four[0], four[1], 0, 4, 1, 5);
          const F32x4 back = __builtin_shufflevector(four[2], four[3], 0, 4, 1, 5);
          const F32x4 front_rest = __builtin_shufflevector(four[0], four[1], 2, 6, 3, 7);
          const F32x4 back_rest = __builtin_shufflevector(four[2], four[3], 2, 6, 3, 7);
          const DiscLanes discs = {__builtin_shufflevector(front, back, 0, 1, 4, 5),
                                   __builtin_shufflevector(front, back, 2, 3, 6, 7),
                                   __builtin_shufflevector(front_rest, back_rest, 0, 1, 4, 5)};
          const uint32_t hits = lane_bits(I32x4(test(discs) & (I32x4{0, 1, 2, 3} + first < count)));
          store_chosen(found, lanes_as<U32x4>(__builtin_shufflevector(front_rest, back_rest, 2, 3, 6, 7)), hits);
          found += std::popcount(hits);
          four += 4;
        }
        count -= 8;
      } while (count > 0);
    }
  }
  return found;
}

}  // namespace carom::discs
