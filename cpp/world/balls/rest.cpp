#include "world/balls/parts.h"

// The end of the balls' step: what each touches, and which islands fall asleep.
namespace carom::world::balls {
namespace {

// In speed units. What rests on something never comes to a perfect stop.
constexpr int32_t kCalm = kSpeedUnit / 64;
// Islands are only looked for once in so many steps.
constexpr uint32_t kIslandPeriod = 8;

// Seldom, so that a pile has time to answer.
void adapt_effort(World& world, float deepest) {
  constexpr float kTooDeep = 1.5F * kPixel;
  uint32_t& effort = world.balls.effort = min(world.balls.effort, kMostEffort);
  if (world.state.tick % (2 * kIslandPeriod) != kIslandPeriod + 1) return;
  if (deepest > kTooDeep && effort < kMostEffort) {
    ++effort;
  } else if (deepest < kTooDeep / 4 && effort > 0) {
    --effort;
  }
}

void touch_surfaces(World& world, uint32_t index) {
  BallStep& step = world.balls;
  const bool lively = has(step.members[index], kLively);
  const Surroundings& around = look_at_touches(world, index, 1, lively ? Seeking::kBalls : Seeking::kNoBalls);
  Member& ball = step.members[index];
  for (const Surface* const surface : around.facing) {
    if (is_leaving(world, ball.entity, *surface)) continue;
    ball.touched[1] |= bit(side_against(surface->normal));
    if (surface->member != kNone)
      step.members[surface->member].touched[1] |= bit(opposite(side_against(surface->normal)));
  }
}

// It drops until it is well into the ledge, which then lets it through in any case.
void end_drop(World& world, Member& ball) {
  Body& body = world.state.bodies[ball.entity];
  body.flags &= ~kDropping;
  for (const Surface* const surface :
       look_at_touches(world, &ball - world.balls.members.data(), 1, Seeking::kNoBalls, kDeepest).facing) {
    if (surface->open != kNoSide && surface->entity == kNone) body.flags |= kDropping;
  }
}

// It is crushed in each step until they are apart.
void check_burial(World& world, Member& ball) {
  Body& body = world.state.bodies[ball.entity];
  const Vec2 centre = ball.path.start;
  ball.flags &= ~kBuried;
  for (const uint32_t other :
       hitboxes_near(world, world.box_of(ball.hitbox), blockers_of(world, ball.hitbox), Seeking::kNoBalls)) {
    const Hitbox& theirs = world.state.hitboxes[other];
    const Body& wall = world.state.bodies[theirs.owner];
    if (!has(wall, kInfinite) || theirs.one_way != kNoSide || ignores(world, body, wall)) continue;
    Point corners[5];
    const Proximity near = proximity(outline_of(world, other, corners), centre, ball.radius);
    if (near.distance >= ball.radius - kDeepest) continue;
    crush(body, false, axis_of(side_against(near.normal)));
    ball.flags |= kBuried;
  }
}

void count_calm(World& world, Member& member) {
  const Body& body = world.state.bodies[member.entity];
  if (has(body, kAsleep)) {
    member.calm = kCalmSteps;
    return;
  }
  if (!has(member, kRound)) {
    const Point moved = position_in(body) - position_at_start(world, member.entity);
    member.pace = max(member.pace, min(max(abs(moved.x), abs(moved.y)), kPixel) * kSpeedPerLength);
  }
  const int32_t pace = max(max(member.pace, static_cast<int32_t>(min(abs(member.rim), 1.0 * kPixel) * kSpeedPerLength)),
                           max(abs(body.velocity[kX]), abs(body.velocity[kY])) / kCalmVelocities);
  const int32_t most = member.touched[1] != 0 || has(member, kJoined) ? kCalm : 0;
  const bool calm = pace <= most && (most > 0 || !is_moving(body)) && !has(member, kRestless) &&
                    !has(body, kCrushed | kStuck | kDropping);
  member.calm = calm ? min<int32_t>(member.calm + 1, kCalmSteps) : 0;
}

void report_crush(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  if (listens(world, entity, bit(kCrushedEvent))) {
    queue_event(world, entity, kCrushedEvent).detail =
        (has(body, kCrushedByTeleport) ? kDetailTeleported : 0) | (has(body, kCrushedOnY) ? kDetailOnY : 0);
  }
  body.flags &= ~(kCrushed | kCrushedByTeleport);
}

uint32_t island_of(Array<uint32_t>& parents, uint32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

// Each island is named by its least calm member.
void put_islands_to_sleep(World& world) {
  BallStep& step = world.balls;
  Array<uint32_t>& parents = step.marks;
  parents.resize_for_overwrite(step.members.size());
  for (uint32_t i = 0; i < parents.size(); ++i) parents[i] = i;
  for (const Array<Pair>* const pairs : {&step.pairs, &step.bonds}) {
    for (const Pair pair : *pairs) {
      const uint32_t a = island_of(parents, pair.a);
      const uint32_t b = island_of(parents, pair.b);
      const bool first =
          step.members[a].calm < step.members[b].calm || (step.members[a].calm == step.members[b].calm && a < b);
      parents[first ? b : a] = first ? a : b;
    }
  }
  for (uint32_t i = 0; i < parents.size(); ++i) {
    const Member& member = step.members[i];
    if (step.members[island_of(parents, i)].calm < kCalmSteps) continue;
    Body& body = world.state.bodies[member.entity];
    body.velocity[kX] = body.velocity[kY] = 0;
    body.flags |= kAsleep;
    Trace* const trace = first_of(world.state.balls.traces, member.id);
    if (trace != world.state.balls.traces.end() && trace->id == member.id)
      *trace = {member.id, {}, 0, trace->flags, trace->effort};
    if (has(member, kRound)) world.state.turns[member.entity].spin = 0;
  }
}

}  // namespace

void update_ball_touches(World& world) {
  BallStep& step = world.balls;
  adapt_effort(world, touch_pairs(world));
  for (uint32_t i = 0; i < step.members.size(); ++i) {
    // One that was woken on the way, and not struck, still touches what it did.
    Member& member = step.members[i];
    if (has(member, kRound))
      member.touched[1] |= i < step.ball_count ? step.tags[i].sides : has(member, kLively) ? 0 : member.touched[0];
    if (!has(step.members[i], kRound) || !has(step.members[i], kNearSurface | kLively)) continue;
    if (has(world.state.bodies[step.members[i].entity], kDropping)) end_drop(world, step.members[i]);
    touch_surfaces(world, i);
  }
  for (const Member& member : step.members) {
    Body& body = world.state.bodies[member.entity];
    const auto [before, after] = member.touched;
    if (has(member, kRound)) {
      if ((step.heard & kTouchEvents) != 0 && after != body.touching)
        notify_touches(world, member.entity, body.touching, after);
      body.touching = after;
    } else if (!has(body, kAsleep)) {
      world.activity.movers[member.entity].status &= ~kBatched;
    } else if ((after & ~body.touching) != 0 || (before & ~after) != 0) {
      recheck(world, member.entity);
    }
  }
}

void rest(World& world) {
  BallStep& step = world.balls;
  Array<Trace>& traces = step.new_traces;
  traces.clear();
  traces.reserve(step.members.size());
  bool any_calm = false;
  for (Member& member : step.members) {
    Body& body = world.state.bodies[member.entity];
    if (has(body, kInfinite)) {
      member.calm = 0;
      continue;
    }
    if (has(member, kRound) && has(member, kBuried | kJammed)) check_burial(world, member);
    count_calm(world, member);
    any_calm |= member.calm == kCalmSteps;
    if (has(member, kRound) && has(body, kCrushed)) report_crush(world, member.entity);
    if (has(body, kAsleep)) continue;
    const auto flags = static_cast<uint8_t>(member.flags & (kPressed | kJammed | kBuried));
    const auto effort = static_cast<uint8_t>(has(member, kPressed) ? step.effort : 0);
    traces.push_reserved({member.id, {body.velocity[kX], body.velocity[kY]}, member.calm, flags, effort});
  }
  sort_by_id(traces);
  renew(world, world.state.balls.traces, traces);
  if (any_calm && world.state.tick % kIslandPeriod == 0) put_islands_to_sleep(world);
}

}  // namespace carom::world::balls
