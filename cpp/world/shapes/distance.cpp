#include "world/shapes/shapes.h"

namespace carom::world {
namespace {

bool is_within(const Edge& edge, Point point, double distance) {
  const Vec2 apart = to_vec2(point) - closest_point(edge, to_vec2(point));
  return dot(apart, apart) < distance * distance;
}

// Whether the ends of `edge`, moved by `nudge`, lie on either side of the other's line.
bool straddles(const Edge& edge, Vec2 nudge, const Edge& line) {
  const Vec2 along = to_vec2(line.to) - to_vec2(line.from);
  const Vec2 start = to_vec2(line.from) - nudge;
  return cross(along, to_vec2(edge.from) - start) * cross(along, to_vec2(edge.to) - start) < 0;
}

bool overlaps_nudged(const Outline& a, Vec2 nudge, const Outline& b) {
  const double reach = 1.0 * a.radius + b.radius;
  for (uint32_t i = 0; i < a.edges; ++i) {
    const Edge own = a.edge(i);
    const Rect area = own.bounds();
    for (uint32_t j = 0; (j = b.next_edge(area, j)) < b.edges; ++j) {
      const Edge other = b.edge(j);
      if (is_within(other, own.from, reach)) return true;
      if (own.from == own.to) continue;
      if (straddles(own, nudge, other) && straddles(other, -nudge, own)) return true;
      if (is_within(other, own.to, reach) || is_within(own, other.from, reach) || is_within(own, other.to, reach)) {
        return true;
      }
    }
  }
  return encloses(b, to_vec2(a.edge(0).from) + nudge) || encloses(a, to_vec2(b.edge(0).from) - nudge);
}

}  // namespace

bool encloses(const Outline& outline, Vec2 point) {
  if (!outline.filled) return false;
  Rect rightward = area_along(point, point, 0);
  rightward[kRight] = kWorldEdge + 2 * kMaxShapeReach;
  bool inside = false;
  for (uint32_t i = 0; (i = outline.next_edge(rightward, i)) < outline.edges; ++i) {
    const Vec2 from = to_vec2(outline.edge(i).from) - point;
    const Vec2 to = to_vec2(outline.edge(i).to) - point;
    inside ^= (from.y > 0) != (to.y > 0) && cross(from, to) * (to.y - from.y) > 0;
  }
  return inside;
}

Proximity proximity(const Outline& outline, Vec2 point, double reach) {
  const bool inside = encloses(outline, point);
  const Rect area = inside ? kWorld : area_along(point, point, reach);
  double least = __builtin_inf();
  Vec2 away{};
  for (uint32_t i = 0; (i = outline.next_edge(area, i)) < outline.edges; ++i) {
    const Edge edge = outline.edge(i);
    const Vec2 apart = point - closest_point(edge, point);
    if (dot(apart, apart) >= least) continue;
    least = dot(apart, apart);
    away = least == 0 ? to_vec2(edge.outward()) : inside ? -apart : apart;
  }
  const double distance = __builtin_sqrt(least);
  return {(inside ? -distance : distance) - outline.radius, dot(away, away) > 0 ? normalized(away) : Vec2{0, -1}};
}

bool overlaps(const Outline& a, const Outline& b) {
  if (a.edges > b.edges) return overlaps(b, a);
  if (a.radius + b.radius > 0) return overlaps_nudged(a, {}, b);
  // Straight edges often lie exactly on each other. Such shapes only touch if a nudge one way or another parts them.
  Vec2 nudge{0.0127, 0.0071};
  for (uint32_t turn = 0; turn < 4; ++turn, nudge = {-nudge.y, nudge.x}) {
    if (!overlaps_nudged(a, nudge, b)) return false;
  }
  return true;
}

}  // namespace carom::world
