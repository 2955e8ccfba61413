#pragma once

#include <cmath>
#include <limits>

#include "core/lanes.h"

namespace carom {

// x and y in the two lanes of one register.
using Vec2 = F64x2;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline double dot(Vec2 a, Vec2 b) {
  const Vec2 products = a * b;
  return products[0] + products[1];
}

inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline double manhattan_length(Vec2 a) {
  const Vec2 sizes = lane_abs(a);
  return sizes[0] + sizes[1];
}

// A disc that is lost to NaN meets no other.
inline bool is_lost(Vec2 at) { return std::isunordered(at[0], at[1]); }

// Nonzero where the bits differ. Unlike `!=`, it tells 0 from -0, and finds a NaN equal to itself.
inline I32x4 changed_bits(Vec2 before, Vec2 after) { return lanes_as<I32x4>(before) ^ lanes_as<I32x4>(after); }

}  // namespace carom
