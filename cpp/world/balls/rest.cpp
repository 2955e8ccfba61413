#include "world/balls/parts.h"

// The end of the balls' step: what each touches, and which islands fall asleep.
namespace carom::world::balls {
namespace {

// Islands are only looked for once in so many steps.
constexpr uint32_t kIslandPeriod = 8;

// Seldom, so that a pile has time to answer.
void adapt_effort(World& world, float deepest) {
  constexpr float kTooDeep = 1.75F * kPixel;
  uint32_t& effort = world.balls.effort = min(world.balls.effort, kMostEffort);
  if (world.state.tick % (2 * kIslandPeriod) != kIslandPeriod + 1) return;
  if (deepest > kTooDeep && effort < kMostEffort) {
    ++effort;
  } else if (deepest < kTooDeep / 3 && effort > 0) {
    --effort;
  }
}

// It drops until it is well into the ledge, which then lets it through in any case.
void end_drop(World& world, uint32_t ball) {
  Body& body = world.state.bodies[world.balls.members[ball].entity];
  body.flags &= ~kDropping;
  for (const Surface* const surface : look_at_touches(world, ball, 1, Seeking::kNoBalls, kDeepest).facing) {
    if (surface->open != kNoSide && surface->entity == kNone) body.flags |= kDropping;
  }
}

void touch_surfaces(World& world, uint32_t index) {
  BallStep& step = world.balls;
  if (has(world.state.bodies[step.members[index].entity], kDropping)) end_drop(world, index);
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

void finish_rare(World& world, Member& member) {
  Body& body = world.state.bodies[member.entity];
  const auto [before, after] = member.touched;
  if (has(member, kRound)) {
    if (has(member, kBuried | kJammed)) check_burial(world, member);
    if (has(body, kCrushed | kStuck | kDropping)) member.flags |= kRestless;
    report_crush(world, member.entity);
  } else if (!has(body, kAsleep)) {
    // The quick ways of finding a box's touches know nothing of balls.
    world.activity.movers[member.entity].status &= ~kBatched;
    const Point moved = position_in(body) - position_at_start(world, member.entity);
    member.pace = max(member.pace, min(max(abs(moved.x), abs(moved.y)), kPixel) * kSpeedPerLength);
    if (has(body, kExceptions)) member.flags |= kRestless;
  } else if ((after & ~body.touching) != 0 || (before & ~after) != 0) {
    recheck(world, member.entity);
  }
}

void rest(World& world) {
  adapt_effort(world, touch_pairs(world));
  for (const uint32_t ball : world.balls.near_surfaces) touch_surfaces(world, ball);
  if (leave_traces(world) && world.state.tick % kIslandPeriod == 0) put_islands_to_sleep(world);
}

}  // namespace carom::world::balls
