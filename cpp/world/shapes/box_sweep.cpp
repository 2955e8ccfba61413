#include "world/shapes/shapes.h"

// A box that moves along an axis sweeps a band. The part of an edge within that band has an extent along the axis,
// which is worked out exactly and rounded outward. A box has whole coordinates, so it overlaps the edge exactly when it
// overlaps that extent, whichever axis is asked.
namespace carom::world {
namespace {

Point on_axes(Axis axis, int32_t along, int32_t across) {
  return axis == kX ? Point{along, across} : Point{across, along};
}

class BandExtent {
 public:
  BandExtent(const Edge& edge, const Rect& box, Axis axis) : axis_(axis), band_{box[1 - axis], box[3 - axis]} {
    if (edge.radius == 0) {
      add_segment(edge.from, edge.to);
      return;
    }
    add_circle(edge.from, edge.radius);
    if (edge.from == edge.to) return;
    add_circle(edge.to, edge.radius);
    // Rounded toward zero, so that the sides end within the circles.
    const Vec2 exact = normalized(to_vec2(edge.outward())) * edge.radius;
    const Point offset{static_cast<int32_t>(exact.x), static_cast<int32_t>(exact.y)};
    add_segment(edge.from + offset, edge.to + offset);
    add_segment(edge.from - offset, edge.to - offset);
  }

  [[nodiscard]] bool empty() const { return ends_[0] > ends_[1]; }
  // Its edge on that side, and the surface's normal there.
  [[nodiscard]] int32_t operator[](Side side) const { return ends_[side >> 1]; }
  [[nodiscard]] Point normal(Side side) const { return normals_[side >> 1]; }

 private:
  void add(int32_t low, int32_t high, Point normal) {
    const int32_t along = abs(normal[axis_]);
    const int32_t across = normal[1 - axis_];
    if (low < ends_[0]) {
      ends_[0] = low;
      normals_[0] = on_axes(axis_, -along, normal[axis_] > 0 ? -across : across);
    }
    if (high > ends_[1]) {
      ends_[1] = high;
      normals_[1] = on_axes(axis_, along, normal[axis_] > 0 ? across : -across);
    }
  }

  void add_segment(Point a, Point b) {
    const Axis across = 1 - axis_;
    const Point start = a[across] <= b[across] ? a : b;
    const Point way = (a[across] <= b[across] ? b : a) - start;
    // A box of no width, which is a foot, counts both ends.
    const int32_t slack = band_[0] == band_[1] ? 1 : 0;
    if (start[across] + way[across] + slack <= band_[0] || start[across] - slack >= band_[1]) return;
    for (uint32_t end = 0; end < 2; ++end) {
      const int64_t reached = int64_t{band_[end]} - start[across];
      if (way[across] == 0 || (end == 0 ? reached < 0 : reached > way[across])) {
        const int32_t corner = start[axis_] + (end == 0 ? 0 : way[axis_]);
        add(corner, corner, on_axes(axis_, 1, 0));
        continue;
      }
      const int64_t product = reached * way[axis_];
      const auto whole = static_cast<int32_t>(product / way[across]);
      const int64_t rest = product - int64_t{whole} * way[across];
      add(start[axis_] + whole - (rest < 0 ? 1 : 0), start[axis_] + whole + (rest > 0 ? 1 : 0), {way.y, -way.x});
    }
  }

  void add_circle(Point centre, int32_t radius) {
    const int64_t aside = int64_t{clamp(centre[1 - axis_], band_[0], band_[1])} - centre[1 - axis_];
    if (abs(aside) >= radius) return;
    const int64_t squared = int64_t{radius} * radius - aside * aside;
    auto half = static_cast<int32_t>(__builtin_sqrt(static_cast<double>(squared)));
    if (int64_t{half} * half < squared) ++half;
    add(centre[axis_] - half, INT32_MIN, on_axes(axis_, -half, static_cast<int32_t>(aside)));
    add(INT32_MAX, centre[axis_] + half, on_axes(axis_, half, static_cast<int32_t>(aside)));
  }

  Axis axis_;
  int32_t band_[2];
  int32_t ends_[2] = {INT32_MAX, INT32_MIN};
  Point normals_[2] = {};
};

bool faces(Point normal, Side side) { return normal[axis_of(side)] * sign_of(side) > 0; }

// Whether it is a slanted edge to walk on, or a circle, whose top is level at one point only.
bool is_slope(const Edge& edge, const Footing& footing) {
  const bool faces_up = edge.one_sided || faces(edge.outward(), opposite(footing.down));
  const Point normal = faces_up ? edge.outward() : Point{} - edge.outward();
  return edge.from == edge.to ? edge.radius > 0 : normal.x != 0 && footing.can_walk(normal);
}

// A slope, or for a move along x the level top of one, whose end would otherwise catch a corner that has sunk.
bool is_hillside(const Outline& outline, uint32_t index, Axis axis, const Footing& footing) {
  const bool is_top = axis == kX && outline.edge(index).outward().x == 0;
  return is_slope(outline.edge(index), footing) ||
         (is_top && index > 0 && is_slope(outline.edge(index - 1), footing)) ||
         (is_top && index + 1 < outline.edges && is_slope(outline.edge(index + 1), footing));
}

void take_nearer(Meeting& first, Meeting met, Axis axis) {
  if (met.distance > first.distance) return;
  if (met.distance == first.distance) {
    met.rise = max(met.rise, first.rise);
    const bool faces_apart = int64_t{met.normal[1 - axis]} * first.normal[1 - axis] < 0;
    // Where two edges meet the box at once, a wall's normal is the one to report, and of floors the more level.
    const double tilt = abs(1.0 * first.normal.x * met.normal.y) - abs(1.0 * met.normal.x * first.normal.y);
    if ((tilt < 0) == (axis == kY)) met.normal = first.normal;
    // Between two that face apart it is wedged, as if on something flat.
    if (faces_apart) met.normal = on_axes(axis, met.normal[axis], 0);
    met.walkable &= first.walkable;
  }
  first = met;
}

// With `sinks`, the box passes through the slopes that it could walk on.
Meeting sweep_part(const Rect& box, Side side, int32_t reach, const Outline& outline, const Footing& footing, Side open,
                   bool sinks) {
  const Side up = opposite(footing.down);
  const Rect area = stretched(box, side, reach);
  Meeting first;
  for (uint32_t i = 0; (i = outline.next_edge(area, i)) < outline.edges; ++i) {
    const Edge edge = outline.edge(i);
    if (edge.one_sided && !faces(edge.outward(), opposite(side))) continue;
    const BandExtent extent(edge, box, axis_of(side));
    if (extent.empty()) continue;
    Meeting met{sign_of(side) * (extent[opposite(side)] - box[side]), 0, false, extent.normal(opposite(side))};
    if (met.distance < 0 || (open != kNoSide && !faces(met.normal, open))) continue;
    const bool is_floor = footing.can_walk(met.normal);
    met.walkable = is_floor && axis_of(side) == kX;
    if (met.distance > reach - (met.walkable ? 1 : 0)) continue;
    if (sinks &&
        ((is_floor && met.is_slanted()) ||
         (edge.radius > 0 ? is_floor && is_slope(edge, footing) : is_hillside(outline, i, axis_of(side), footing))))
      continue;
    if (axis_of(side) == kX) {
      const BandExtent passed(edge, stretched(box, side, met.walkable ? reach : met.distance + 1), kY);
      if (!passed.empty()) met.rise = sign_of(up) * (passed[up] - box[footing.down]);
    }
    take_nearer(first, met, axis_of(side));
  }
  return first;
}

// What is left of a box whose lower corners have sunk into a hill: its middle, and all that is above the hill.
struct SunkBox {
  SunkBox(const Rect& box, const Footing& footing) : middle(box), top(box), sink(footing.sink(box)) {
    middle[kLeft] = middle[kRight] = box[kLeft] + box.size(kX) / 2;
    top[footing.down] -= sign_of(footing.down) * sink;
  }

  Rect middle;
  Rect top;
  int32_t sink;
};

}  // namespace

bool overlaps(const Rect& box, const Outline& outline) {
  for (uint32_t i = 0; (i = outline.next_edge(box, i)) < outline.edges; ++i) {
    const BandExtent extent(outline.edge(i), box, kY);
    if (extent[kUp] < box[kDown] && extent[kDown] > box[kUp]) return true;
  }
  return encloses(outline, Vec2{box[kLeft] + 0.5 * box.size(kX), box[kUp] + 0.5 * box.size(kY)});
}

Meeting sweep_box(const Rect& box, Side side, int32_t reach, const Outline& outline, Footing footing, Side open) {
  if (!footing.centred) return sweep_part(box, side, reach, outline, footing, open, false);
  const SunkBox sunk(box, footing);
  Meeting first = sweep_part(sunk.middle, side, reach, outline, footing, open, false);
  Meeting above = sweep_part(sunk.top, side, reach, outline, footing, open, false);
  above.rise += above.walkable ? 0 : sunk.sink;
  take_nearer(first, above, axis_of(side));
  if (!footing.on_hill) take_nearer(first, sweep_part(box, side, reach, outline, footing, open, true), axis_of(side));
  return first;
}

Meeting sweep_outline(const Outline& moving, Side side, int32_t reach, const Outline& fixed, Side open) {
  const double length = reach + 1.0;
  Impact impact{1};
  if (!cast_outline(moving, to_vec2(on_axes(axis_of(side), sign_of(side), 0)) * length, fixed, impact)) return {};
  // What the division left over is far less than this.
  const auto distance = static_cast<int32_t>(impact.fraction * length + 1e-6);
  const Point normal = to_direction(impact.normal);
  if (distance > reach || (open != kNoSide && !faces(normal, open)) || overlaps(moving, fixed)) return {};
  return {distance, 0, false, normal};
}

bool has_slope_in(const Rect& area, const Outline& outline, Footing footing) {
  const Side up = opposite(footing.down);
  for (uint32_t i = 0; (i = outline.next_edge(area, i)) < outline.edges; ++i) {
    const Edge edge = outline.edge(i);
    const BandExtent extent(edge, area, kY);
    if (extent[kUp] > area[kDown] || extent[kDown] < area[kUp] || (edge.one_sided && !faces(edge.outward(), up)))
      continue;
    const bool is_floor = footing.can_walk(extent.normal(up));
    if (is_slope(edge, footing) ? edge.radius == 0 || is_floor : is_floor && extent.normal(up).x != 0) return true;
  }
  return false;
}

int32_t depth_in(const Rect& box, Side side, const Outline& outline, Footing footing) {
  if (footing.centred && footing.on_hill) {
    const SunkBox sunk(box, footing);
    return max(depth_in(sunk.middle, side, outline), depth_in(sunk.top, side, outline));
  }
  int32_t depth = 0;
  for (Rect at = box; overlaps(at, outline); at = moved(box, side, depth)) {
    // It can only come free where it leaves an edge behind.
    Rect ahead = at;
    ahead[side] = sign_of(side) * (kWorldEdge + 2 * kMaxShapeReach);
    int64_t next = INT32_MAX;
    for (uint32_t i = 0; (i = outline.next_edge(ahead, i)) < outline.edges; ++i) {
      const BandExtent extent(outline.edge(i), at, axis_of(side));
      const int64_t exit = sign_of(side) * (int64_t{extent[side]} - at[opposite(side)]);
      if (!extent.empty() && exit > 0) next = min(next, exit);
    }
    if (depth + next > kMaxShapeReach * 2) return kMaxShapeReach * 2;
    depth += static_cast<int32_t>(next);
  }
  return depth;
}

}  // namespace carom::world
