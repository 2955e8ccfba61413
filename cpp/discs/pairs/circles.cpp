#include "discs/pairs/circles.h"

#include <cmath>
#include <limits>

namespace carom::discs {
namespace {

constexpr float kMeetsNothing = std::numeric_limits<float>::quiet_NaN();
// Keeps every sum of two radii large enough to square.
constexpr float kSmallestRadius = 1e-15F;

}  // namespace

uint64_t CircleList::overlaps_after(uint32_t index, Circle circle) const {
  const CircleLanes own = CircleLanes::all(circle);
  uint64_t bits = 0;
  const Four* four = fours.end();
  do {
    bits = bits << 4 | lane_bits(own.overlap((--four)->lanes()));
  } while (four != &fours[index / 4]);
  return bits << index / 4 * 4 & ~uint64_t{1} << index;
}

uint64_t CircleList::find_overlapping(uint64_t awake) const {
  uint64_t found = 0;
  const Four* const end = fours.end();
  uint32_t first = 0;
  for (const Four* four = fours.begin(); four != end; ++four, first += 4, awake >>= 4) {
    const CircleLanes own = four->lanes();
    I32x4 hits{};
    uint64_t wanted = (awake & 15) != 0 ? UINT64_MAX : awake;
    for (const Four* other = four; other != end; ++other, wanted >>= 4) {
      if ((wanted & 15) == 0) continue;
      const CircleLanes once = other->lanes().rotated();
      const CircleLanes twice = once.rotated();
      hits |= own.overlap(once) | own.overlap(twice) | own.overlap(twice.rotated());
      if (other != four) hits |= own.overlap(other->lanes());
    }
    found |= uint64_t{lane_bits(hits)} << first;
  }
  return found;
}

void CircleMaker::prepare(const Array<Disc>& discs) {
  Filter anyone = {0, 0};
  Filter everyone = {UINT32_MAX, UINT32_MAX};
  radii_.resize_for_overwrite(discs.size());
  float* radius = radii_.data();
  for (const Disc& disc : discs) {
    anyone = {anyone.group | disc.filter.group, anyone.mask | disc.filter.mask};
    everyone = {everyone.group & disc.filter.group, everyone.mask & disc.filter.mask};
    *radius++ = static_cast<float>(std::fabs(disc.radius)) * (1 + kRounding) + kSmallestRadius;
  }
  for (uint32_t i = can_collide(everyone, anyone) ? discs.size() : 0; i < discs.size(); ++i) {
    if (!can_collide(discs[i].filter, anyone)) radii_[i] = kMeetsNothing;
  }
  store(radius, splat(kMeetsNothing));
}

void CircleMaker::make_all(const Array<Vec2>& positions, CircleList& circles) const {
  const Vec2* at = positions.data();
  const float* radii = radii_.data();
  for (CircleList::Four& four : circles.fours) {
    const F32x4 front = to_floats(at[0], at[1]);
    const F32x4 back = to_floats(at[2], at[3]);
    const F32x4 x = clamped(__builtin_shufflevector(front, back, 0, 2, 4, 6));
    const F32x4 y = clamped(__builtin_shufflevector(front, back, 1, 3, 5, 7));
    store(four.x, x);
    store(four.y, y);
    store(four.radius, load<F32x4>(radii) + (lane_abs(x) + lane_abs(y)) * kRounding);
    at += 4;
    radii += 4;
  }
}

}  // namespace carom::discs
