#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/attributes.h"
#include "discs/state.h"

namespace carom {

// A disc in floats, made larger by more than any rounding: discs whose circles are apart do not meet.
// Its radius is NaN if it can meet no disc.
struct Circle {
  float x;
  float y;
  float radius;
};

// Four circles, or one in every lane.
struct CircleLanes {
  F32x4 x;
  F32x4 y;
  F32x4 radius;

  static CircleLanes all(Circle circle) { return {splat(circle.x), splat(circle.y), splat(circle.radius)}; }

  [[nodiscard]] CAROM_INLINE I32x4 overlap(const CircleLanes& others) const {
    const F32x4 dx = others.x - x;
    const F32x4 dy = others.y - y;
    const F32x4 reach = others.radius + radius;
    return dx * dx + dy * dy <= reach * reach;
  }
};

// Circles by column. Four more may be loaded past the end, and overlap nothing.
struct CircleList {
  Array<float> x;
  Array<float> y;
  Array<float> radius;

  void resize(uint32_t count);

  void set(uint32_t index, Circle circle) {
    x[index] = circle.x;
    y[index] = circle.y;
    radius[index] = circle.radius;
  }
};

// Turns discs into circles.
class CircleMaker {
 public:
  // Takes in the discs' radii and flags.
  void prepare(const Array<Disc>& discs);

  [[nodiscard]] CAROM_INLINE Circle circle(uint32_t disc, Vec2 at) const {
    const F32x4 center = clamped(to_floats(at, at));
    const F32x4 sizes = lane_abs(center);
    return {center[0], center[1], radii_[disc] + (sizes[0] + sizes[1]) * kRounding};
  }
  // `radii` is at the same disc as `at`.
  static CAROM_INLINE CircleLanes four_circles(const Vec2* at, const float* radii) {
    const F32x4 front = to_floats(at[0], at[1]);
    const F32x4 back = to_floats(at[2], at[3]);
    const F32x4 x = clamped(__builtin_shufflevector(front, back, 0, 2, 4, 6));
    const F32x4 y = clamped(__builtin_shufflevector(front, back, 1, 3, 5, 7));
    return {x, y, load<F32x4>(radii) + (lane_abs(x) + lane_abs(y)) * kRounding};
  }
  [[nodiscard]] const float* radii() const { return radii_.data(); }
  void make_all(const Array<Vec2>& positions, CircleList& circles) const;

 private:
  static constexpr float kRounding = 1.0F / (1 << 20);
  // Squares of this still fit in a float, and clamping only ever brings two centres closer.
  static constexpr float kFarthest = 1e18F;

  static F32x4 clamped(F32x4 lanes) { return lane_min(lane_max(lanes, splat(-kFarthest)), splat(kFarthest)); }

  Array<float> radii_;
};

}  // namespace carom
