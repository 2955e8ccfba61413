#pragma once

// How far a straight move gets before it meets something, as a fraction of the move: kNoImpact if it meets nothing.

#include "discs/geometry/wall_shape.h"

namespace carom::discs {

constexpr double kNoImpact = 2;

// A slower move cannot carry a disc through a vertex or another disc.
inline bool is_fast(Vec2 move, double radius) { return 4 * dot(move, move) > radius * radius; }

// Where a line that starts `apart` from a circle's centre enters the circle, or with `sign` 1 where it leaves.
// NaN if it misses.
inline double circle_crossing(Vec2 apart, Vec2 move, double radius, double sign) {
  // From the nearest point: the textbook quadratic loses a small circle on a long line.
  const double squared_move = dot(move, move);
  const double nearest = -dot(apart, move) / squared_move;
  const Vec2 miss = apart + move * nearest;
  return nearest + sign * std::sqrt((radius * radius - dot(miss, miss)) / squared_move);
}

// Whether a segment or an arc acts here: in the band between its ends, or in its wedge.
bool spans(const WallShape& wall, Vec2 at);

// A circle that the move would go deep into, or through, stops it just inside `reach`, where the usual rules find the
// contact. One that it only grazes is left to those rules.
double time_to_circle(Vec2 apart, Vec2 move, double reach, double smaller_radius);

// The same for a segment or a vertex. A segment lets the centre halve its distance, so sliding along one is not slowed.
// With a radius of 0 it is where a ray meets the segment.
double time_to_wall(const WallShape& wall, Vec2 from, Vec2 move, double radius);

struct Landing {
  double fraction = kNoImpact;
  // Away from the wall, of any length.
  Vec2 normal{};
};

// Shape cast: exactly where a circle, or with a radius of 0 a ray, first touches a wall. A segment has round ends.
Landing cast_at_wall(const WallShape& wall, Vec2 from, Vec2 move, double radius);
// The same for a circle that starts `apart` from another's centre, and touches it at the distance `reach`.
inline Landing cast_at_circle(Vec2 apart, Vec2 move, double reach) {
  const double fraction = dot(apart, apart) < reach * reach ? 0 : circle_crossing(apart, move, reach, -1);
  return {fraction >= 0 ? fraction : kNoImpact, apart + move * fraction};
}

}  // namespace carom::discs
