#include "world/balls/parts.h"

// Who takes part in a step.
namespace carom::world::balls {

Vec2 free_way(const Body& body) {
  if (has(body, kAsleep | kStuck)) return {};
  const auto way = [&](Axis axis) { return (body.remainder[axis] + body.velocity[axis]) / kSpeedPerLength; };
  return to_vec2({way(kX), way(kY)});
}

Rect swept(const World& world, uint32_t hitbox, Vec2 from, Vec2 to) {
  Rect box = world.box_of(hitbox);
  const uint32_t owner = world.state.hitboxes[hitbox].owner;
  if (!has(world.state.bodies[owner], kBall) && spins(world, owner)) {
    // No point of it is faster than the fastest corner of its bounds.
    double speed = 0;
    for (Side side = 0; side < 4; ++side) {
      const Vec2 corner = to_vec2({box[side & 2], box[2 * (side & 1) + 1]});
      speed = max(speed, length_of(turning_velocity(world, hitbox, corner)));
    }
    box = grown(box, static_cast<int32_t>(min(speed, kLargestReach)));
  }
  return area_along(low_corner(box) + lower(from, to), high_corner(box) + higher(from, to), 1);
}

bool spins(const World& world, uint32_t entity) {
  if (!has(world.state.bodies[entity], kShaped)) return false;
  bool any = world.state.turns[entity].spin != 0;
  if (!has(world.state.bodies[entity], kInFamily)) return any;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect& box = world.box_of(hitbox);
    for (const Point corner : {Point{box[kLeft], box[kUp]}, Point{box[kRight], box[kDown]}})
      any |= length_of(turning_velocity(world, hitbox, to_vec2(corner))) > 0;
  }
  return any;
}

bool is_near_balls(World& world, uint32_t entity, Vec2 back, const MarkedPlaces& balls) {
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox) & world.balls.groups;
    if (groups == 0) continue;
    const Rect area = grown(swept(world, hitbox, back, {}), static_cast<int32_t>(kTouch));
    if (!balls.may_meet(area)) continue;
    for (const uint32_t other : hitboxes_near(world, area, groups, Seeking::kBalls)) {
      if (has(world.state.bodies[world.state.hitboxes[other].owner], kBall)) return true;
    }
  }
  return false;
}

Vec2 pull_of(const World& world, uint32_t entity) {
  const int32_t pull[2] = {pull_on(world, entity, kX), pull_on(world, entity, kY)};
  return from_speed(pull);
}

uint32_t enlist(World& world, uint32_t entity) {
  BallStep& step = world.balls;
  if (const uint32_t known = find_member(world, entity); known != kNone) return known;
  Body& body = world.state.bodies[entity];
  const uint32_t index = step.members.size();
  if (has(body, kBall)) {
    // It was at rest, and has no contacts in this step to hold it up.
    wake(world, entity);
    body.velocity[kX] = body.velocity[kY] = 0;
    Member& ball = append_member(world, entity);
    ball.flags |= kStray | (has(ball, kWasPressed) ? kPressed : 0);
    ball.touched[0] = body.touching;
    step.strays.push(index);
    return index;
  }
  Member& member = append_member(world, entity);
  member.foreseen = position_in(body);
  member.held =
      (has(body, kUnpushableX) ? bit(kLeft) | bit(kRight) : 0) | (has(body, kUnpushableY) ? bit(kUp) | bit(kDown) : 0);
  if (!step.settling) member.listed = rounded(member.path.way = free_way(body));
  return index;
}

Rect bounds_ahead(const World& world, const Member& member, uint32_t hitbox, double time) {
  if (has(member, kRound)) return area_along(member.path.at(time), member.path.at(1), member.radius);
  return swept(world, hitbox, member.path.at(time), member.path.at(1));
}

void follow(World& world, uint32_t index, double time) {
  BallStep& step = world.balls;
  Member& member = step.members[index];
  if (has(member, kStray)) return;
  if (index < step.ball_count) {
    if (is_within_reach(step, index, member.path.at(1)) && is_within_reach(step, index, member.path.at(time))) return;
    member.flags |= kLively | kNearSurface;
    ++step.stray_balls;
  } else if (!has(member, kRound) && member.inverse_mass > 0) {
    const Body& body = world.state.bodies[member.entity];
    const Vec2 moved = to_vec2(position_in(body) - position_at_start(world, member.entity));
    const Rect listed = area_along({}, to_vec2(member.listed), kBoxLeeway - 2);
    if (contains(listed, area_along(moved + member.path.at(time), moved + member.path.at(1), 0))) return;
  }
  member.flags |= kStray;
  (has(member, kRound) ? step.strays : step.stray_boxes).push(index);
}

}  // namespace carom::world::balls
