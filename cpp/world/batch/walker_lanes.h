#pragma once

#include <cstdint>

#include "world/batch/walker_axis.h"
#include "world/state/entity_rules.h"

namespace carom::world {

// Whether a bouncing entity that lies on its ground is too slow to leave it.
inline bool rests_without_bouncing(const World& world, uint32_t entity) {
  constexpr int32_t kLeastPull = 4 * kSpeedPerLength;
  const int32_t pull = abs(pull_on(world, entity, kY));
  return pull >= kLeastPull && abs(world.state.bodies[entity].velocity[kY]) <= pull &&
         world.traits_of(entity).bounce <= 1;
}

// Moves walkers four at a time among blocks and ledges, if they are no larger than a tile. All that such a walker can
// meet in a step lies in a square of 4 by 4 cells of the occupancy grid, which fits a lane: a byte a column and a bit a
// row.
class WalkerLanes {
 public:
  explicit WalkerLanes(World& world);

  // Keeps at the start of the list those that it could not move, and returns how many they are.
  uint32_t walk(uint32_t* entities, uint32_t count);

 private:
  static constexpr uint32_t kBatch = 64;

  struct Four {
    WalkerAxis::Lanes along[2];
    I32x4 unfit;     // Has the sign set where an entity does not qualify.
    I32x4 watched;   // Has the sign set where a new contact has consequences,
    I32x4 standing;  // and here too where such an entity is to stay on its ground.
    I32x4 blocks;
    I32x4 ledges;
    uint32_t corners[4];  // Of the squares.
  };

  [[nodiscard]] bool rests_quietly(uint32_t entity) const;
  // Each is a short loop of its own over the batch: given more at once, an engine runs out of registers, and a
  // processor cannot begin the next four before it is through with the last.
  void load_batch(const uint32_t* entities);
  void place_squares();
  void load_cells();
  void move_along(Axis axis);
  uint64_t finish_batch();
  void store_batch(const uint32_t* entities, uint64_t done);

  World& world_;
  uint32_t groups_ = 0;  // Those that the tiles of the grid block.
  WalkerAxis axes_[2];
  // Constants are kept here, since an engine builds a literal anew at each use.
  I32x4 inner_world_;
  I32x4 exceptions_;
  I32x4 two_;
  I32x4 low_bits_;
  I32x4 odd_cells_;
  I32x4 sides_[4];
  Four* end_ = fours_;
  Four fours_[kBatch / 4];
  // For each entity.
  I32x4 motions_[kBatch];  // Its shift and velocity.
  uint32_t remainders_[kBatch];
  uint32_t touching_[kBatch];
};

}  // namespace carom::world
