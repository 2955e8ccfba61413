#pragma once

#include <cstdint>

#include "core/status.h"
#include "core/trigonometry.h"
#include "world/geometry.h"

// Round and slanted shapes, in length units. Each is an outline: a line through whole points, grown by a radius. Every
// test takes it an edge at a time, so a polygon need not be convex and is never cut into pieces that have seams.
namespace carom::world {

enum class ShapeKind : uint8_t { kBox, kCircle, kCapsule, kPolygon, kChain };

constexpr uint32_t kMaxPoints = 4096;
// Of a radius, and of a point from its entity. It keeps a cross product within an int64.
constexpr int32_t kMaxShapeReach = 1'000'000 * kPixel;
constexpr Rect kShapeRange{{-kMaxShapeReach, -kMaxShapeReach, kMaxShapeReach, kMaxShapeReach}};
constexpr uint32_t kEdgesPerRun = 16;

struct Point {
  int32_t x;
  int32_t y;

  int32_t operator[](Axis axis) const { return axis == kX ? x : y; }
  bool operator==(const Point&) const = default;
};
constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr int64_t cross(Point a, Point b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }

#ifdef __wasm_simd128__
// The same, in one register. WebAssembly would pass a struct through memory.
using Vec2 = double __attribute__((ext_vector_type(2)));
inline Vec2 to_vec2(Point point) { return to_doubles(lanes_as<I32x4>(I64x2{lanes_as<int64_t>(point), 0})); }
#else
struct Vec2 {
  double x;
  double y;
};
inline Vec2 to_vec2(Point point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
#endif
constexpr double dot(Vec2 a, Vec2 b) {
  const Vec2 products = a * b;
  return products.x + products.y;
}
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length_of(Vec2 a) { return __builtin_sqrt(dot(a, a)); }
inline Vec2 normalized(Vec2 a) { return a / length_of(a); }
// A unit vector in whole numbers, as a Contact has its normal.
constexpr Point to_direction(Vec2 unit) { return {nearest(unit.x * (1 << 30)), nearest(unit.y * (1 << 30))}; }
// Clockwise on screen.
constexpr Vec2 rotated(Vec2 a, Rotation by) { return {a.x * by.cos - a.y * by.sin, a.x * by.sin + a.y * by.cos}; }

// A segment in the world, grown by a radius. A circle is an edge of no length.
struct Edge {
  Point from;
  Point to;
  int32_t radius;
  bool one_sided;  // It is a polygon's, which only what is on the side of outward() can meet.

  // Not of unit length.
  [[nodiscard]] Point outward() const { return {to.y - from.y, from.x - to.x}; }
  [[nodiscard]] Rect bounds() const {
    return grown({{min(from.x, to.x), min(from.y, to.y), max(from.x, to.x), max(from.y, to.y)}}, radius);
  }
};

// A view of a placed shape. Moving it changes only `origin`.
struct Outline {
  // One more than there are edges, so a circle has its centre twice. A polygon's run clockwise on screen and end where
  // they began.
  const Point* points;
  const Rect* runs;  // The bounds of each kEdgesPerRun edges, where there are more than that.
  uint32_t edges;
  int32_t radius;
  Point origin;
  bool filled;

  [[nodiscard]] Edge edge(uint32_t index) const {
    return {origin + points[index], origin + points[index + 1], radius, filled};
  }
  // The first edge from `index` on whose bounds overlap or touch the area, or `edges`:
  //   for (uint32_t i = 0; (i = outline.next_edge(area, i)) < outline.edges; ++i)
  [[nodiscard]] uint32_t next_edge(const Rect& area, uint32_t index) const;
  [[nodiscard]] Rect bounds() const;
};

// outline.cpp

// A shape's points are as a user gives them: a circle has one, a capsule two, and a polygon either winding.
constexpr uint32_t edge_count(ShapeKind kind, uint32_t points) {
  return kind == ShapeKind::kPolygon ? points : max(points, 2U) - 1;
}
// How many Points of storage place_outline() fills: the outline's own, and then its runs.
constexpr uint32_t outline_size(uint32_t edges) {
  return edges + 1 + (edges > kEdgesPerRun ? 2 * ((edges + kEdgesPerRun - 1) / kEdgesPerRun) : 0);
}
// A shape's points are moved by `offset`, turned about 0, 0, mirrored in x, and moved by `origin`.
struct Pose {
  Point offset{};
  Rotation rotation{};
  bool mirrored = false;
  Point origin{};

  [[nodiscard]] Point place(Point point) const;
};
void place_outline(ShapeKind kind, const Point* points, uint32_t count, const Pose& pose, Point* storage);
// Of storage that place_outline() has filled.
inline Outline outline_in(const Point* storage, ShapeKind kind, uint32_t edges, int32_t radius, Point origin) {
  const auto* const runs = edges > kEdgesPerRun ? reinterpret_cast<const Rect*>(storage + edges + 1) : nullptr;
  return {storage, runs, edges, radius, origin, kind == ShapeKind::kPolygon};
}

// The head of a record in a list of Points. After it come the shape's points as they were given, and then its outline
// as it was last placed. A box has two opposite corners.
struct Shape {
  ShapeKind kind = ShapeKind::kBox;
  uint8_t unused = 0;
  uint16_t count = 0;  // Of points.
  int32_t radius = 0;
  Point offset{};
  uint32_t hitbox = 0;     // The slot of the one that it was made for,
  uint32_t entity_id = 0;  // and the entity that was given that.

  static constexpr uint32_t kHeader = 3;
  static const Shape& before(const Point* points) { return *reinterpret_cast<const Shape*>(points - kHeader); }
  [[nodiscard]] const Point* points() const { return reinterpret_cast<const Point*>(this) + kHeader; }
  [[nodiscard]] constexpr uint32_t edges() const { return edge_count(kind, count); }
  // Of the whole record, in Points.
  [[nodiscard]] constexpr uint32_t size() const { return kHeader + count + outline_size(edges()); }
  [[nodiscard]] Outline outline(Point origin) const {
    return outline_in(points() + count, kind, edges(), radius, origin);
  }
};
static_assert(sizeof(Shape) == Shape::kHeader * sizeof(Point));
// Of a shape that nobody vouches for, and that is no box. It overwrites `storage`, as place_outline() does.
Status validate_shape(const Shape& shape, Point* storage);

// Takes five points of storage.
Outline outline_of(const Rect& box, Point* storage);

// All that lies within `margin` of the way between two points, as far as the world goes.
Rect area_along(Vec2 from, Vec2 to, double margin);

// distance.cpp

// On the segment itself: the radius is left to the caller.
inline Vec2 closest_point(const Edge& edge, Vec2 point) {
  const Vec2 from = to_vec2(edge.from);
  const Vec2 along = to_vec2(edge.to) - from;
  const double projection = dot(point - from, along);
  if (projection <= 0) return from;
  const double squared = dot(along, along);
  return projection >= squared ? to_vec2(edge.to) : from + along * (projection / squared);
}
// Whether a filled outline holds the point. As with a box, its left and top edges count and its right and bottom do
// not.
bool encloses(const Outline& outline, Vec2 point);

struct Proximity {
  double distance;  // To the surface; below 0 inside.
  Vec2 normal;      // Out of the shape, at the nearest point of its surface.
};
// Exact where the surface is within `reach` or the point is inside; otherwise the distance is only known to be more.
Proximity proximity(const Outline& outline, Vec2 point, double reach);
// Shapes that only touch do not overlap.
bool overlaps(const Outline& a, const Outline& b);

// cast.cpp

// Casts only lower `fraction`, so one Impact collects the first of many.
struct Impact {
  double fraction = __builtin_inf();  // Of the way, from 0 to 1.
  Vec2 normal{};                      // Out of what was hit.
};
// Each returns whether it found an earlier impact. What only grazes, or is leaving, does not hit, but a ray hits the
// very end of an edge. A circle that starts within reach of the edge and is closing hits at 0.
bool cast_circle(Vec2 centre, double radius, Vec2 way, const Edge& edge, Impact& impact);
// For two that do not overlap at the start.
bool cast_outline(const Outline& moving, Vec2 way, const Outline& fixed, Impact& impact);

// box_sweep.cpp: exact in whole numbers, so a box that goes as far as these allow never overlaps the shape.

bool overlaps(const Rect& box, const Outline& outline);

// What a box may walk on. The default is nothing.
struct Footing {
  Side down = kDown;
  double max_slope = -1;
  // Its foot is in the centre, so its lower corners sink into the slopes that it walks on,
  bool centred = false;
  // and on a hill into all that is as low.
  bool on_hill = false;

  // Rounding a turned shape's points must not make a slope of exactly `max_slope` too steep.
  [[nodiscard]] bool can_walk(Point normal) const {
    return normal.y * sign_of(down) < 0 && abs(normal.x) <= max_slope * (abs(normal.y) + 2.0);
  }
  // How deep the corners of a centred box may be in a hill.
  [[nodiscard]] int32_t sink(const Rect& box) const {
    return static_cast<int32_t>(min(max_slope * (box.size(kX) / 2.0 + 1) + 2, box.size(kY) - 1.0));
  }
};
struct Meeting {
  int32_t distance = INT32_MAX;
  // Along x: how far it must be raised to go all of `reach` if this is walkable, and otherwise to get past it.
  int32_t rise = 0;
  bool walkable = false;
  Point normal{};  // Out of the shape, and not of unit length. Along the axis where a corner meets the box's side.

  [[nodiscard]] bool is_slanted() const { return normal.x != 0 && normal.y != 0; }
};
// The first edge within `reach`, flush included, that the box does not overlap already. A walkable one counts only if
// it is nearer than that. With an `open` side, only surfaces that face that way count.
Meeting sweep_box(const Rect& box, Side side, int32_t reach, const Outline& outline, Footing footing = {},
                  Side open = kNoSide);
// The same for one that is no box, which walks on nothing. If they overlap already, nothing is in its way.
Meeting sweep_outline(const Outline& moving, Side side, int32_t reach, const Outline& fixed, Side open = kNoSide);
// How far the box must go that way to be out of the shape; 0 if it is not in it. At most twice kMaxShapeReach.
int32_t depth_in(const Rect& box, Side side, const Outline& outline, Footing footing = {});
// Whether some of its surface within the area is slanted, and can be walked on.
bool has_slope_in(const Rect& area, const Outline& outline, Footing footing);

}  // namespace carom::world
