#include "core/attributes.h"
#include "world/balls/parts.h"
#include "world/balls/quads.h"

// The loops over all that take part in a step.
namespace carom::world::balls {
namespace {

// A change of velocity since the last step that is larger than this is a kick, and not a steady load.
constexpr float kLargestLoad = 3 * kPixel;
// In speed units. What rests on something never comes to a perfect stop.
constexpr int32_t kCalm = kSpeedUnit / 64;
// In speed units too, with room to round.
constexpr int32_t kFarthestMove = INT32_MAX - kSpeedUnit;
// A velocity counts for a quarter of a move, as it shivers in a ball that stays where it is.
constexpr int32_t kCalmVelocityBits = 2;

// Assigning {} would call out of WebAssembly to fill the memory.
inline void clear(Member& member) {
  using Row __attribute__((may_alias)) = I32x4;
  static_assert(sizeof(Member) % sizeof(I32x4) == 0);
  auto* const rows = reinterpret_cast<volatile Row*>(&member);
#pragma GCC unroll 16
  for (uint32_t i = 0; i < sizeof(Member) / sizeof(I32x4); ++i) rows[i] = I32x4{};
}

inline I32x4 twice(const void* pair) { return lanes_as<I32x4>(I64x2{load<int64_t>(pair), load<int64_t>(pair)}); }
inline I32x4 upper_pair(I32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 2, 3, 2, 3); }
inline Vec2 first_pair(I32x4 lanes) { return vec2_of(to_doubles(lanes)); }
inline int32_t larger_size(I32x4 pair) {
  const I32x4 sizes = lane_abs(pair);
  return lane_max(sizes, __builtin_shufflevector(sizes, sizes, 1, 0, 3, 2))[0];
}

// Toward zero, so that left and right are alike.
template <int32_t Divisor>
inline I32x4 divided(I32x4 lanes) {
  constexpr int kBits = __builtin_ctz(Divisor);
  static_assert(Divisor == 1 << kBits);
  return (lanes + lanes_as<I32x4>(lanes_as<U32x4>(lanes >> 31) >> (32 - kBits))) >> kBits;
}

// How fast it was made to go, beside its weight. Damping takes a part of that, so anything from none to all is weight.
inline int32_t pace_of(I32x4 speeds, I32x4 pulls) {
  const I32x4 weight = lane_min(lane_max(speeds, lane_min(pulls, I32x4{})), lane_max(pulls, I32x4{}));
  return larger_size(speeds - weight) >> kCalmVelocityBits;
}

// Returns the flags that it gives.
inline uint32_t take_trace(BallStep& step, Member& member, const Trace& trace) {
  member.calm = trace.calm;
  member.earlier = from_speed(trace.velocity);
  if (trace.effort > step.effort) step.effort = trace.effort;
  return (trace.flags & (kPressed | kJammed)) * kWasPressed | (trace.flags & kBuried);
}

// What only a ball has. One that comes below `ball_count` also gets its disc, its reach and its tag.
CAROM_INLINE void take_circle(World& world, uint32_t index, Member& ball, const Body& body, I32x4 speeds) {
  BallStep& step = world.balls;
  const bool compound = world.state.hitboxes[body.first_hitbox].next != kNone;
  const uint32_t hitbox = ball.hitbox = compound ? circle_of(world, ball.entity) : body.first_hitbox;
  const Hitbox& circle = world.state.hitboxes[hitbox];
  ball.flags |= compound ? kRound | kCompound : kRound;
  if (has(body, kIgnoring) || circle.one_way != kNoSide) [[unlikely]] {
    ball.flags |= kPicky;
    step.any_picky = true;
  }
  const I32x4 box = world.box_of(hitbox).lanes();
  const I32x4 radii = (upper_pair(box) - box) >> 1;
  const I32x4 centre = box + radii;
  const double radius = first_pair(radii).x;
  const double rim = world.state.turns[ball.entity].spin * radius;
  const Vec2 velocity = ball.velocity;
  ball.radius = radii[kX];
  ball.path = {first_pair(centre) + first_pair(load_shorts(body.remainder)) * (1.0 / kSpeedPerLength), velocity};
  ball.rim = has(body, kFlipX) ? -rim : rim;
  if (index >= step.ball_count) return;
  const double reach = radius + margin_of(radius) + length_of(velocity) / 2;
  const F32x4 sizes = to_floats(F64x2{radius, ball.inverse_mass}, splat(reach));
  Reach& own = step.reaches[index];
  store(&step.discs[index], low_halves(lanes_as<F32x4>(centre), sizes));
  store_low(&own, lanes_as<F32x4>(centre + divided<2 * kSpeedPerLength>(speeds)));
  own.radius = sizes[2];
  step.tags[index] = {ball.id, false, false, 0, circle.group};
}

// They are in order of id.
CAROM_NOINLINE void append_members(World& world, const uint32_t* entities, uint32_t count) {
  BallStep& step = world.balls;
  if (count == 0) return;
  uint32_t index = step.members.size();
  step.members.resize_for_overwrite(index + count);
  const Trace* trace = first_of(world.state.balls.traces, world.state.bodies[*entities].id);
  const Trace* const last = world.state.balls.traces.end();
  I32x4 farthest{};
  for (const uint32_t* const end = entities + count; entities != end; ++entities, ++index) {
    const uint32_t entity = *entities;
    const Body& body = world.state.bodies[entity];
    Member& member = step.members[index];
    step.member_of[entity] = index;
    step.heard |= world.listening[entity];
    clear(member);
    member.entity = entity;
    member.id = body.id;
    member.due = -1;
    member.pace = pace_of(twice(body.velocity), twice(world.profiles[entity].pull));
    if (!is_immovable(body)) member.inverse_mass = inverse_mass_of(body);
    const I32x4 speeds = has(body, kStuck) ? I32x4{} : twice(body.velocity);
    member.velocity = first_pair(speeds) * (1.0 / kSpeedPerLength);
    if (body.traits != 0) {
      member.bounce = static_cast<float>(world.traits_of(entity).bounce);
      member.grip = static_cast<float>(world.traits_of(entity).grip);
      step.any_bounce |= member.bounce > 0;
      step.any_grip |= member.grip > 0;
    }
    while (trace != last && trace->id < body.id) ++trace;
    member.flags = trace != last && trace->id == body.id ? take_trace(step, member, *trace++) : kFresh;
    if (!has(body, kBall)) continue;
    take_circle(world, index, member, body, speeds);
    farthest = lane_max(farthest, lane_abs(world.box_of(member.hitbox).lanes()));
  }
  step.any_far_out |= any_lane(farthest > kWorldEdge / 2);
}

}  // namespace

Member& append_member(World& world, uint32_t entity) {
  append_members(world, &entity, 1);
  return world.balls.members.back();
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
  step.any_bounce = step.any_grip = step.any_picky = step.any_far_out = false;
  append_members(world, world.activity.awake_balls.data(), count);
}

void mark_balls_near_tiles(World& world, bool all) {
  BallStep& step = world.balls;
  if (!all && !step.any_far_out && world.tiles.groups_in_use == 0) return;
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    const Reach& reach = step.reaches[i];
    const F64x2 extent = splat(double{reach.radius * kLeeway + 2});
    const Rect area = to_rect(twice(&reach) + nearest_integers(-extent, extent));
    if (all || !contains(kWorld, area) ||
        (world.tiles.occupancy.kinds_in(area, world.derived.blocks[step.tags[i].group]) & ~kOpenCell) != 0) {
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
  const Member* member = step.members.data() + first;
  const Disc* const discs = step.discs.data();
  Motion* const motions = solver.motions.data();
  Motion* const loads = solver.loads.data();
  step.near_surfaces.reserve(count + 1);
  uint32_t* near = step.near_surfaces.data();
  for (uint32_t i = first, listed = step.ball_count; i < count; ++i, ++member) {
    *near = i;
    near += has(*member, kNearSurface) ? 1 : 0;
    const Vec2 velocity = member->inverse_mass > 0 ? member->velocity : member->path.way;
    const auto change = lanes_as<F32x4>(moving_at(velocity - (member->earlier + member->carry)));
    const bool steady = has(*member, kWasPressed) && !any_lane(lane_abs(change) > kLargestLoad);
    const F32x4 spread = steady ? change : F32x4{};
    // Where a ball lies within its whole position. The pairs need that, or a stiff pile would feel each rounding.
    const Vec2 within = i < listed ? member->path.start - to_vec2(load<Point>(discs + i)) : Vec2{};
    store(motions + i, to_floats(lanes_of(velocity), lanes_of(within)) - spread);
    store(loads + i, spread);
  }
  step.near_surfaces.resize_for_overwrite(near - step.near_surfaces.data());
}

void take_solution(World& world) {
  BallStep& step = world.balls;
  const Solver& solver = step.solver;
  // What is left for the sweep comes after, so that this loop calls nothing.
  Array<uint32_t>& unusual = step.marks;
  unusual.clear();
  unusual.reserve(step.members.size());
  Member* member = step.members.data();
  for (uint32_t i = 0, count = step.members.size(); i < count; ++i, ++member) {
    const bool listed = i < step.ball_count;
    if (listed) member->flags |= step.tags[i].solved * kSolved | step.tags[i].pressed * kPressed;
    if (has(*member, kSolved) && member->inverse_mass > 0) {
      member->path.way = capped(vector_of(solver.motions[i].shift));
      member->velocity = vector_of(solver.motions[i].velocity);
      if (step.any_grip) member->rim += solver.rims[i].speed - static_cast<float>(member->rim);
      if (!listed) member->flags |= kPushed;
    }
    if (listed ? has(*member, kNearSurface | kLively) || !is_within_reach(step, i, member->path.at(1))
               : has(*member, kPushed)) {
      unusual.push_reserved(i);
    }
  }
  start_sweep(world, unusual);
}

void place_balls(World& world) {
  BallStep& step = world.balls;
  world.query_grid.outdate();
  const uint32_t wary = step.any_far_out ? kRound : kCompound;
  step.near_surfaces.reserve(step.members.size() + 1);
  uint32_t* near = step.near_surfaces.data();
  // The most travel, and the most velocity.
  const I32x4 most = opaque(I32x4{kFarthestMove, kFarthestMove, kMaxSpeed, kMaxSpeed});
  const F64x2 within[2] = {to_doubles(most), to_doubles(upper_pair(most))};
  Member* ball = step.members.data();
  for (uint32_t i = 0, count = step.members.size(); i < count; ++i, ++ball) {
    if (!has(*ball, kRound)) [[unlikely]]
      continue;
    *near = i;
    near += has(*ball, kNearSurface | kLively) ? 1 : 0;
    if (ball->inverse_mass == 0) [[unlikely]]
      continue;
    Body& body = world.state.bodies[ball->entity];
    Rect& box = world.broadphase.boxes[ball->hitbox];
    const I32x4 centre = twice(&box) + ball->radius;
    const auto in_speeds = [](Vec2 way, F64x2 limit) {
      return lane_min(lane_max(lanes_of(way * kSpeedPerLength), -limit), limit);
    };
    // Its travel, and then its velocity.
    I32x4 speeds = nearest_integers(in_speeds(ball->path.at(1) - first_pair(centre), within[0]),
                                    in_speeds(ball->velocity - ball->carry, within[1]));
    ball->pace = max(ball->pace, larger_size(speeds));
    const I32x4 travel = __builtin_shufflevector(speeds, speeds, 0, 1, 0, 1);
    I32x4 move = divided<kSpeedPerLength>(travel);
    I32x4 left = travel - move * kSpeedPerLength;
    if (has(*ball, wary)) {
      const Point allowed{move_within_world(world, ball->entity, kX, move[kX]),
                          move_within_world(world, ball->entity, kY, move[kY])};
      const I32x4 free = twice(&allowed) == move;
      move = twice(&allowed);
      speeds &= free;
      left &= free;
    }
    body.remainder[kX] = static_cast<int16_t>(left[kX]);
    body.remainder[kY] = static_cast<int16_t>(left[kY]);
    store(body.position, __builtin_shufflevector(twice(body.position) + move, speeds, 0, 1, 6, 7));
    ball->path = {first_pair(centre + move), {}};
    if (i < step.ball_count) store_low(&step.discs[i], lanes_as<F32x4>(centre + move));
    if (step.any_grip) {
      double& spin = world.state.turns[ball->entity].spin;
      const double rim = has(body, kFlipX) ? -ball->rim : ball->rim;
      if (rim != spin * ball->radius) spin = clamp(rim / ball->radius, -kMaxSpin, kMaxSpin) + 0.0;
    }
    box = to_rect(box.lanes() + move);
    if (has(*ball, kCompound) || !contains(world.broadphase.proxies[ball->hitbox].fat, box)) [[unlikely]]
      place_boxes(world, ball->entity);
  }
  step.near_surfaces.resize_for_overwrite(near - step.near_surfaces.data());
}

bool leave_traces(World& world) {
  BallStep& step = world.balls;
  Array<Trace>& traces = step.new_traces;
  traces.reserve(step.members.size());
  bool any_calm = false;
  Trace* next = traces.data();
  const Trace* tail = next;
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
    uint32_t calm = 0;
    if (member.pace <= kCalm) {
      const int32_t speed = larger_size(twice(body.velocity));
      const bool rests = member.touched[1] != 0 || has(member, kJoined) || (member.pace | speed) == 0;
      if (rests && speed >> kCalmVelocityBits <= kCalm && abs(member.rim) <= 1.0 * kCalm / kSpeedPerLength &&
          !has(member, kRestless))
        calm = min<uint32_t>(member.calm + 1, kCalmSteps);
      any_calm |= calm == kCalmSteps;
    }
    member.calm = calm;
    next->id = member.id;
    store(next->velocity, load<uint64_t>(body.velocity));
    next->calm = calm;
    next->flags = member.flags & (kPressed | kJammed | kBuried);
    next++->effort = has(member, kPressed) ? step.effort : 0;
    if (i < step.ball_count) tail = next;
  }
  traces.resize_for_overwrite(next - traces.data());
  renew(world, world.state.balls.traces, traces, tail - traces.data());
  return any_calm;
}

}  // namespace carom::world::balls
