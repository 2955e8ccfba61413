#pragma once

#include <cstdint>

#include "world/batch/walker_axis.h"
#include "world/world.h"

namespace carom::world {

// walk() for four entities at once, if they are no larger than a tile and have the default traits. All that such an
// entity can meet in a step lies in a square of 4 by 4 cells, which fits a lane: a byte a column and a bit a row.
class WalkerLanes {
 public:
  static constexpr uint32_t kBatch = 64;

  // On the largest layer, for the groups that nothing else blocks.
  explicit WalkerLanes(World& world);

  [[nodiscard]] bool is_of_use() const { return groups_ != 0; }

  // Returns a bit for each of the entities from `first` on whose step is done. `count` is a multiple of four.
  uint64_t walk(uint32_t first, uint32_t count);

 private:
  struct Four {
    WalkerAxis::Lanes along[2];
    I32x4 unfit;  // Has the sign set where an entity does not qualify.
    I32x4 stirred;
    I32x4 blocks;
    uint32_t corners[4];  // Of the squares.
    uint32_t first;       // Counted from the start of the batch.
  };

  // Each is a short loop of its own over the batch: given more at once, an engine runs out of registers, and a
  // processor cannot begin the next four before it is through with the last.
  void load_batch(uint32_t first, uint32_t count);
  void load_cells();
  void move_along(Axis axis);
  // Returns those that are done, and in `still` those of them that fall asleep.
  uint64_t finish_batch(uint64_t& still);
  void store_batch(uint32_t first, uint64_t done);

  World& world_;
  uint32_t groups_ = 0;
  uint32_t first_cell_ = 0;
  uint32_t columns_ = 0;
  uint32_t last_corner_ = 0;  // The last that the fourth row of a square may begin from.
  WalkerAxis axes_[2];
  // Constants are kept here, since an engine builds a literal anew at each use.
  I32x4 plain_;
  I32x4 plain_mask_;
  I32x4 widest_detour_;
  I32x4 inner_world_;
  I32x4 block_cells_;
  I32x4 odd_cells_;
  I32x4 sides_[4];
  F64x2 pixel_;
  Four* end_ = fours_;
  Four fours_[kBatch / 4];
  // For each entity.
  I32x4 motions_[kBatch];  // Its shift and velocity.
  uint32_t carries_[kBatch];
  uint32_t touching_[kBatch];
};

}  // namespace carom::world
