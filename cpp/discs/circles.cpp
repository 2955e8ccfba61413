#include "discs/circles.h"

#include <cmath>
#include <limits>

namespace carom {
namespace {

constexpr float kMeetsNothing = std::numeric_limits<float>::quiet_NaN();
// Keeps every sum of two radii large enough to square.
constexpr float kSmallestRadius = 1e-15F;

}  // namespace

void CircleList::resize(uint32_t count) {
  x.resize_for_overwrite(count);
  y.resize_for_overwrite(count);
  radius.resize_for_overwrite(count);
  store(radius.end(), splat(kMeetsNothing));
}

void CircleMaker::prepare(const Array<Disc>& discs) {
  Filter anyone = {0, 0};
  for (const Disc& disc : discs) anyone = {anyone.group | disc.filter.group, anyone.mask | disc.filter.mask};
  radii_.resize_for_overwrite(discs.size());
  float* radius = radii_.data();
  for (const Disc& disc : discs) {
    const float grown = static_cast<float>(std::fabs(disc.radius)) * (1 + kRounding) + kSmallestRadius;
    *radius++ = can_collide(disc.filter, anyone) ? grown : kMeetsNothing;
  }
  store(radius, splat(kMeetsNothing));
}

void CircleMaker::make_all(const Array<Vec2>& positions, CircleList& circles) const {
  const Vec2* const at = positions.data();
  const float* const radii = radii_.data();
  float* const xs = circles.x.data();
  float* const ys = circles.y.data();
  float* const grown = circles.radius.data();
  for (uint32_t i = 0, count = positions.size(); i < count; i += 4) {
    const CircleLanes four = four_circles(at + i, radii + i);
    store(xs + i, four.x);
    store(ys + i, four.y);
    store(grown + i, four.radius);
  }
}

}  // namespace carom
