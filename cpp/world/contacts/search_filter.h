#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/broadphase.h"
#include "world/contacts/scratch.h"

namespace carom::world {

// Spares most searches where many small things look for few: a grid of bits, wrapped around, with a bit set wherever a
// search could begin and still meet a fat AABB.
class SearchFilter {
 public:
  // `searches` gives the groups that each group searches. The filter lives in `bits`.
  SearchFilter(const BroadPhase& broadphase, const Array<SweptBox>& swept, const GroupSet* searches,
               Array<uint64_t>& bits);

  [[nodiscard]] bool may_meet(const Rect& area) const {
    if (max(area.size(kX), area.size(kY)) > largest_) return true;
    const uint32_t column = area[kLeft] >> shift_;
    return (bits_[word_of(column, area[kUp] >> shift_)] >> column % 64 & 1) != 0;
  }

 private:
  static constexpr uint32_t kSide = 256;

  static uint32_t word_of(uint32_t column, uint32_t row) { return (row % kSide * kSide + column % kSide) / 64; }

  const uint64_t* bits_ = nullptr;
  int32_t largest_ = -1;  // Of the areas that it knows about.
  uint32_t shift_ = 0;
};

}  // namespace carom::world
