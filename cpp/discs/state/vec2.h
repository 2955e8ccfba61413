#pragma once

#include <cmath>

#include "carom/disc_types.h"
#include "core/lanes.h"

namespace carom::discs {

// x and y in the two lanes of one register.
using Vec2 = F64x2;

inline Vec2 to_vec2(Point point) { return Vec2{point.x, point.y}; }
inline Point to_point(Vec2 vector) { return {vector[0], vector[1]}; }

inline double dot(Vec2 a, Vec2 b) {
  const Vec2 products = a * b;
  return products[0] + products[1];
}

inline double cross(Vec2 a, Vec2 b) { return a[0] * b[1] - a[1] * b[0]; }

inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline double manhattan_length(Vec2 a) {
  const Vec2 sizes = lane_abs(a);
  return sizes[0] + sizes[1];
}

// A disc that is lost to NaN meets no other.
inline bool is_lost(Vec2 at) { return std::isunordered(at[0], at[1]); }

// Nonzero where the bits differ. Unlike `!=`, it tells 0 from -0, and finds a NaN equal to itself.
inline I32x4 changed_bits(Vec2 before, Vec2 after) { return lanes_as<I32x4>(before) ^ lanes_as<I32x4>(after); }

}  // namespace carom::discs
