#include "world/balls/parts.h"

// What the members' paths make of the world.
namespace carom::world::balls {
namespace {

void queue_hit(World& world, uint32_t entity, const Contact& contact, double speed) {
  if (!listens(world, entity, bit(kHitEvent))) return;
  world::Event& event = queue_event(world, entity, kHitEvent, contact.side, contact.other_id);
  event.detail = speed_of(speed);
  event.contact = contact;
}

// Gives a box, which has moved by the velocity that it was given, the one that it is to leave with.
void hand_back(World& world, Member& member) {
  Body& body = world.state.bodies[member.entity];
  for (Axis axis = 0; axis < 2 && has(member, kPushed); ++axis) {
    if (body.velocity[axis] == member.given[axis] && (member.steered & bit(axis)) != 0)
      body.velocity[axis] = speed_of(along(member.velocity - member.carry, axis));
  }
  if (has(member, kHalted) && has(body, kInfinite)) body.velocity[kX] = body.velocity[kY] = 0;
  member.velocity = from_speed(body.velocity) + member.carry;
}

// It has gone further than a ball had room for.
void take_back(World& world, Member& member) {
  const Vec2 back = member.path.at(1);
  Body& body = world.state.bodies[member.entity];
  for (Axis axis = 0; axis < 2; ++axis) {
    const int32_t distance = nearest(along(back, axis));
    if (distance == 0) continue;
    const Side side = side_toward(axis, distance);
    apply_shove(world, side, plan_shove(world, member.entity, side, abs(distance), kNone, false));
    if (body.velocity[axis] * int64_t{distance} < 0) body.velocity[axis] = 0;
  }
}

// Wherever a search could find a ball. It spares most boxes their search, where they outnumber the balls.
MarkedPlaces places_of_balls(World& world) {
  const BallStep& step = world.balls;
  MarkedPlaces places(16 * kPixel);
  if (world.activity.solids.size() < step.ball_count + step.sleeping_balls) {
    places.mark(kWorld);
    return places;
  }
  for (const Member& member : step.members) {
    if (has(member, kRound)) places.mark(bounds_ahead(world, member, 0, step.now));
  }
  // One that slept when the step began is also found where it lay.
  for (uint32_t slot = 0; step.sleeping_balls > 0 && slot < world.broadphase.proxies.size(); ++slot) {
    if (world.broadphase.holds(slot) && world.broadphase.proxies[slot].group >= kBallGroups)
      places.mark(grown(world.box_of(slot), kBoxLeeway + 2));
  }
  return places;
}

}  // namespace

int32_t move_within_world(const World& world, uint32_t entity, Axis axis, int32_t distance) {
  const Side side = side_toward(axis, distance);
  int32_t room = room_in_world(world.state.bodies[entity].position[axis], side);
  for (const uint32_t hitbox : HitboxesOf(world, entity))
    room = min(room, room_in_world(world.box_of(hitbox)[side], side));
  return clamp(distance, -room, room);
}

void log_turn(World& world, const Member& ball, double time) {
  if (time == 0 || time == 1) return;
  int32_t* const position = world.state.bodies[ball.entity].position;
  const auto start = load<Point>(position);
  const Vec2 there = ball.path.at(time) - start_of(world, ball) + to_vec2(start);
  store(position, rounded(lower(higher(there, low_corner(kWorld)), high_corner(kWorld))));
  log_waypoint(world, ball.entity, nearest(time * kInstants));
  store(position, start);
}

void report_hit(World& world, uint32_t ball, uint32_t other, const Contact& contact, Vec2 way, Vec2 other_way) {
  const Member& own = world.balls.members[ball];
  const Vec2 normal = normalized(to_vec2(load<Point>(contact.normal)));
  const double speed = dot(other_way - way, normal);
  if (speed <= 0) return;
  if (dot(way, normal) < 0) queue_hit(world, own.entity, contact, speed);
  if (other != kNone && dot(other_way, normal) > 0)
    queue_hit(world, world.balls.members[other].entity, seen_from_other(world, contact, own.hitbox), speed);
}

void steer_boxes(World& world) {
  BallStep& step = world.balls;
  for (uint32_t i = step.ball_count; i < step.members.size(); ++i) {
    Member& member = step.members[i];
    if (has(member, kRound)) continue;
    Body& body = world.state.bodies[member.entity];
    const Vec2 way = member.path.at(1);
    const Point travel = speeds_of(way);
    member.foreseen = member.foreseen + Point{travel.x / kSpeedPerLength, travel.y / kSpeedPerLength};
    if (!has(member, kPushed)) continue;
    int32_t wanted[2];
    store(wanted, speeds_of(way - member.carry));
    for (Axis axis = 0; axis < 2; ++axis) {
      if (!has(member, kSolved)) wanted[axis] -= wanted[axis] == 0 ? 0 : body.remainder[axis];
      // Where it only stays on what holds it, its own rules do that: with their hits, ledges and slopes.
      const bool held = (member.held & bit(side_toward(axis, body.velocity[axis]))) != 0;
      if (held && abs(wanted[axis]) < kSpeedPerLength && !has(member, kHalted)) continue;
      member.steered |= bit(axis);
    }
    if (has(body, kAsleep)) {
      if ((wanted[kX] | wanted[kY]) == 0 && speeds_of(member.velocity) == Point{}) continue;
      wake(world, member.entity);
    }
    for (Axis axis = 0; axis < 2; ++axis) {
      if ((member.steered & bit(axis)) != 0) body.velocity[axis] = clamp(wanted[axis], -kMaxSpeed, kMaxSpeed);
    }
    member.given = {body.velocity[kX], body.velocity[kY]};
  }
}

// A second sweep, in which each box and wall goes from where it was foreseen to where it is, and only that.
void review_boxes(World& world) {
  BallStep& step = world.balls;
  const uint32_t known = step.members.size();
  step.nearby.clear();
  for (uint32_t i = step.ball_count; i < known; ++i) {
    Member& member = step.members[i];
    if (has(member, kRound)) continue;
    hand_back(world, member);
    const Vec2 miss = to_vec2(member.foreseen - position_in(world.state.bodies[member.entity]));
    member.flags &= ~kHalted;
    member.path = max(abs(miss.x), abs(miss.y)) > kFlush ? Path{miss, -miss} : Path{};
    if (dot(member.path.way, member.path.way) > 0) step.nearby.push(i);
  }
  const MarkedPlaces balls = places_of_balls(world);
  for (uint32_t i = 0; i < world.activity.solids.size(); ++i) {
    const uint32_t entity = world.activity.solids[i];
    if (find_member(world, entity) != kNone) continue;
    const Body& body = world.state.bodies[entity];
    const Vec2 back = to_vec2(position_at_start(world, entity) - position_in(body));
    if (dot(back, back) == 0 || !is_near_balls(world, entity, back, balls)) continue;
    step.nearby.push(enlist(world, entity));
    step.members.back().path = {back, -back};
    step.members.back().flags |= kRestless;
  }
  if (step.nearby.empty()) return;
  for (Member& member : step.members) {
    if (!has(member, kRound)) continue;
    member.path = {member.path.at(1), {}};
    member.events = member.impacts = 0;
    member.overrun_by = 0;
    member.backing[kX] = member.backing[kY] = 0;
  }
  for (const uint32_t member : step.nearby) follow(world, member, 0);
  for (const uint32_t member : step.nearby) alert_balls_near(world, member, 0);
  sweep(world);
  for (const uint32_t member : step.nearby) {
    if (has(step.members[member], kHalted)) take_back(world, step.members[member]);
    step.members[member].path = {};
  }
}

}  // namespace carom::world::balls
