#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"

namespace carom::world {

// Two hitboxes, in no order.
struct Pair {
  uint32_t slot[2];
};

// Appends to `near` the pairs whose rectangles are no more than `margin` apart, which holds x, y, x and y.
void keep_near(const Array<Pair>& pairs, const Rect* rects, I32x4 margin, Array<Pair>& near);

}  // namespace carom::world
