#include "world/shapes/shapes.h"

namespace carom::world {
namespace {

bool take_if_earlier(double fraction, Vec2 normal, Impact& impact) {
  if (fraction > 1 || fraction >= impact.fraction) return false;
  impact = {fraction, normalized(normal)};
  return true;
}

// `start` is from the circle's centre.
bool cast_at_circle(Vec2 start, Vec2 way, double radius, Impact& impact) {
  const double closing = -dot(start, way);
  const double aside = cross(start, way);
  // This form of the discriminant keeps its digits far from the circle (Haines et al., Ray Tracing Gems, chapter 7).
  const double discriminant = dot(way, way) * radius * radius - aside * aside;
  if (closing <= 0 || discriminant <= 0) return false;
  const double fraction = max((closing - __builtin_sqrt(discriminant)) / dot(way, way), 0.0);
  return take_if_earlier(fraction, start + way * fraction, impact);
}

// The fractions of the way between which two edges overlap when seen along an axis, which is turned against the way.
struct AxisPassage {
  double enter;
  double leave;
  Vec2 axis;
};

AxisPassage pass_along(Vec2 axis, const Edge& moving, Vec2 way, const Edge& fixed) {
  if (dot(axis, way) > 0) axis = -axis;
  const double apart = dot(axis, to_vec2(moving.from) - to_vec2(fixed.from));
  const double own = dot(axis, to_vec2(moving.to - moving.from));
  const double other = dot(axis, to_vec2(fixed.from - fixed.to));
  const double near = apart + min(own, 0.0) + min(other, 0.0);
  const double far = apart + max(own, 0.0) + max(other, 0.0);
  const double closing = -dot(axis, way);
  if (closing > 0) return {near / closing, far / closing, axis};
  const double forever = near < 0 && far > 0 ? __builtin_inf() : -__builtin_inf();
  return {-forever, forever, axis};
}

// Two edges of no thickness, by separating axes.
bool cast_segment(const Edge& moving, Vec2 way, const Edge& fixed, Impact& impact) {
  if (fixed.one_sided && dot(to_vec2(fixed.outward()), way) >= 0) return false;
  const bool parallel = cross(moving.outward(), fixed.outward()) == 0;
  const AxisPassage first = pass_along(to_vec2(fixed.outward()), moving, way, fixed);
  const AxisPassage second =
      pass_along(to_vec2(parallel ? fixed.to - fixed.from : moving.outward()), moving, way, fixed);
  if (first.enter >= second.leave || second.enter >= first.leave) return false;
  const AxisPassage& later = second.enter > first.enter ? second : first;
  if (later.enter < 0 && min(first.leave, second.leave) <= 0) return false;
  return take_if_earlier(max(later.enter, 0.0), later.axis, impact);
}

bool cast_edge(const Edge& moving, Vec2 way, const Edge& fixed, Impact& impact) {
  if (moving.from == moving.to) return cast_circle(to_vec2(moving.from), moving.radius, way, fixed, impact);
  if (moving.radius + fixed.radius == 0) return cast_segment(moving, way, fixed, impact);
  bool hit = false;
  for (uint32_t end = 0; end < 2; ++end) {
    hit |= cast_circle(to_vec2(end == 0 ? moving.from : moving.to), moving.radius, way, fixed, impact);
    if (!cast_circle(to_vec2(end == 0 ? fixed.from : fixed.to), fixed.radius, -way, moving, impact)) continue;
    impact.normal = -impact.normal;
    hit = true;
  }
  return hit;
}

}  // namespace

bool cast_circle(Vec2 centre, double radius, Vec2 way, const Edge& edge, Impact& impact) {
  radius += edge.radius;
  const Vec2 start = centre - to_vec2(edge.from);
  if (edge.from == edge.to) return cast_at_circle(start, way, radius, impact);
  const Vec2 along = to_vec2(edge.to - edge.from);
  Vec2 normal = to_vec2(edge.outward());
  if (dot(normal, way) >= 0) {
    if (edge.one_sided) return false;
    normal = -normal;
  }
  const double closing = -dot(normal, way);
  const double height = dot(normal, start);
  // A ray that starts on a chain is leaving it, whichever way it goes.
  if (closing > 0 && (height > 0 || (height == 0 && (edge.one_sided || radius > 0)))) {
    const double length = length_of(along);
    const double clearance = height - radius * length;
    // Which side of the way each end is on. Edges that share an end agree on it, so no ray slips between them.
    const Vec2 aim = clearance < 0 ? normal : way;
    const Vec2 rim = centre - normal * (radius / length);
    if (cross(aim, to_vec2(edge.from) - rim) * cross(aim, to_vec2(edge.to) - rim) <= 0) {
      return take_if_earlier(max(clearance / closing, 0.0), normal, impact);
    }
  }
  const bool hits_start = cast_at_circle(start, way, radius, impact);
  return cast_at_circle(start - along, way, radius, impact) || hits_start;
}

bool cast_outline(const Outline& moving, Vec2 way, const Outline& fixed, Impact& impact) {
  // Each edge of the first is looked at, but of the second only those near it.
  if (moving.edges > fixed.edges) {
    if (!cast_outline(fixed, -way, moving, impact)) return false;
    impact.normal = -impact.normal;
    return true;
  }
  bool hit = false;
  for (uint32_t i = 0; i < moving.edges; ++i) {
    const Edge own = moving.edge(i);
    if (own.one_sided && dot(to_vec2(own.outward()), way) <= 0) continue;
    const Vec2 shift = way * min(impact.fraction, 1.0);
    const Rect area = hull(own.bounds(), area_along(to_vec2(own.from) + shift, to_vec2(own.to) + shift, own.radius));
    for (uint32_t j = 0; (j = fixed.next_edge(area, j)) < fixed.edges; ++j) {
      hit |= cast_edge(own, way, fixed.edge(j), impact);
    }
  }
  return hit;
}

}  // namespace carom::world
