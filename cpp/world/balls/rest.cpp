#include "core/sort.h"
#include "world/balls/parts.h"

// The end of the balls' step: what each touches, and which islands fall asleep.
namespace carom::world::balls {
namespace {

// In speed units. Among others a ball never comes to a perfect stop.
constexpr int32_t kCalmInPile = kSpeedUnit / 64;
constexpr int32_t kCalmAlone = kSpeedUnit / 2048;
// Islands are only looked for once in so many steps.
constexpr uint32_t kIslandPeriod = 8;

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

void count_calm(World& world, Member& member) {
  const Body& body = world.state.bodies[member.entity];
  if (!has(member, kRound)) {
    const Point moved = has(body, kAsleep) ? Point{} : position_in(body) - position_at_start(world, member.entity);
    member.pace = max(member.pace, min(max(abs(moved.x), abs(moved.y)), kPixel) * kSpeedPerLength);
  }
  const int32_t pace =
      max(max(member.pace, abs(speed_of(member.rim))), max(abs(body.velocity[kX]), abs(body.velocity[kY])));
  const int32_t most = has(member, kPressed | kWasPressed | kJoined) ? kCalmInPile
                       : member.touched[1] != 0                      ? kCalmAlone
                                                                     : 0;
  const bool calm = pace <= most && !has(member, kRestless) && !has(body, kCrushed | kStuck | kDropping);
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
    if (has(member, kRound)) world.state.turns[member.entity].spin = 0;
  }
}

}  // namespace

void update_ball_touches(World& world) {
  BallStep& step = world.balls;
  touch_pairs(world);
  for (uint32_t i = 0; i < step.members.size(); ++i) {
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
  bool any_calm = false;
  for (Member& member : step.members) {
    Body& body = world.state.bodies[member.entity];
    if (has(body, kInfinite)) {
      member.calm = 0;
      continue;
    }
    count_calm(world, member);
    any_calm |= member.calm == kCalmSteps;
    if (has(member, kRound) && has(body, kCrushed)) report_crush(world, member.entity);
  }
  if (any_calm && world.state.tick % kIslandPeriod == 0) put_islands_to_sleep(world);
  Array<Trace>& traces = world.state.balls.traces;
  traces.clear();
  traces.reserve(step.members.size());
  for (const Member& member : step.members) {
    const Body& body = world.state.bodies[member.entity];
    if (has(body, kInfinite) || (has(body, kAsleep) && member.calm == kCalmSteps)) continue;
    traces.push_reserved({member.id,
                          {body.velocity[kX], body.velocity[kY]},
                          member.calm,
                          static_cast<uint16_t>(member.flags & (kPressed | kJammed))});
  }
  if (traces.size() > 0 && step.members.size() > step.ball_count) {
    const auto older = [](const Trace& a, const Trace& b) { return a.id < b.id; };
    bool in_order = true;
    for (uint32_t i = 1; i < traces.size(); ++i) in_order &= older(traces[i - 1], traces[i]);
    if (!in_order) sort(traces.begin(), traces.end(), older);
  }
}

}  // namespace carom::world::balls
