#pragma once

// The formulas of docs/disc-rules.md. Each is evaluated exactly as written there: regrouping one, or multiplying by a
// reciprocal where it divides, rounds differently from HaxBall. The same goes for which way a NaN takes a comparison.

#include <cmath>

#include "discs/geometry/wall_shape.h"
#include "discs/state/state.h"

namespace carom::discs {

struct Impact {
  Vec2 normal{};
  // Along the normal, before the bounce: negative if they were closing.
  double speed = 0;

  [[nodiscard]] double closing_speed() const { return speed < 0 ? -speed : 0; }
};

inline bool collide_discs(Vec2& at_a, Disc& a, Vec2& at_b, Disc& b, Impact& impact) {
  const Vec2 from_a = at_a;
  const Vec2 from_b = at_b;
  const Vec2 apart = from_a - from_b;
  const double reach = a.radius + b.radius;
  const double squared = dot(apart, apart);
  if (!(squared <= reach * reach && squared > 0)) return false;

  const Vec2 velocity_a = a.velocity;
  const Vec2 velocity_b = b.velocity;
  const double bounce = a.b_coef * b.b_coef + 1;
  const double distance = std::sqrt(squared);
  const Vec2 normal = apart / distance;
  const double fraction = a.inv_mass / (a.inv_mass + b.inv_mass);
  const double depth = reach - distance;
  const double push = depth * fraction;
  at_a = from_a + normal * push;
  at_b = from_b - normal * (depth - push);

  // In both lanes, to choose by: in a crowd, a branch would be a coin toss.
  const Vec2 products = normal * (velocity_a - velocity_b);
  const Vec2 speed = products + __builtin_shufflevector(products, products, 1, 0);
  const Vec2 impulse = speed * bounce;
  const Vec2 own = fraction * impulse;
  a.velocity = select(speed < 0, velocity_a - normal * own, velocity_a);
  b.velocity = select(speed < 0, velocity_b + normal * (impulse - own), velocity_b);
  impact = {normal, speed[0]};
  return true;
}

// How a disc has to move to leave a wall.
struct Overlap {
  Vec2 normal{};
  double depth = 0;
};

// `height` is how far the disc's centre lies from the segment, along `normal`.
inline bool overlaps_side(Vec2 normal, double height, double bias, double radius, Overlap& overlap) {
  if (bias == 0 ? height < 0 : bias < 0) {
    normal = -normal;
    height = -height;
  }
  if (height < -std::fabs(bias) || height >= radius) return false;
  overlap = {normal, radius - height};
  return true;
}

inline bool overlaps_wall(Vec2 at, double radius, const WallShape& wall, Overlap& overlap) {
  switch (wall.form) {
    case WallForm::kPlane:
      overlap = {wall.normal, wall.offset - dot(wall.normal, at) + radius};
      return overlap.depth > 0;
    case WallForm::kStraight: {
      const Vec2 along = wall.second - wall.first;
      if (dot(at - wall.first, along) <= 0 || dot(at - wall.second, along) >= 0) return false;
      return overlaps_side(wall.normal, dot(wall.normal, at - wall.second), wall.offset, radius, overlap);
    }
    case WallForm::kMinorArc:
    case WallForm::kMajorArc: {
      const Vec2 apart = at - wall.center;
      const bool inside = dot(wall.first, apart) > 0 && dot(wall.second, apart) > 0;
      if (inside == (wall.form == WallForm::kMajorArc)) return false;
      const double distance = length(apart);
      return distance != 0 && overlaps_side(apart / distance, distance - wall.radius, wall.offset, radius, overlap);
    }
    case WallForm::kVertex: {
      const Vec2 apart = at - wall.center;
      const double squared = dot(apart, apart);
      if (!(squared <= radius * radius && squared > 0)) return false;
      const double distance = std::sqrt(squared);
      overlap = {apart / distance, radius - distance};
      return true;
    }
  }
  return false;
}

inline Impact bounce(Vec2& at, Disc& disc, const Overlap& overlap, double wall_b_coef) {
  at += overlap.normal * overlap.depth;
  const double speed = dot(overlap.normal, disc.velocity);
  if (speed < 0) disc.velocity -= overlap.normal * (speed * (disc.b_coef * wall_b_coef + 1));
  return {overlap.normal, speed};
}

}  // namespace carom::discs
