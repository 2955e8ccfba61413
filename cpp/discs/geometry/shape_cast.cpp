#include <cmath>

#include "discs/geometry/overlap.h"
#include "discs/geometry/time_of_impact.h"

namespace carom::discs {
namespace {

Landing earlier_of(Landing a, Landing b) { return b.fraction >= 0 && b.fraction < a.fraction ? b : a; }

Vec2 normal_at(const WallShape& wall, Vec2 at) {
  return wall.form == WallForm::kStraight ? wall.normal : at - wall.center;
}

// Toward the side that the normal points to, which is the outside of an arc.
double height_above(const WallShape& wall, Vec2 at) {
  return wall.form == WallForm::kStraight ? dot(wall.normal, at - wall.second) : length(at - wall.center) - wall.radius;
}

Landing cast_at_side(const WallShape& wall, Vec2 from, Vec2 move, double radius, double side) {
  if (wall.offset * side < 0) return {};
  double fraction = kNoImpact;
  if (wall.form == WallForm::kStraight) {
    const double closing = -side * dot(wall.normal, move);
    if (closing > 0) fraction = (side * height_above(wall, from) - radius) / closing;
  } else if (wall.radius + side * radius > 0) {
    fraction = circle_crossing(from - wall.center, move, wall.radius + side * radius, -side);
  }
  const Vec2 at = from + move * fraction;
  return spans(wall, at) ? Landing{fraction, side * normal_at(wall, at)} : Landing{};
}

// Of a segment with one side, only the front half of an end counts.
Landing cast_at_end(const WallShape& wall, Vec2 end, Vec2 from, Vec2 move, double radius) {
  const Landing landing = cast_at_circle(from - end, move, radius);
  return wall.offset * dot(landing.normal, normal_at(wall, end)) < 0 ? Landing{} : landing;
}

// An arc keeps the normals of its wedge, which are its ends turned about its centre.
Vec2 end_of(const WallShape& wall, bool is_second) {
  const Vec2 kept = is_second ? wall.second : wall.first;
  if (wall.form == WallForm::kStraight) return kept;
  return wall.center + Vec2{kept[1], -kept[0]} * (is_second == (wall.form == WallForm::kMajorArc) ? 1.0 : -1.0);
}

}  // namespace

Landing cast_at_wall(const WallShape& wall, Vec2 from, Vec2 move, double radius) {
  if (wall.form == WallForm::kPlane) {
    const double height = dot(wall.normal, from) - wall.offset - radius;
    return {height < 0 ? 0 : height / -dot(wall.normal, move), wall.normal};
  }
  if (wall.form == WallForm::kVertex) return radius > 0 ? cast_at_circle(from - wall.center, move, radius) : Landing{};
  if (radius == 0) {
    const double fraction = time_to_wall(wall, from, move, 0);
    const Vec2 normal = normal_at(wall, from + move * fraction);
    return {fraction, dot(normal, move) > 0 ? -normal : normal};
  }
  if (wall.one_way && dot(wall.normal, move) > 0) return {};
  if (Overlap overlap; overlaps_wall(from, radius, wall, overlap) && overlap.depth > 0) return {0, overlap.normal};
  Landing first;
  for (const bool second : {false, true}) {
    first = earlier_of(first, cast_at_side(wall, from, move, radius, second ? -1 : 1));
    first = earlier_of(first, cast_at_end(wall, end_of(wall, second), from, move, radius));
  }
  return first;
}

}  // namespace carom::discs
