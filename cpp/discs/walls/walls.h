#pragma once

#include <cmath>
#include <cstdint>

#include "core/array.h"
#include "discs/state/state.h"
#include "discs/walls/wall_index.h"

namespace carom::discs {

// More than floats can be off by, around this disc.
inline double rounding_at(Vec2 at, const Disc& disc) { return (manhattan_length(at) + std::fabs(disc.radius)) * 1e-6; }

// Bounces discs off planes, segments and vertexes.
//
// The rules do that in each disc's turn, after its contacts with later discs. Nothing reads a disc after its turn, so
// doing it for all discs afterwards gives the same bits.
class WallStage {
 public:
  // Takes in changed walls or discs, and wakes those that a new wall may touch. This is the only call that allocates.
  void prepare(const State& state, Activity& activity) {
    index_.update(state.geometry);
    if (disc_count_ != state.discs.size() || seen_generation_ != index_.generation() ||
        seen_changes_ != index_.changes().now()) [[unlikely]] {
      take_in(state, activity);
    }
  }
  void run(State& state, Activity& activity);
  void validate() const;

  // For a disc that is new, or whose radius or flags have changed.
  void forget(uint32_t disc);
  void forget_all();
  // Just before the world compacts its own.
  void compact(const Array<Disc>& discs);

  WallIndex& index() { return index_; }

 private:
  static constexpr uint32_t kEndOfList = UINT32_MAX;

  // Four discs' safe regions. While a disc's centre stays in its region, it can meet only the shapes on the region's
  // list, which is mostly empty. A list may also hold slots that have since been given to shapes out of its reach.
  struct SafeRegions {
    float low_x[4];
    float low_y[4];
    float high_x[4];
    float high_y[4];
    // Where the list starts in `lists_`.
    uint32_t list[4];

    void copy(uint32_t lane, const SafeRegions& from, uint32_t from_lane) {
      low_x[lane] = from.low_x[from_lane];
      low_y[lane] = from.low_y[from_lane];
      high_x[lane] = from.high_x[from_lane];
      high_y[lane] = from.high_y[from_lane];
      list[lane] = from.list[from_lane];
    }
    // `sides` are the high x and y, then the low ones negated.
    void set(uint32_t lane, F32x4 sides, uint32_t new_list) {
      high_x[lane] = sides[0];
      high_y[lane] = sides[1];
      low_x[lane] = -sides[2];
      low_y[lane] = -sides[3];
      list[lane] = new_list;
    }
    [[nodiscard]] FloatBox box(uint32_t lane) const {
      const FloatBox sides = {low_x[lane], low_y[lane], high_x[lane], high_y[lane]};
      return low_x[lane] < high_x[lane] ? sides : kEmptyBox;
    }
    [[nodiscard]] bool holds(uint32_t lane, Vec2 at) const {
      return at[0] > low_x[lane] && at[0] < high_x[lane] && at[1] > low_y[lane] && at[1] < high_y[lane];
    }
  };

  struct SharedRegion {
    // Its column and row, and the flags that it is for.
    uint32_t key[4];
    float half;
    // 0 if each disc had better build its own.
    uint32_t list;
    // When it was made, by the count of ChangedAreas.
    uint64_t time;
  };

  uint32_t drop_clear_discs(const State& state, uint32_t first, uint32_t bits);
  void collide(uint32_t index, State& state, Activity& activity);

  // safe_regions.cpp
  void take_in(const State& state, Activity& activity);
  void forget_near_changes(const State& state, Activity& activity);
  bool build_region(uint32_t index, Vec2 at, const Disc& disc);
  bool take_shared_region(uint32_t index, Vec2 at, const Disc& disc);
  uint32_t list_near_square(Vec2 center, double half, Filter filter);
  uint32_t keep_list(uint32_t* last);
  void clear_regions();

  WallIndex index_;
  Array<SafeRegions> regions_;
  // A table that wraps around, in which a new region replaces an old one.
  Array<SharedRegion> shared_regions_;
  uint32_t shared_stride_ = 0;
  // Slots of shapes. Each list is in their order, and ends with kEndOfList; the first is empty.
  Array<uint32_t> lists_;
  uint32_t lists_used_ = 0;
  uint64_t seen_generation_ = 0;
  uint64_t seen_changes_ = 0;
  uint32_t disc_count_ = kNotFound;
};

}  // namespace carom::discs
