#pragma once

#include <algorithm>
#include <cstdint>

#include "core/array.h"
#include "discs/geometry/geometry.h"

namespace carom::discs {

// When a wall last appeared in each square of a coarse grid that wraps around. What was worked out about the walls of
// an area before that is out of date. In doubt it says that an area has changed.
class ChangedAreas {
 public:
  // Counts the changes.
  [[nodiscard]] uint64_t now() const { return now_; }

  void mark(FloatBox box) {
    if (times_.empty()) times_.resize(kSide * kSide);
    box = select(box == box, box, -kEmptyBox);  // NOLINT(misc-redundant-expression): false for NaN.
    recent_ = united(recent_, box);
    ++now_;
    any_square(box, [&](uint32_t square) { return (times_[square] = now_) == 0; });
  }

  [[nodiscard]] bool has_changed(FloatBox box, uint64_t since) const {
    return since != now_ && any_square(box, [&](uint32_t square) { return times_[square] > since; });
  }

  // Around all that was marked since the last call.
  FloatBox take_recent() { return std::exchange(recent_, kEmptyBox); }

 private:
  static constexpr uint32_t kSide = 64;
  static constexpr float kSquarePx = 48;
  static constexpr float kFarthestSquare = 1e9F;

  template <class Test>
  static bool any_square(FloatBox box, Test test) {
    const F32x4 places = select(box == box, box, -kEmptyBox) / kSquarePx;  // NOLINT(misc-redundant-expression)
    const I32x4 ends = to_integers(lane_min(lane_max(places, splat(-kFarthestSquare)), splat(kFarthestSquare)));
    const uint32_t columns = std::min<uint32_t>(ends[2] - ends[0] + 1, kSide);
    const uint32_t rows = std::min<uint32_t>(ends[3] - ends[1] + 1, kSide);
    for (uint32_t row = 0; row < rows; ++row) {
      for (uint32_t column = 0; column < columns; ++column) {
        if (test((ends[1] + row) % kSide * kSide + (ends[0] + column) % kSide)) return true;
      }
    }
    return false;
  }

  Array<uint64_t> times_;
  uint64_t now_ = 0;
  FloatBox recent_ = kEmptyBox;
};

}  // namespace carom::discs
