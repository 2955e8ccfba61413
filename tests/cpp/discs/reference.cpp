#include "discs/reference.h"

#include <cmath>

namespace carom::test {
namespace {

using discs::Disc;
using discs::Filter;
using discs::Joint;
using discs::Vec2;
using discs::Wall;
using discs::WallKind;

struct Point {
  double x;
  double y;
};

Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
Point operator-(Point a) { return {-a.x, -a.y}; }
Point operator*(Point a, double s) { return {a.x * s, a.y * s}; }
Point operator/(Point a, double s) { return {a.x / s, a.y / s}; }
double operator*(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double size(Point a) { return std::sqrt(a * a); }
Point point(Vec2 lanes) { return {lanes[0], lanes[1]}; }

struct Body {
  Point p;
  Point v;
  double radius;
  const Disc* disc;
};

bool flags_meet(Filter a, Filter b) { return (a.group & b.mask) != 0 && (b.group & a.mask) != 0; }

bool meet_disc(Body& a, Body& b) {
  const Point d = a.p - b.p;
  const double reach = a.radius + b.radius;
  if (!(0 < d * d && d * d <= reach * reach) || !flags_meet(a.disc->filter, b.disc->filter)) return false;
  const Point n = d / size(d);
  const double k = a.disc->inv_mass / (a.disc->inv_mass + b.disc->inv_mass);
  const double depth = reach - size(d);
  a.p = a.p + n * (depth * k);
  b.p = b.p - n * (depth - depth * k);
  if (const double s = n * (a.v - b.v); s < 0) {
    const double j = s * (a.disc->b_coef * b.disc->b_coef + 1);
    a.v = a.v - n * (k * j);
    b.v = b.v + n * (j - k * j);
  }
  return true;
}

// Each of these returns whether there is a contact to report.
bool bounce(Body& body, const Wall& wall, Point n, double depth) {
  body.p = body.p + n * depth;
  if (const double s = n * body.v; s < 0) body.v = body.v - n * (s * (body.disc->b_coef * wall.b_coef + 1));
  return !std::isnan(depth);
}

bool meet_plane(Body& body, const Wall& plane) {
  const double depth = plane.offset - point(plane.point) * body.p + body.radius;
  return depth > 0 && bounce(body, plane, point(plane.point), depth);
}

bool meet_vertex(Body& body, const Wall& vertex) {
  const Point d = body.p - point(vertex.point);
  return 0 < d * d && d * d <= body.radius * body.radius && bounce(body, vertex, d / size(d), body.radius - size(d));
}

bool meet_side(Body& body, const Wall& segment, Point n, double h) {
  const double bias = segment.offset;
  if ((bias == 0 && h < 0) || bias < 0) {
    n = -n;
    h = -h;
  }
  if (bias != 0 && h < -std::fabs(bias)) return false;
  return !(h >= body.radius) && bounce(body, segment, n, body.radius - h);
}

bool meet_segment(Body& body, const Wall& segment, Point a, Point b) {
  const double f = segment.curve_f;
  if (!std::isfinite(f)) {
    if ((body.p - a) * (b - a) <= 0 || (body.p - b) * (b - a) >= 0) return false;
    const Point u = a - b;
    const Point n = Point{-u.y, u.x} / size(u);
    return meet_side(body, segment, n, n * (body.p - b));
  }
  const Point m = (b - a) * 0.5;
  const Point c = {a.x + m.x - m.y * f, a.y + m.y + m.x * f};
  const double sign = f <= 0 ? -1 : 1;
  const Point d = body.p - c;
  const bool inside = Point{c.y - a.y, a.x - c.x} * sign * d > 0 && Point{b.y - c.y, c.x - b.x} * sign * d > 0;
  if (inside == (f <= 0) || size(d) == 0) return false;
  return meet_side(body, segment, d / size(d), size(d) - size(a - c));
}

void solve(const Joint& joint, Body& a, Body& b) {
  const Point d = a.p - b.p;
  if (size(d) <= 0) return;
  const Point n = d / size(d);
  double k = a.disc->inv_mass / (a.disc->inv_mass + b.disc->inv_mass);
  if (std::isnan(k)) k = 0.5;
  double target = joint.min_length;
  double sign = 0;
  if (joint.min_length >= joint.max_length) {
    sign = 0;
  } else if (size(d) <= joint.min_length) {
    sign = 1;
  } else if (size(d) >= joint.max_length) {
    target = joint.max_length;
    sign = -1;
  } else {
    return;
  }
  const double e = target - size(d);
  if (std::isfinite(joint.strength)) {
    const Point f = n * (joint.strength * e * 0.5);
    a.v = a.v + f * a.disc->inv_mass;
    b.v = b.v - f * b.disc->inv_mass;
    return;
  }
  a.p = a.p + n * (e * k) * 0.5;
  b.p = b.p - n * (e - e * k) * 0.5;
  if (const double s = n * (a.v - b.v); sign * s <= 0) {
    a.v = a.v - n * (k * s);
    b.v = b.v + n * (s - k * s);
  }
}

struct PlacedWall {
  const Wall* wall;
  Point a;
  Point b;
};

std::vector<PlacedWall> in_meeting_order(const Array<Wall>& walls) {
  std::vector<PlacedWall> placed;
  for (const WallKind kind : {WallKind::kPlane, WallKind::kSegment, WallKind::kVertex}) {
    for (const Wall& wall : walls) {
      const auto end = [&](uint32_t id) {
        return kind == WallKind::kSegment ? point(walls[find_by_id(walls, id)].point) : Point{};
      };
      if (wall.kind == kind && !discs::is_tombstone(wall.id)) placed.push_back({&wall, end(wall.v0), end(wall.v1)});
    }
  }
  return placed;
}

bool meet_wall(Body& body, const PlacedWall& placed) {
  const Wall& wall = *placed.wall;
  if (!flags_meet(body.disc->filter, wall.filter)) return false;
  if (wall.kind == WallKind::kSegment) return meet_segment(body, wall, placed.a, placed.b);
  return wall.kind == WallKind::kPlane ? meet_plane(body, wall) : meet_vertex(body, wall);
}

}  // namespace

std::vector<Meeting> reference_step(State& state) {
  std::vector<Body> bodies;
  for (uint32_t i = 0; i < state.discs.size(); ++i) {
    const Disc& disc = state.discs[i];
    const Point v = point(disc.velocity);
    bodies.push_back({point(state.positions[i]) + v, (v + point(disc.gravity)) * disc.damping, disc.radius, &disc});
  }

  std::vector<Meeting> touches;
  const std::vector<PlacedWall> walls = in_meeting_order(state.geometry.walls);
  Body* const end = bodies.data() + bodies.size();
  for (Body* a = bodies.data(); a != end; ++a) {
    for (Body* b = a + 1; b != end; ++b) {
      if (meet_disc(*a, *b)) touches.push_back({a->disc->id, b->disc->id});
    }
    if (a->disc->inv_mass == 0) continue;
    for (const PlacedWall& wall : walls) {
      if (meet_wall(*a, wall)) touches.push_back({a->disc->id, wall.wall->id});
    }
  }

  for (int pass = 0; pass < 2; ++pass) {
    for (const Joint& joint : state.geometry.joints) {
      solve(joint, bodies[find_by_id(state.discs, joint.d0)], bodies[find_by_id(state.discs, joint.d1)]);
    }
  }

  for (uint32_t i = 0; i < bodies.size(); ++i) {
    state.positions[i] = Vec2{bodies[i].p.x, bodies[i].p.y};
    state.discs[i].velocity = Vec2{bodies[i].v.x, bodies[i].v.y};
  }
  return touches;
}

}  // namespace carom::test
