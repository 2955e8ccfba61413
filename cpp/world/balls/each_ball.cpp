#include "world/balls/parts.h"
#include "world/balls/quads.h"

// The loops over all that take part in a step.
namespace carom::world::balls {
namespace {

// A change of velocity since the last step that is larger than this is a kick, and not a steady load.
constexpr float kLargestLoad = 3 * kPixel;
// In speed units. What rests on something never comes to a perfect stop.
constexpr int32_t kCalm = kSpeedUnit / 64;
// A velocity counts for so many times less than a move, as it shivers in a ball that stays where it is.
constexpr int32_t kCalmVelocities = 4;

// Assigning {} would call out of WebAssembly to fill the memory.
void clear(Member& member) {
  using Row __attribute__((may_alias)) = I32x4;
  static_assert(sizeof(Member) % sizeof(I32x4) == 0);
  auto* const rows = reinterpret_cast<volatile Row*>(&member);
  for (uint32_t i = 0; i < sizeof(Member) / sizeof(I32x4); ++i) rows[i] = I32x4{};
}

}  // namespace

Member& append_member(World& world, uint32_t entity, const Trace* trace) {
  BallStep& step = world.balls;
  const Body& body = world.state.bodies[entity];
  step.member_of[entity] = step.members.size();
  step.members.resize_for_overwrite(step.members.size() + 1);
  Member& member = step.members.back();
  clear(member);
  member.entity = entity;
  member.id = body.id;
  member.due = -1;
  if (!is_immovable(body)) member.inverse_mass = 1 / clamp(body.mass, 1e-15, 1e15);
  const Vec2 velocity = member.velocity = has(body, kStuck) ? Vec2{} : from_speed(body.velocity);
  if (body.traits != 0) {
    member.bounce = static_cast<float>(world.traits_of(entity).bounce);
    member.grip = static_cast<float>(world.traits_of(entity).grip);
    step.any_bounce |= member.bounce > 0;
    step.any_grip |= member.grip > 0;
  }
  // What it was given beside its weight. Damping takes a part of that, so anything from none to all counts as weight.
  const I32x4 speeds{body.velocity[kX], body.velocity[kY], 0, 0};
  const I32x4 pulls{pull_on(world, entity, kX), pull_on(world, entity, kY), 0, 0};
  const I32x4 given = lane_abs(speeds - lane_min(lane_max(speeds, lane_min(pulls, I32x4{})), lane_max(pulls, I32x4{})));
  member.pace = max(given[kX], given[kY]) / kCalmVelocities;
  step.heard |= world.listening[entity];
  uint32_t flags = kFresh;
  if (trace != world.state.balls.traces.end() && trace->id == body.id) {
    flags = (trace->flags & (kPressed | kJammed)) * kWasPressed | (trace->flags & kBuried);
    member.calm = min(trace->calm, kCalmSteps);
    member.earlier = from_speed(trace->velocity);
    step.effort = max<uint32_t>(step.effort, trace->effort);
  }
  if (has(body, kBall)) {
    const uint32_t hitbox = member.hitbox = circle_of(world, entity);
    const Rect& box = world.box_of(hitbox);
    const bool picky = has(body, kIgnoring) || world.state.hitboxes[hitbox].one_way != kNoSide;
    const double spin = world.state.turns[entity].spin;
    const int32_t remainder[2] = {body.remainder[kX], body.remainder[kY]};
    const int32_t radius = member.radius = box.size(kX) / 2;
    flags |= kRound | (picky ? kPicky : 0);
    member.path = {to_vec2({box[kLeft] + radius, box[kUp] + radius}) + from_speed(remainder), velocity};
    member.rim = (has(body, kFlipX) ? -spin : spin) * radius;
    step.any_picky |= picky;
  }
  member.flags = flags;
  return member;
}

void list_balls(World& world) {
  BallStep& step = world.balls;
  const uint32_t count = step.ball_count = world.activity.awake_balls.size();
  step.members.clear();
  step.discs.resize_for_overwrite(count);
  step.reaches.resize_for_overwrite(count);
  step.tags.resize_for_overwrite(count);
  step.effort = 0;
  step.heard = world.world_listening;
  step.any_bounce = step.any_grip = step.any_picky = false;
  const Trace* trace = world.state.balls.traces.begin();
  const Trace* const last = world.state.balls.traces.end();
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t entity = world.activity.awake_balls[i];
    const Body& body = world.state.bodies[entity];
    while (trace != last && trace->id < body.id) ++trace;
    const Member& ball = append_member(world, entity, trace);
    const Rect& box = world.box_of(ball.hitbox);
    const Point centre{box[kLeft] + ball.radius, box[kUp] + ball.radius};
    const double reach = ball.radius + margin_of(ball.radius) + length_of(ball.velocity) / 2;
    const Point middle = has(body, kStuck) ? centre
                                           : centre + Point{body.velocity[kX] / (2 * kSpeedPerLength),
                                                            body.velocity[kY] / (2 * kSpeedPerLength)};
    step.discs[i] = {centre.x, centre.y, static_cast<float>(ball.radius), static_cast<float>(ball.inverse_mass)};
    step.reaches[i] = {middle.x, middle.y, static_cast<float>(reach)};
    step.tags[i] = {body.id, false, false, 0};
  }
}

void mark_balls_near_tiles(World& world, bool all) {
  BallStep& step = world.balls;
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    const auto [x, y, radius] = step.reaches[i];
    const Rect area = grown({{x, y, x, y}}, static_cast<int32_t>(radius * kLeeway) + 2);
    if (all || !contains(kWorld, area) ||
        (world.tiles.groups_in_use != 0 &&
         (world.tiles.occupancy.kinds_in(area, blockers_of(world, step.members[i].hitbox)) & ~kOpenCell) != 0)) {
      step.members[i].flags |= kNearSurface;
    }
  }
}

// Gravity, and a game's steering, act on what is pressed through the whole step, as its contacts do.
void add_bodies(World& world, uint32_t first) {
  BallStep& step = world.balls;
  Solver& solver = step.solver;
  const uint32_t count = step.members.size();
  solver.motions.resize_for_overwrite(count);
  solver.loads.resize_for_overwrite(count);
  for (uint32_t i = first; i < count; ++i) {
    const Member& member = step.members[i];
    const auto velocity = lanes_as<F32x4>(moving_at(member.inverse_mass > 0 ? member.velocity : member.path.way));
    const auto change = velocity - lanes_as<F32x4>(moving_at(member.earlier + member.carry));
    const bool steady = has(member, kWasPressed) && !any_lane(lane_abs(change) > kLargestLoad);
    const F32x4 spread = steady ? change : F32x4{};
    // Where a ball lies within its whole position. The pairs need that, or a stiff pile would feel each rounding.
    const Vec2 within = i < step.ball_count ? member.path.start - to_vec2({step.discs[i].x, step.discs[i].y}) : Vec2{};
    store(&solver.motions[i], low_halves(velocity - spread, lanes_as<F32x4>(moving_at(within))));
    store(&solver.loads[i], spread);
  }
}

void take_solution(World& world) {
  BallStep& step = world.balls;
  const Solver& solver = step.solver;
  for (uint32_t i = 0; i < step.members.size(); ++i) {
    Member& member = step.members[i];
    const bool listed = i < step.ball_count;
    if (listed) member.flags |= (step.tags[i].solved ? kSolved : 0) | (step.tags[i].pressed ? kPressed : 0);
    if (has(member, kSolved) && member.inverse_mass > 0) {
      member.path.way = capped(vector_of(solver.motions[i].shift));
      member.velocity = vector_of(solver.motions[i].velocity);
      if (step.any_grip) member.rim += solver.rims[i].speed - static_cast<float>(member.rim);
      if (!listed) member.flags |= kPushed;
    }
    if (listed ? !is_within_reach(step, i, member.path.at(1)) : has(member, kPushed)) follow(world, i, 0);
    if (listed && has(member, kNearSurface | kLively)) schedule(world, i, 0);
  }
}

void place_balls(World& world) {
  BallStep& step = world.balls;
  for (uint32_t i = 0; i < step.members.size(); ++i) {
    Member& ball = step.members[i];
    if (!has(ball, kRound) || ball.inverse_mass == 0) continue;
    Body& body = world.state.bodies[ball.entity];
    const Vec2 start = start_of(world, ball);
    const Point travel = speeds_of(ball.path.at(1) - start, INT32_MAX - 1);
    Point move{travel.x / kSpeedPerLength, travel.y / kSpeedPerLength};
    body.remainder[kX] = static_cast<int16_t>(travel.x % kSpeedPerLength);
    body.remainder[kY] = static_cast<int16_t>(travel.y % kSpeedPerLength);
    ball.pace = max(ball.pace, max(abs(travel.x), abs(travel.y)));
    Point velocity = speeds_of(ball.velocity - ball.carry);
    const bool has_more = world.state.hitboxes[body.first_hitbox].next != kNone;
    if (has_more || max(abs(body.position[kX]), abs(body.position[kY])) > kWorldEdge / 2) {
      const Point allowed{move_within_world(world, ball.entity, kX, move.x),
                          move_within_world(world, ball.entity, kY, move.y)};
      if (allowed.x != move.x) velocity.x = body.remainder[kX] = 0;
      if (allowed.y != move.y) velocity.y = body.remainder[kY] = 0;
      move = allowed;
    }
    store(body.position, I32x4{body.position[kX] + move.x, body.position[kY] + move.y, velocity.x, velocity.y});
    ball.path = {start + to_vec2(move), {}};
    if (i < step.ball_count) store(&step.discs[i], Point{step.discs[i].x, step.discs[i].y} + move);
    if (step.any_grip) {
      double& spin = world.state.turns[ball.entity].spin;
      const double rim = has(body, kFlipX) ? -ball.rim : ball.rim;
      if (rim != spin * ball.radius) spin = clamp(rim / ball.radius, -kMaxSpin, kMaxSpin) + 0.0;
    }
    place_boxes(world, ball.entity);
  }
}

bool leave_traces(World& world) {
  BallStep& step = world.balls;
  for (uint32_t i = 0; i < step.members.size(); ++i) {
    if (has(step.members[i], kNearSurface | kLively) && has(step.members[i], kRound)) touch_surfaces(world, i);
  }
  Array<Trace>& traces = step.new_traces;
  traces.clear();
  traces.reserve(step.members.size());
  bool any_calm = false;
  for (uint32_t i = 0; i < step.members.size(); ++i) {
    Member& member = step.members[i];
    Body& body = world.state.bodies[member.entity];
    if (has(member, kRound)) {
      // One that was woken on the way, and not struck, still touches what it did.
      member.touched[1] |= i < step.ball_count ? step.tags[i].sides : has(member, kLively) ? 0 : member.touched[0];
      if ((step.heard & kTouchEvents) != 0) notify_touches(world, member.entity, body.touching, member.touched[1]);
      body.touching = member.touched[1];
    }
    if ((member.flags & (kRound | kBuried | kJammed)) != kRound || has(body, kExceptions)) finish_rare(world, member);
    if (has(body, kInfinite | kAsleep)) {
      member.calm = has(body, kInfinite) ? 0 : kCalmSteps;
      continue;
    }
    const int32_t speed = max(abs(body.velocity[kX]), abs(body.velocity[kY]));
    const bool rests = member.touched[1] != 0 || has(member, kJoined);
    const bool slow = max(member.pace, speed / kCalmVelocities) <= kCalm && abs(member.rim) * kSpeedPerLength <= kCalm;
    const bool calm = slow && (rests || (member.pace | speed) == 0) && !has(member, kRestless);
    member.calm = calm ? min<int32_t>(member.calm + 1, kCalmSteps) : 0;
    any_calm |= member.calm == kCalmSteps;
    const auto flags = static_cast<uint8_t>(member.flags & (kPressed | kJammed | kBuried));
    const auto effort = static_cast<uint8_t>(has(member, kPressed) ? step.effort : 0);
    traces.push_reserved({member.id, {body.velocity[kX], body.velocity[kY]}, member.calm, flags, effort});
  }
  if (step.members.size() > step.ball_count) sort_by_id(traces);
  renew(world, world.state.balls.traces, traces);
  return any_calm;
}

}  // namespace carom::world::balls
