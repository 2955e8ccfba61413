#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/state/state.h"

namespace carom::discs {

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
  [[nodiscard]] CircleLanes rotated() const {
    const auto rotate = [](F32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 1, 2, 3, 0); };
    return {rotate(x), rotate(y), rotate(radius)};
  }

  [[nodiscard]] I32x4 overlap(const CircleLanes& others) const {
    const F32x4 dx = others.x - x;
    const F32x4 dy = others.y - y;
    const F32x4 reach = others.radius + radius;
    return dx * dx + dy * dy <= reach * reach;
  }
};

// At most 64 circles, in fours. Those that fill up the last four overlap nothing.
struct CircleList {
  struct Four {
    float x[4];
    float y[4];
    float radius[4];

    [[nodiscard]] CircleLanes lanes() const { return {load<F32x4>(x), load<F32x4>(y), load<F32x4>(radius)}; }
  };
  Array<Four> fours;

  void resize(uint32_t count) { fours.resize_for_overwrite((count + 3) / 4); }
  void set(uint32_t index, Circle circle) {
    Four& four = fours[index / 4];
    four.x[index % 4] = circle.x;
    four.y[index % 4] = circle.y;
    four.radius[index % 4] = circle.radius;
  }

  Circle operator[](uint32_t index) const {
    const Four& four = fours[index / 4];
    return {four.x[index % 4], four.y[index % 4], four.radius[index % 4]};
  }

  // Sets have a bit for each circle.
  [[nodiscard]] uint64_t overlaps_after(uint32_t index, Circle circle) const;
  // Of each overlapping pair with one of these in it, at least the earlier.
  [[nodiscard]] uint64_t find_overlapping(uint64_t awake) const;
};

// Turns discs into circles.
class CircleMaker {
 public:
  // Takes in the discs' radii and flags.
  void prepare(const Array<Disc>& discs);

  [[nodiscard]] Circle circle(uint32_t disc, Vec2 at) const {
    const F32x4 center = clamped(to_floats(at, at));
    const F32x4 sizes = lane_abs(center);
    return {center[0], center[1], radii_[disc] + (sizes[0] + sizes[1]) * kRounding};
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

}  // namespace carom::discs
