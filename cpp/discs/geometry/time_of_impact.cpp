#include "discs/geometry/time_of_impact.h"

#include <algorithm>
#include <cmath>

namespace carom::discs {
namespace {

// The fraction of a radius by which a fast disc may clip a corner or another disc without being stopped.
constexpr double kGrazeFraction = 0.125;
// Where segments meet, rounding must not leave a crack between them.
constexpr double kEndOverlap = 1e-9;

// `side` is 1 for the side that the normal points to, which is the outside of an arc, and -1 for the other.
double time_to_side(const WallShape& wall, Vec2 from, Vec2 move, double radius, double side) {
  const bool straight = wall.form == WallForm::kStraight;
  const Vec2 apart = from - (straight ? wall.second : wall.center);
  double height = side * (straight ? dot(wall.normal, apart) : length(apart) - wall.radius);
  if (!straight && side < 0) {
    // A line that starts outside may come in through the arc's opening, and then meet it from within.
    const double nearest = std::max(0.0, -dot(apart, move) / dot(move, move));
    height = wall.radius - length(apart + move * nearest);
  }
  if (wall.offset * side < 0 || !(height >= 0)) return kNoImpact;

  const auto time_at = [&](double gap) {
    if (!straight) return circle_crossing(apart, move, wall.radius + side * gap, -side);
    const double closing = -side * dot(wall.normal, move);
    return closing > 0 ? (height - gap) / closing : kNoImpact;
  };
  const double gap = 0.5 * std::min(radius, height);
  const double stop = time_at(gap);
  if (!(stop >= 0 && stop <= 1)) return kNoImpact;
  if (!spans(wall, from + move * stop) && !spans(wall, from + move * std::fmin(1, time_at(0)))) return kNoImpact;
  // So close that rounding could carry it across.
  return radius > 0 && gap < kEndOverlap * manhattan_length(from) ? 0 : stop;
}

}  // namespace

bool spans(const WallShape& wall, Vec2 at) {
  if (wall.form == WallForm::kStraight) {
    const Vec2 along = wall.second - wall.first;
    const double fraction = dot(at - wall.first, along) / dot(along, along);
    return fraction >= -kEndOverlap && fraction <= 1 + kEndOverlap;
  }
  const Vec2 apart = at - wall.center;
  const bool major = wall.form == WallForm::kMajorArc;
  const double least = (major ? kEndOverlap : -kEndOverlap) * wall.radius * wall.radius;
  return (dot(wall.first, apart) > least && dot(wall.second, apart) > least) != major;
}

double time_to_circle(Vec2 apart, Vec2 move, double reach, double smaller_radius) {
  const double nearest = -dot(apart, move) / dot(move, move);
  if (!(nearest > 0)) return kNoImpact;
  const double start = std::min(reach, length(apart));
  const double depth = start - length(apart + move * std::min(nearest, 1.0));
  const double graze = kGrazeFraction * smaller_radius;
  if (!(depth > graze + kEndOverlap * reach)) return kNoImpact;
  return std::max(0.0, circle_crossing(apart, move, start - 0.5 * graze - 0.5 * kEndOverlap * reach, -1));
}

double time_to_wall(const WallShape& wall, Vec2 from, Vec2 move, double radius) {
  if (wall.form == WallForm::kPlane) return kNoImpact;
  if (wall.form == WallForm::kVertex) {
    return is_fast(move, radius) ? time_to_circle(from - wall.center, move, radius, radius) : kNoImpact;
  }
  return std::min(time_to_side(wall, from, move, radius, 1), time_to_side(wall, from, move, radius, -1));
}

}  // namespace carom::discs
