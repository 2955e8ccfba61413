#pragma once

#include <cmath>
#include <cstdint>

#include "core/array.h"
#include "discs/activity.h"
#include "discs/state.h"
#include "discs/wall_index.h"

namespace carom {

// More than floats can be off by, around this disc.
inline double rounding_at(Vec2 at, const Disc& disc) { return (manhattan_length(at) + std::fabs(disc.radius)) * 1e-6; }

// Bounces discs off planes, segments and vertexes.
//
// The rules do that in each disc's turn, after its contacts with later discs. Nothing reads a disc after its turn, so
// doing it for all discs afterwards gives the same bits.
class WallStage {
 public:
  // Takes in changed scenery or discs. This is the only call that allocates.
  void prepare(const DiscState& state);
  void run(DiscState& state, Activity& activity);

  // For a disc that is new, or whose radius or flags have changed.
  void forget(uint32_t disc);
  void forget_all();
  // Just before the world closes its own.
  void close_gaps(const Array<Disc>& discs);

  // Up to date after `prepare`.
  [[nodiscard]] const WallIndex& index() const { return index_; }

 private:
  static constexpr uint32_t kEndOfList = UINT32_MAX;

  // Four discs' pens. While a disc's centre stays in its pen, it can meet only the shapes on the pen's list, which is
  // mostly empty.
  struct Pens {
    float low_x[4];
    float low_y[4];
    float high_x[4];
    float high_y[4];
    // Where the list starts in `lists_`.
    uint32_t list[4];

    void copy(uint32_t lane, const Pens& from, uint32_t from_lane) {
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
    [[nodiscard]] bool holds(uint32_t lane, Vec2 at) const {
      return at[0] > low_x[lane] && at[0] < high_x[lane] && at[1] > low_y[lane] && at[1] < high_y[lane];
    }
  };

  struct SharedPen {
    // Its column and row, and the flags that it is for.
    uint32_t key[4];
    float half;
    // 0 if each disc had better build its own.
    uint32_t list;
  };

  uint32_t drop_clear_discs(const DiscState& state, uint32_t first, uint32_t bits);
  void collide(uint32_t index, Vec2& at, Disc& disc, Activity& activity);

  // wall_pens.cpp
  void take_in(const Scenery& scenery, uint32_t discs);
  bool build_pen(uint32_t index, Vec2 at, const Disc& disc);
  bool take_shared_pen(uint32_t index, Vec2 at, const Disc& disc);
  uint32_t list_near_square(Vec2 center, double half, Filter filter);
  uint32_t keep_list(uint32_t* last);
  void clear_pens();

  WallIndex index_;
  Array<Pens> pens_;
  // A table that wraps around, in which a new pen replaces an old one.
  Array<SharedPen> shared_pens_;
  uint32_t shared_stride_ = 0;
  // Indexes of shapes. Each list ascends and ends with kEndOfList; the first is empty.
  Array<uint32_t> lists_;
  uint32_t lists_used_ = 0;
  uint64_t walls_version_ = 0;
  uint32_t disc_count_ = kNotFound;
};

}  // namespace carom
