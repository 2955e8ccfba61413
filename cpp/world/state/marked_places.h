#pragma once

#include <cstdint>

#include "world/geometry.h"

namespace carom::world {

// Areas, remembered coarsely: a bit for each square, on a grid of 64 by 64 that wraps around.
class MarkedPlaces {
 public:
  explicit MarkedPlaces(int32_t square = 64 * kPixel) : shift_(__builtin_ctz(square)) {}

  void mark(const Rect& area) {
    for_each_row(area, [this](uint32_t row, uint64_t columns) { rows_[row] |= columns; });
  }
  // True for an area that meets a marked one, and for a few others.
  [[nodiscard]] bool may_meet(const Rect& area) const {
    uint64_t found = 0;
    for_each_row(area, [&](uint32_t row, uint64_t columns) { found |= rows_[row] & columns; });
    return found != 0;
  }

 private:
  static constexpr int32_t kSide = 64;

  template <class Visit>
  void for_each_row(const Rect& area, Visit visit) const {
    const Rect squares = to_rect(area.lanes() >> shift_);
    const uint64_t run = UINT64_MAX >> (kSide - 1 - min(squares.size(kX), kSide - 1));
    const uint64_t columns = run << (squares[kLeft] & (kSide - 1)) | run >> (-squares[kLeft] & (kSide - 1));
    for (int32_t row = 0; row <= min(squares.size(kY), kSide - 1); ++row)
      visit((squares[kUp] + row) & (kSide - 1), columns);
  }

  int shift_;
  uint64_t rows_[kSide] = {};
};

}  // namespace carom::world
