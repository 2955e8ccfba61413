#include "world/balls/surfaces.h"

#include <span>

#include "core/attributes.h"

namespace carom::world::balls {
namespace {

// Rounding, in length units.
constexpr double kTiny = 1.0 / 1024;
constexpr uint32_t kMostAdvances = 24;
// A wedge may squeeze a ball out this many times as fast as it closes.
constexpr double kFastestSqueeze = 8;

// From the nearest point of a box, or of its nearest side for a point inside. Returns the distance.
double leave_rect(Vec2 low, Vec2 high, Vec2 point, Vec2& normal) {
  normal = point - lower(higher(point, low), high);
  const double distance = length_of(normal);
  if (distance > 0) return distance;
  const double depths[4] = {point.x - low.x, point.y - low.y, high.x - point.x, high.y - point.y};
  Side best = kUp;
  for (Side side = 0; side < 4; ++side) best = depths[side] < depths[best] ? side : best;
  normal = way_toward(best);
  return -depths[best];
}

bool moves_alike(const Surface& a, const Surface& b) {
  const Vec2 apart = a.path.way - b.path.way;
  return a.form != Form::kBall && b.form != Form::kBall && a.spin == b.spin && dot(apart, apart) <= kTouch * kTouch;
}

}  // namespace

CAROM_NOINLINE void copy_rows(void* to, const void* from, uint32_t bytes) {
  const auto copy_row = [&](uint32_t at) {
    store(static_cast<char*>(to) + at, opaque(load<I32x4>(static_cast<const char*>(from) + at)));
  };
  const uint32_t last = bytes - sizeof(I32x4);
  for (uint32_t at = 0; at < last; at += sizeof(I32x4)) copy_row(at);
  copy_row(last);
}

void Surface::measure(Vec2 centre, double ball_radius, double time) {
  Vec2 point = centre - path.at(time);
  Rotation back;
  turning = {};
  if (spin != 0) {
    back = rotation_by(spin * (1 - time));
    turning = tangent_of(point - pivot) * spin;
    point = pivot + rotated(point - pivot, back);
  }
  const Vec2 start = to_vec2(from);
  const Vec2 along = to_vec2(to) - start;
  double distance = 0;
  if (form == Form::kRect) {
    distance = leave_rect(start, to_vec2(to), point, normal);
    at_end = normal.x != 0 && normal.y != 0;
  } else {
    const double projection = dot(point - start, along);
    const double squared = dot(along, along);
    at_end = projection <= 0 || projection >= squared;
    normal = point - start - along * (at_end ? (projection > 0 ? 1 : 0) : projection / squared);
    distance = length_of(normal);
    if (distance == 0) normal = squared > 0 ? normalized(-tangent_of(along)) : Vec2{0, -1};
  }
  if (distance > 0) normal = normal / distance;
  gap = distance - radius - ball_radius;
  blocks = form != Form::kOneSided || cross(normal, along) >= 0;
  if (spin != 0) {
    normal = rotated(normal, {back.cos, -back.sin});
    turning = turning - tangent_of(normal) * (spin * (ball_radius + gap));
  }
  if (open != kNoSide) blocks &= gap >= -kDeepest && dot(normal, way_toward(open)) > kTiny;
}

// Conservative advancement (Mirtich). The distance to a convex shape is convex along a line, so Newton's steps never
// overshoot. Seen from a turning shape the path bends, by no more than `bend`.
double Surface::time_of_impact(const Path& ball, double ball_radius, double now, double until, double least) {
  const Vec2 relative = ball.way - path.way;
  double bend = 0;
  if (spin != 0) {
    const double speed = length_of(relative);
    bend = abs(spin) * (2 * speed + abs(spin) * (length_of(ball.at(now) - path.at(now) - pivot) + speed));
  }
  for (uint32_t advance = 0; advance < kMostAdvances; ++advance) {
    const double room = gap - least;
    const double closing = dot(turning - relative, normal);
    const double rate = closing + __builtin_sqrt(closing * closing + 2 * bend * room);
    if (rate <= kTiny) return kNever;
    const double next = now + 2 * room / rate;
    // One that ends the step all but flush has struck in it.
    if (next > until && (least < 0 || room - rate / 2 * (until - now) > kFlush)) return kNever;
    now = min(next, until);
    measure(ball.at(now), ball_radius, now);
    if (gap - least <= 1.0 / 16) break;
    if (now == until) return gap <= kFlush ? now : kNever;
  }
  return now;
}

void Surroundings::face(Surface* first, Surface* last, Vec2 centre, double radius, double time, double reach) {
  centre_ = centre;
  radius_ = radius;
  bool passing = false;
  for (Surface& surface : std::span(first, last)) {
    surface.measure(centre, radius, time);
    passing |= surface.open != kNoSide && surface.gap < -kDeepest;
  }
  facing.clear();
  for (Surface& surface : std::span(first, last)) {
    // One that is passing through a ledge must not catch on the ledge's next tile.
    if (passing && surface.open != kNoSide && surface.at_end) surface.blocks = false;
    if (!surface.blocks || surface.gap > reach) continue;
    uint32_t place = facing.size();
    for (facing.push(nullptr); place > 0 && facing[place - 1]->gap > surface.gap; --place)
      facing[place] = facing[place - 1];
    facing[place] = &surface;
    if (facing.size() > 4 * kMostFacing) facing.pop();
  }
  uint32_t kept = 0;
  for (Surface* const surface : facing) {
    const Vec2 point = centre - surface->normal * (radius + surface->gap);
    bool hidden = kept == kMostFacing;
    for (uint32_t i = 0; i < kept && !hidden; ++i) {
      // A box that has run over the ball does not keep it from a wall.
      if (facing[i]->yields && facing[i]->gap < -kDeepest && !surface->yields) continue;
      hidden = height_over(*facing[i], point) < 1.0 / 16 && moves_alike(*facing[i], *surface);
    }
    if (!hidden) facing[kept++] = surface;
  }
  facing.resize_for_overwrite(kept);
}

bool Surroundings::is_buried(const Surface& surface) const {
  if (facing.empty() || surface.entity != kNone) return false;
  const Surface& plane = *facing[0];
  if (plane.entity != kNone || plane.gap > kFlush) return false;
  Point ends[2] = {surface.from, surface.to};
  if (surface.form == Form::kRect && plane.normal.x * plane.normal.y < 0) std::swap(ends[0].x, ends[1].x);
  return max(height_over(plane, to_vec2(ends[0])), height_over(plane, to_vec2(ends[1]))) < 1.0 / 16;
}

// In a plane, the nearest point of a convex region is the point itself, or on one line, or where two cross.
bool keep_within(const Limit* limits, uint32_t count, Vec2& x) {
  const Vec2 wanted = x;
  double farthest = 0;
  for (uint32_t i = 0; i < count; ++i) farthest = max(farthest, limits[i].least);
  farthest = kFastestSqueeze * (farthest + kFlush) + 2 * length_of(wanted);
  double best = farthest * farthest;
  bool found = false;
  const auto consider = [&](Vec2 point) {
    const double squared = dot(point - wanted, point - wanted);
    bool allowed = squared < best;
    for (uint32_t i = 0; i < count && allowed; ++i) allowed = dot(limits[i].normal, point) >= limits[i].least - kTiny;
    if (!allowed) return;
    x = point;
    best = squared;
    found = true;
  };
  consider(wanted);
  for (uint32_t i = 0; i < count && best > 0; ++i) {
    const auto& [normal, least] = limits[i];
    const Vec2 foot = wanted + normal * (least - dot(normal, wanted));
    consider(foot);
    for (uint32_t j = 0; j < i; ++j) {
      const double slant = cross(normal, limits[j].normal);
      if (slant != 0) consider(foot + tangent_of(normal) * ((limits[j].least - dot(limits[j].normal, foot)) / slant));
    }
  }
  return found;
}

}  // namespace carom::world::balls
