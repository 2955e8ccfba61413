#pragma once

// Quantised proxies, which are discs as a grid tests them: in whole units, and larger by more than any rounding, so
// discs whose proxies are apart do not meet. A proxy is two words. Its point has the low 16 bits of x and y, so far
// discs may seem near, but never the reverse. Its tag has the disc's index above its radius.

#include <cstdint>

#include "discs/state/state.h"

namespace carom::discs {

constexpr uint32_t kRadiusBits = 11;
// Two radii must not add up to more.
constexpr uint32_t kRadiusMask = (1U << kRadiusBits) - 1;
// Added to a radius before it is cut to whole units. A centre is off by at most 1 in x and in y.
constexpr float kRadiusMargin = 2.5F;

constexpr uint32_t tag_of(uint32_t disc, uint32_t radius) { return disc << kRadiusBits | radius; }
constexpr uint32_t disc_of(uint32_t tag) { return tag >> kRadiusBits; }

// The low words are x and y in units. Far out, where doubles get coarser or are clamped, distances only shrink.
inline U32x4 to_units(Vec2 at, double units_per_px) {
  // Things gather at the origin, so that is moved away from where a grid's table wraps around.
  constexpr double kOrigin = 0x1.8p52 + 7700;
  return lanes_as<U32x4>(lane_max(at * units_per_px + kOrigin, splat(0x1p52)));
}

// Four places in units, or one in every lane.
struct Places {
  U32x4 x;
  U32x4 y;

  static Places all(Vec2 at, double units_per_px) {
    const U32x4 units = to_units(at, units_per_px);
    return {__builtin_shufflevector(units, units, 0, 0, 0, 0), __builtin_shufflevector(units, units, 2, 2, 2, 2)};
  }
  [[nodiscard]] U32x4 points() const { return (x & 0xffff) | y << 16; }
};

// Negative where the proxies overlap.
inline I32x4 overlap(U32x4 points, U32x4 other_points, U32x4 sums_of_tags) {
  return lanes_as<I32x4>(squared_distances(points, other_points) -
                         squared_distances(sums_of_tags & kRadiusMask, U32x4{}));
}

// One proxy in every lane, which looks for the discs from some index on.
struct Probe {
  U32x4 point;
  // The tag of an earlier disc turns negative when this is added.
  U32x4 bias;

  Probe(U32x4 points, uint32_t radius, uint32_t first_disc)
      : point(points), bias(splat(radius - tag_of(first_disc, 0))) {}

  // Negative where it finds one.
  [[nodiscard]] I32x4 test(U32x4 points, U32x4 tags) const {
    const U32x4 sums = tags + bias;
    return overlap(points, point, sums) & ~lanes_as<I32x4>(sums);
  }
};

}  // namespace carom::discs
