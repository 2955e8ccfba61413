#include "discs/geometry/wall_shape.h"

#include <cmath>
#include <initializer_list>
#include <limits>

namespace carom::discs {
namespace {

// Millions of times what rounding can add up to in a contact's formula, for each px of the numbers in it.
constexpr double kRelativeRounding = 1e-9;
constexpr double kNoTelling = std::numeric_limits<double>::quiet_NaN();

// Past this size, or below its inverse, squares overflow or vanish and the formulas stop describing a shape.
constexpr double kSaneSize = 1e100;

double rounding_margin(double size) { return size < kSaneSize ? (size + 1) * kRelativeRounding : kNoTelling; }

Bounds enclose(WallShape& shape, Vec2 a, Vec2 b, double thickness) {
  shape.spine_start = a;
  shape.spine = b - a;
  shape.thickness = thickness;
  return {lane_min(a, b) - thickness, lane_max(a, b) + thickness};
}

Bounds shape_arc(WallShape& shape, Vec2 from, Vec2 to, double curve_f) {
  const Vec2 half = 0.5 * (to - from);
  const Vec2 center = {from[0] + half[0] - half[1] * curve_f, from[1] + half[1] + half[0] * curve_f};
  const bool major = curve_f <= 0;
  const Vec2 first = {center[1] - from[1], from[0] - center[0]};
  const Vec2 second = {to[1] - center[1], center[0] - to[0]};
  shape.form = major ? WallForm::kMajorArc : WallForm::kMinorArc;
  shape.center = center;
  shape.radius = length(from - center);
  shape.first = major ? -first : first;
  shape.second = major ? -second : second;
  shape.margin = std::fabs(shape.offset) + rounding_margin(manhattan_length(center) + shape.radius);

  // Rounding may turn a very thin wedge around, so that one counts as its whole circle too.
  if (major || curve_f > 1e6) return enclose(shape, center, center, shape.radius + shape.margin);
  const double bulge = length(half) / (curve_f > 0.5 ? 2 * curve_f : 1);
  return enclose(shape, from, to, bulge + shape.margin);
}

}  // namespace

Bounds shape_plane(WallShape& shape, Vec2 normal, double dist) {
  shape.form = WallForm::kPlane;
  shape.normal = normal;
  shape.offset = dist;
  shape.margin = std::fabs(dot(normal, normal) - 1) < kRelativeRounding ? rounding_margin(std::fabs(dist)) : kNoTelling;
  Bounds bounds = {splat(-kInfinity), splat(kInfinity)};
  for (const int axis : {0, 1}) {
    if (normal[1 - axis] != 0) continue;
    if (normal[axis] == 1) bounds.high[axis] = dist + shape.margin;
    if (normal[axis] == -1) bounds.low[axis] = -dist - shape.margin;
  }
  return bounds;
}

Bounds shape_vertex(WallShape& shape, Vec2 at) {
  shape.form = WallForm::kVertex;
  shape.center = at;
  shape.margin = rounding_margin(manhattan_length(at));
  return enclose(shape, at, at, shape.margin);
}

Bounds shape_segment(WallShape& shape, Vec2 from, Vec2 to, double curve_f, double bias) {
  shape.offset = bias;
  if (std::isfinite(curve_f)) return shape_arc(shape, from, to, curve_f);
  const Vec2 back = from - to;
  const double span = length(back);
  shape.form = WallForm::kStraight;
  shape.first = from;
  shape.second = to;
  shape.normal = Vec2{-back[1], back[0]} / span;
  const bool sane = span > 1 / kSaneSize || manhattan_length(back) == 0;
  shape.margin = sane ? std::fabs(bias) + rounding_margin(manhattan_length(from) + span) : kNoTelling;
  return enclose(shape, from, to, shape.margin);
}

double clearance(const WallShape& shape, Vec2 at) {
  if (shape.form == WallForm::kPlane) return dot(shape.normal, at) - shape.offset - shape.margin;
  if (shape.form != WallForm::kStraight) return std::fabs(length(at - shape.center) - shape.radius) - shape.margin;
  const Vec2 along = shape.second - shape.first;
  if (dot(at - shape.first, along) <= 0) return length(at - shape.first) - shape.margin;
  if (dot(at - shape.second, along) >= 0) return length(at - shape.second) - shape.margin;
  return std::fabs(dot(shape.normal, at - shape.second)) - shape.margin;
}

}  // namespace carom::discs
