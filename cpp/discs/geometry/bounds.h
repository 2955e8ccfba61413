#pragma once

#include <limits>

#include "discs/state/state.h"

namespace carom::discs {

struct Bounds {
  Vec2 low;
  Vec2 high;
};

inline Bounds bounds_of_move(Vec2 from, Vec2 to, double radius) {
  return {lane_min(from, to) - radius, lane_max(from, to) + radius};
}

// Whether floats can hold it, with room to square and add. NaN is not.
inline bool is_modest(Bounds bounds) { return manhattan_length(bounds.low) + manhattan_length(bounds.high) < 1e15; }

// Bounds in floats: low x and y, then high x and y.
using FloatBox = F32x4;

constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();
constexpr FloatBox kEmptyBox = {kFloatInfinity, kFloatInfinity, -kFloatInfinity, -kFloatInfinity};

inline FloatBox rounded_outward(Bounds bounds) {
  constexpr double kRounding = 1e-6;
  return to_floats(bounds.low - lane_abs(bounds.low) * kRounding - kRounding,
                   bounds.high + lane_abs(bounds.high) * kRounding + kRounding);
}

inline FloatBox united(FloatBox a, FloatBox b) { return select(I32x4{-1, -1, 0, 0}, lane_min(a, b), lane_max(a, b)); }

// With NaN it says no.
inline bool are_apart(FloatBox a, FloatBox b) {
  return any_lane(__builtin_shufflevector(a, b, 0, 1, 4, 5) > __builtin_shufflevector(a, b, 6, 7, 2, 3));
}

}  // namespace carom::discs
