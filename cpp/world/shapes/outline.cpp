#include "world/shapes/shapes.h"

namespace carom::world {
namespace {

Rect bounds_of_points(const Point* points, uint32_t count) {
  Rect bounds{{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
  for (uint32_t i = 0; i < count; ++i) bounds = hull(bounds, {{points[i].x, points[i].y, points[i].x, points[i].y}});
  return bounds;
}

bool runs_clockwise(const Point* points, uint32_t count) {
  // The sum fits, though a part of it may not.
  uint64_t twice_area = 0;
  for (uint32_t i = 0, last = count - 1; i < count; last = i++) twice_area += cross(points[last], points[i]);
  return static_cast<int64_t>(twice_area) > 0;
}

bool reaches_line(const Edge& edge, const Edge& line) {
  const int64_t from = cross(line.to - line.from, edge.from - line.from);
  const int64_t to = cross(line.to - line.from, edge.to - line.from);
  return min(from, to) <= 0 && max(from, to) >= 0;
}

bool meets_itself(const Outline& polygon) {
  for (uint32_t i = 0; i < polygon.edges; ++i) {
    const Edge edge = polygon.edge(i);
    const Point after = polygon.edge((i + 1) % polygon.edges).outward();
    if (cross(edge.outward(), after) == 0 && dot(to_vec2(edge.outward()), to_vec2(after)) < 0) return true;
    const uint32_t end = polygon.edges - (i == 0 ? 1 : 0);
    for (uint32_t other = i + 2; (other = polygon.next_edge(edge.bounds(), other)) < end; ++other) {
      if (reaches_line(edge, polygon.edge(other)) && reaches_line(polygon.edge(other), edge)) return true;
    }
  }
  return false;
}

}  // namespace

uint32_t Outline::next_edge(const Rect& area, uint32_t index) const {
  const Rect wanted = grown(area, radius);
  while (index < edges) {
    if (runs != nullptr && index % kEdgesPerRun == 0 &&
        !meets(shifted(runs[index / kEdgesPerRun], origin.x, origin.y), wanted)) {
      index += kEdgesPerRun;
      continue;
    }
    const Rect ends = shifted(to_rect(load<I32x4>(points + index)), origin.x, origin.y);
    if (meets(hull(ends, {{ends[2], ends[3], ends[0], ends[1]}}), wanted)) return index;
    ++index;
  }
  return edges;
}

Rect Outline::bounds() const { return grown(shifted(bounds_of_points(points, edges + 1), origin.x, origin.y), radius); }

Point Pose::place(Point point) const {
  const Vec2 turned = rotated(to_vec2(offset + point), rotation);
  return origin + Point{nearest(mirrored ? -turned.x : turned.x), nearest(turned.y)};
}

void place_outline(ShapeKind kind, const Point* points, uint32_t count, const Pose& pose, Point* storage) {
  const uint32_t edges = edge_count(kind, count);
  const bool reversed = kind == ShapeKind::kPolygon && runs_clockwise(points, count) == pose.mirrored;
  for (uint32_t i = 0; i < count; ++i) storage[i] = pose.place(points[reversed ? count - 1 - i : i]);
  if (edges == count) storage[edges] = storage[0];
  if (edges <= kEdgesPerRun) return;
  auto* run = reinterpret_cast<Rect*>(storage + edges + 1);
  for (uint32_t first = 0; first < edges; first += kEdgesPerRun) {
    *run++ = bounds_of_points(storage + first, min(edges - first, kEdgesPerRun) + 1);
  }
}

Status validate_shape(const Shape& shape, Point* storage) {
  const ShapeKind kind = shape.kind;
  const auto [x, y] = shape.offset;
  const bool round = kind == ShapeKind::kCircle || kind == ShapeKind::kCapsule;
  const uint32_t fewest = kind == ShapeKind::kChain ? 2 : static_cast<uint32_t>(kind);
  if (kind == ShapeKind::kBox || kind > ShapeKind::kChain || shape.count < fewest ||
      shape.count > (round ? fewest : kMaxPoints) ||
      (round ? shape.radius <= 0 || shape.radius > kMaxShapeReach : shape.radius != 0)) {
    return Status::refused("a shape is out of range");
  }
  const Rect bounds = bounds_of_points(shape.points(), shape.count);
  if (!contains(kShapeRange, hull(bounds, {{x, y, x, y}})) || !contains(kShapeRange, shifted(bounds, x, y))) {
    return Status::refused("a shape's points must lie within 1,000,000 px of its entity");
  }
  if (round) return {};
  place_outline(kind, shape.points(), shape.count, {}, storage);
  const Outline outline = outline_in(storage, kind, shape.edges(), 0, {});
  for (uint32_t i = 0; i < outline.edges; ++i) {
    if (storage[i] == storage[i + 1]) return Status::refused("a point is repeated");
  }
  return outline.filled && meets_itself(outline) ? Status::refused("the polygon crosses or touches itself") : Status{};
}

Outline outline_of(const Rect& box, Point* storage) {
  storage[0] = storage[4] = {box[kLeft], box[kUp]};
  storage[1] = {box[kRight], box[kUp]};
  storage[2] = {box[kRight], box[kDown]};
  storage[3] = {box[kLeft], box[kDown]};
  return {storage, nullptr, 4, 0, {}, true};
}

Rect area_along(Vec2 from, Vec2 to, double margin) {
  const F64x2 a{from.x, from.y};
  const F64x2 b{to.x, to.y};
  const F64x2 edge = splat(double{kWorldEdge});
  // One more, for the rounding.
  const F64x2 low = lane_min(lane_max(lane_min(a, b) - (margin + 1), -edge), edge);
  const F64x2 high = lane_min(lane_max(lane_max(a, b) + (margin + 1), -edge), edge);
  return to_rect(nearest_integers(low, high));
}

}  // namespace carom::world
