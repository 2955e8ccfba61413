#include "world/contacts/sensors.h"

// The way that an entity took in this step, for finding what it overlapped on it. A single micro-step is its move
// along x and then along y. A longer move is a straight line, but for a waypoint on each side of every contact.
namespace carom::world {

void log_waypoint(World& world, uint32_t entity, int32_t time) {
  Activity& activity = world.activity;
  Mover& mover = activity.movers[entity];
  if (activity.now == kInstants && !has(mover, kFast)) return;
  const int32_t* const position = world.state.bodies[entity].position;
  if (mover.last_waypoint != kNone) time = max(time, activity.waypoints[mover.last_waypoint].time);
  activity.waypoints.push({{position[kX], position[kY]}, time, mover.last_waypoint});
  mover.last_waypoint = activity.waypoints.size() - 1;
}

void trace_path(const World& world, uint32_t entity, Array<Waypoint>& path) {
  const Mover& mover = world.activity.movers[entity];
  const int32_t* const end = world.state.bodies[entity].position;
  const int32_t* const start = has(mover, kActive) ? mover.start : end;
  const auto add = [&](int32_t x, int32_t y, int32_t time) { path.push({{x - end[kX], y - end[kY]}, time, kNone}); };
  path.clear();
  add(end[kX], end[kY], kInstants);
  for (uint32_t i = mover.last_waypoint; i != kNone; i = world.activity.waypoints[i].previous) {
    const Waypoint& waypoint = world.activity.waypoints[i];
    add(waypoint.position[kX], waypoint.position[kY], waypoint.time);
  }
  const bool moved = start[kX] != end[kX] || start[kY] != end[kY];
  if (moved && mover.last_waypoint == kNone && !has(mover, kFast | kClimbed)) add(end[kX], start[kY], kInstants / 2);
  add(start[kX], start[kY], 0);
}

Rect swept_area(const Rect& box, const Waypoint* first, const Waypoint* last) {
  Rect area = shifted(box, first->position[kX], first->position[kY]);
  for (; first != last; ++first) area = hull(area, shifted(box, first->position[kX], first->position[kY]));
  return area;
}

bool crossing(const Rect& box, const int32_t* from, const int32_t* to, const Rect& other, double& enter,
              double& leave) {
  enter = 0;
  leave = 1;
  for (Axis axis = 0; axis < 2; ++axis) {
    // They overlap while the box's offset lies strictly between these.
    const double low = static_cast<double>(other[axis]) - box[axis + 2] - from[axis];
    const double high = static_cast<double>(other[axis + 2]) - box[axis] - from[axis];
    const double move = to[axis] - from[axis];
    if (move == 0) {
      if (low >= 0 || high <= 0) return false;
      continue;
    }
    enter = max(enter, (move > 0 ? low : high) / move);
    leave = min(leave, (move > 0 ? high : low) / move);
  }
  return enter < leave;
}

bool paths_meet(const Rect& a, const Rect& b, const Array<Waypoint>* paths, double& time, const ShapedPair* shaped) {
  uint32_t at[2] = {paths[0].size() - 1, paths[1].size() - 1};
  int32_t from[2] = {0, 0};
  int32_t from_time = -1;
  for (int32_t now = 0;;) {
    int32_t to[2] = {0, 0};
    for (uint32_t i = 0; i < 2; ++i) {
      const Waypoint& last = paths[i][at[i]];
      const Waypoint& next = paths[i][at[i] - (now > last.time ? 1 : 0)];
      for (Axis axis = 0; axis < 2; ++axis) {
        const int64_t way = next.position[axis] - last.position[axis];
        const auto part =
            now > last.time ? static_cast<int32_t>(way * (now - last.time) / max(next.time - last.time, 1)) : 0;
        to[axis] -= sign_of_way(i) * (last.position[axis] + part);
      }
    }
    double leave = 0;
    if (from_time >= 0 && crossing(a, from, to, b, time, leave) &&
        (shaped == nullptr || shaped->meets_on(leg_of(from, to, from_time, now), time))) {
      time = from_time + time * (now - from_time);
      return true;
    }
    if (at[0] == 0 && at[1] == 0) return false;
    from[kX] = to[kX];
    from[kY] = to[kY];
    from_time = now;
    const auto next_time = [&](uint32_t i) { return at[i] == 0 ? INT32_MAX : paths[i][at[i] - 1].time; };
    now = min(next_time(0), next_time(1));
    for (uint32_t i = 0; i < 2; ++i) at[i] -= next_time(i) == now ? 1 : 0;
  }
}

}  // namespace carom::world
