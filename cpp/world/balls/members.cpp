#include "world/balls/parts.h"

// Who takes part in a step.
namespace carom::world::balls {
namespace {

// The grid's sums stay within an int32 for a reach up to this.
constexpr double kLargestReach = 1 << 27;
// So many are quicker to try one by one.
constexpr uint32_t kFewObstacles = 8;

Point rounded(Vec2 point) { return {nearest(point.x), nearest(point.y)}; }

// As far as its velocity takes a box or wall, if nothing stops it.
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
  const Vec2 low{box[kLeft] + min(from.x, to.x), box[kUp] + min(from.y, to.y)};
  return area_along(low, {box[kRight] + max(from.x, to.x), box[kDown] + max(from.y, to.y)}, 1);
}

void list_obstacles(World& world, uint32_t entity) {
  BallStep& step = world.balls;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if ((blockers_of(world, hitbox) & step.groups) == 0) continue;
    const Body& body = world.state.bodies[entity];
    const Rect bounds = grown(swept(world, hitbox, {}, free_way(body)), has(body, kInfinite) ? 0 : kBoxLeeway);
    const double reach = 0.5 * max(bounds.size(kX), bounds.size(kY)) + 1;
    const Point centre = rounded(centre_of(bounds));
    const bool in_grid = reach <= kLargestReach && step.giants.size() >= kFewObstacles;
    (in_grid ? step.obstacles : step.giants).push({bounds, hitbox});
    if (in_grid) step.obstacle_reaches.push({centre.x, centre.y, static_cast<float>(reach)});
  }
}

void recall(World& world, Member& member, const Trace* trace) {
  if (trace == world.state.balls.traces.end() || trace->id != member.id) return;
  member.flags =
      (member.flags & ~kFresh) | (trace->flags & (kPressed | kJammed)) * kWasPressed | (trace->flags & kBuried);
  member.calm = min(trace->calm, kCalmSteps);
  world.balls.effort = max<uint32_t>(world.balls.effort, trace->effort);
  member.earlier = from_speed(trace->velocity);
}

inline Member& append_member(World& world, uint32_t entity) {
  BallStep& step = world.balls;
  const Body& body = world.state.bodies[entity];
  step.member_of[entity] = step.members.size();
  step.members.resize_for_overwrite(step.members.size() + 1);
  Member& member = step.members.back() = {};
  member.entity = entity;
  member.id = body.id;
  member.flags = kFresh;
  member.due = -1;
  member.inverse_mass = is_immovable(body) ? 0 : 1 / clamp(body.mass, 1e-15, 1e15);
  if (!has(body, kStuck)) member.velocity = from_speed(body.velocity);
  const Point pull{pull_on(world, entity, kX), pull_on(world, entity, kY)};
  if (body.traits != 0) {
    member.bounce = static_cast<float>(world.traits_of(entity).bounce);
    member.grip = static_cast<float>(world.traits_of(entity).grip);
    step.any_bounce |= member.bounce > 0;
    step.any_grip |= member.grip > 0;
  }
  // What it was given beside its weight. Damping takes a part of that, so anything from none to all counts as weight.
  for (Axis axis = 0; axis < 2; ++axis)
    member.pace =
        max(member.pace, abs(body.velocity[axis] - clamp(body.velocity[axis], min(pull[axis], 0), max(pull[axis], 0))) /
                             kCalmVelocities);
  step.heard |= world.listening[entity];
  return member;
}

inline Member& append_ball(World& world, uint32_t entity) {
  Member& ball = append_member(world, entity);
  const Body& body = world.state.bodies[entity];
  ball.hitbox = circle_of(world, entity);
  const Rect& box = world.box_of(ball.hitbox);
  const bool picky = has(body, kIgnoring) || world.state.hitboxes[ball.hitbox].one_way != kNoSide;
  const double spin = world.state.turns[entity].spin;
  const int32_t remainder[2] = {body.remainder[kX], body.remainder[kY]};
  ball.flags |= kRound | (picky ? kPicky : 0);
  ball.radius = box.size(kX) / 2;
  ball.path = {centre_of(box) + from_speed(remainder), ball.velocity};
  ball.rim = (has(body, kFlipX) ? -spin : spin) * ball.radius;
  world.balls.any_picky |= picky;
  return ball;
}

// The balls that are awake, and a count of the rest.
uint32_t list_balls(World& world) {
  BallStep& step = world.balls;
  Array<Body>& bodies = world.state.bodies;
  step.members.clear();
  step.discs.clear();
  step.reaches.clear();
  step.tags.clear();
  step.bonds.clear();
  step.queue.clear();
  step.any_wall_moves = false;
  step.any_carrier = world.tiles.has_surfaces;
  step.nearby.clear();
  step.groups = step.sleepers = step.sleeping_balls = step.stray_balls = step.effort = 0;
  step.heard = world.world_listening;
  step.any_bounce = step.any_grip = step.any_picky = false;
  const Trace* trace = world.state.balls.traces.begin();
  const Trace* const last = world.state.balls.traces.end();
  uint32_t resting = 0;
  for (uint32_t entity = 0; entity < bodies.size(); ++entity) {
    Body& body = bodies[entity];
    if ((body.flags & (kBall | kAsleep)) != kBall) {
      if (!has(body, kPhysical)) continue;
      if (has(body, kBall)) {
        step.groups |= bit(world.state.hitboxes[circle_of(world, entity)].group);
        ++step.sleeping_balls;
      }
      const bool moves = !has(body, kBall) && (!has(body, kAsleep) || spins(world, entity));
      step.sleepers += (body.flags & (kAsleep | kInfinite)) == kAsleep ? 1 : 0;
      resting += moves ? 0 : 1;
      if (!moves) continue;
      step.nearby.push(entity);
      step.any_wall_moves |= has(body, kInfinite) && is_moving(body);
      step.any_carrier |= carries(body) && is_moving(body);
      continue;
    }
    Member& ball = append_ball(world, entity);
    while (trace != last && trace->id < body.id) ++trace;
    recall(world, ball, trace);
    const Rect& box = world.box_of(ball.hitbox);
    const Point centre{box[kLeft] + ball.radius, box[kUp] + ball.radius};
    const double reach = ball.radius + margin_of(ball.radius) + length_of(ball.velocity) / 2;
    step.discs.push({centre.x, centre.y, static_cast<float>(ball.radius), static_cast<float>(ball.inverse_mass)});
    step.reaches.push({centre.x + body.velocity[kX] / (2 * kSpeedPerLength),
                       centre.y + body.velocity[kY] / (2 * kSpeedPerLength), static_cast<float>(reach)});
    step.tags.push({body.id, false, false, 0});
    step.groups |= bit(world.state.hitboxes[ball.hitbox].group);
  }
  step.ball_count = step.members.size();
  return resting;
}

// With few things at rest, it is quicker for each to find the balls near it than for each ball to ask the broad phase.
void list_the_rest(World& world, uint32_t resting) {
  BallStep& step = world.balls;
  step.obstacles.clear();
  step.obstacle_reaches.clear();
  step.giants.clear();
  step.strays.clear();
  step.stray_boxes.clear();
  step.lists_all = resting <= 4 * (step.ball_count + step.nearby.size());
  if (step.lists_all) {
    for (uint32_t entity = 0; entity < world.state.bodies.size(); ++entity) {
      const uint32_t flags = world.state.bodies[entity].flags;
      if ((flags & kPhysical) != 0 && (flags & (kBall | kAsleep)) != kBall) list_obstacles(world, entity);
    }
  } else {
    for (const uint32_t entity : step.nearby) list_obstacles(world, entity);
  }
  step.ball_grid.build(step.reaches);
  step.obstacle_grid.build(step.obstacle_reaches);

  bool all_near = !step.lists_all || step.obstacles.size() > step.ball_count;
  all_near |= world.tiles.groups_in_use != 0;
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    const Reach& reach = step.reaches[i];
    if (all_near || max(abs(reach.x), abs(reach.y)) + 2.0 * reach.radius > kWorldEdge)
      step.members[i].flags |= kNearSurface;
  }
  if (all_near) return;
  step.found.clear();
  for (const Array<Obstacle>* const list : {&step.giants, &step.obstacles}) {
    for (const Obstacle& obstacle : *list) step.ball_grid.search(obstacle.bounds, step.found, kLeeway);
    while (!step.found.empty()) step.members[step.found.pop()].flags |= kNearSurface;
  }
}

// Wakes the sleeping balls that an entity may reach and, if it is a ball, the sleeping boxes. Queues them in `marks`.
void wake_around(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const bool round = has(body, kBall);
  const Vec2 way = free_way(body);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups == 0) continue;
    const double radius = 0.5 * world.box_of(hitbox).size(kX);
    const Rect area = grown(swept(world, hitbox, {}, way), static_cast<int32_t>(kTouch));
    for (const uint32_t other : hitboxes_near(world, area, groups, Seeking::kSleepers)) {
      const uint32_t owner = world.state.hitboxes[other].owner;
      const Body& sleeper = world.state.bodies[owner];
      if ((sleeper.flags & (kAsleep | kInfinite)) != kAsleep || ignores(world, body, sleeper)) continue;
      // Less than makes them one island, or two piles could keep waking each other.
      const Rect& box = world.box_of(other);
      const double apart = length_of(centre_of(box) - centre_of(world.box_of(hitbox)) - way * 0.5);
      if (has(sleeper, kBall) ? round && apart > radius + 0.5 * (box.size(kX) + length_of(way)) + 2 * kTouch : !round)
        continue;
      wake(world, owner);
      world.balls.marks.push(owner);
    }
  }
}

bool wake_reached(World& world) {
  BallStep& step = world.balls;
  if (step.sleepers == 0) return false;
  step.marks.clear();
  for (const Member& ball : step.members) {
    if (has(ball, kNearSurface)) wake_around(world, ball.entity);
  }
  for (const uint32_t entity : step.nearby) {
    if (is_moving(world.state.bodies[entity]) || spins(world, entity)) wake_around(world, entity);
  }
  for (uint32_t i = 0; i < step.marks.size(); ++i) wake_around(world, step.marks[i]);
  return !step.marks.empty();
}

}  // namespace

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

bool is_near_balls(World& world, uint32_t entity, Vec2 back) {
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox) & world.balls.groups;
    if (groups == 0) continue;
    const Rect area = grown(swept(world, hitbox, back, {}), static_cast<int32_t>(kTouch));
    for (const uint32_t other : hitboxes_near(world, area, groups, Seeking::kBalls)) {
      if (has(world.state.bodies[world.state.hitboxes[other].owner], kBall)) return true;
    }
  }
  return false;
}

uint32_t circle_of(const World& world, uint32_t entity) {
  for (const uint32_t slot : HitboxesOf(world, entity)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (hitbox.enabled != 0 && (world.state.groups.physical & bit(hitbox.group)) != 0) return slot;
  }
  return kNone;
}

Vec2 pull_of(const World& world, uint32_t entity) {
  const int32_t pull[2] = {pull_on(world, entity, kX), pull_on(world, entity, kY)};
  return from_speed(pull);
}

uint32_t find_member(const World& world, uint32_t entity) {
  const BallStep& step = world.balls;
  const uint32_t member = step.member_of[entity];
  return member < step.members.size() && step.members[member].entity == entity ? member : kNone;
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
    Member& ball = append_ball(world, entity);
    recall(world, ball, first_of(world.state.balls.traces, body.id));
    ball.flags |= kStray | (has(ball, kWasPressed) ? kPressed : 0);
    ball.touched[0] = body.touching;
    step.strays.push(index);
    return index;
  }
  Member& member = append_member(world, entity);
  recall(world, member, first_of(world.state.balls.traces, body.id));
  member.foreseen = position_in(body);
  member.held =
      (has(body, kUnpushableX) ? bit(kLeft) | bit(kRight) : 0) | (has(body, kUnpushableY) ? bit(kUp) | bit(kDown) : 0);
  if (!step.settling) member.listed = rounded(member.path.way = free_way(body));
  return index;
}

bool survey(World& world) {
  BallStep& step = world.balls;
  step.member_of.resize(world.state.bodies.size());
  wake_joined(world);
  pull_springs(world);
  do {
    const uint32_t resting = list_balls(world);
    if (step.ball_count == 0 && step.nearby.empty() && world.state.balls.joints.empty()) return false;
    if (step.groups == 0 && world.state.balls.joints.empty()) return false;
    list_the_rest(world, resting);
  } while (wake_reached(world) && (wake_joined(world), true));
  enlist_joined(world);
  return true;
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
    const Reach& reach = step.reaches[index];
    const double room = reach.radius * kLeeway - member.radius - 2 * kTouch;
    const auto is_within = [&](Vec2 point) {
      const Vec2 off = point - to_vec2({reach.x, reach.y});
      return dot(off, off) <= room * room;
    };
    if (is_within(member.path.at(1)) && is_within(member.path.at(time))) return;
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
