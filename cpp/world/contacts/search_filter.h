#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/broadphase.h"

namespace carom::world {

// All that a hitbox has passed over in this step.
struct SweptBox {
  Rect area;
  uint32_t hitbox;
  uint32_t group;  // As the broad phase has it.
};

// Spares most searches where many small things look for few: a grid of bits, wrapped around, with a bit set wherever a
// search could begin and still meet something.
class SearchFilter {
 public:
  // The indexes of the swept boxes that have to search. `searches` gives the groups that each group searches, which
  // together are `searched`, and `moved` has the groups of the swept boxes.
  const Array<uint32_t>& pick(BroadPhase& broadphase, const Array<SweptBox>& swept, const GroupSet* searches,
                              GroupSet searched, GroupSet moved);

 private:
  static constexpr uint32_t kSide = 256;

  static uint32_t word_of(uint32_t column, uint32_t row) { return (row % kSide * kSide + column % kSide) / 64; }
  bool fill(BroadPhase& broadphase, const Array<SweptBox>& swept, GroupSet searched, GroupSet moved, int32_t largest);
  bool mark(const Rect& area);

  Array<uint32_t> picked_;
  Array<uint64_t> bits_;
  int32_t largest_ = 0;  // Of the areas that the bits hold for.
  uint32_t shift_ = 0;
  GroupSet still_ = 0;  // The groups whose fat AABBs they were made from, if they were.
};

}  // namespace carom::world
