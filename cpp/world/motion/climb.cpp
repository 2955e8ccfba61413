#include "world/motion/climb.h"

#include <algorithm>
#include <initializer_list>

#include "core/sort.h"
#include "world/motion/escape.h"
#include "world/motion/pass.h"

// Slopes, low ledges and clipped corners. Climbing is part of the move along x: a climber is raised, moved like any
// other, and lowered again.
namespace carom::world {
namespace {

bool is_near_slope(World& world, uint32_t entity, int32_t shift, int32_t below) {
  bool found = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const TileCast cast = tile_cast(world, hitbox, world.box_of(hitbox));
    found |= cast.is_near_slope(shift, below) ||
             has_shaped_slope(world, cast, stretched(cast.feet(below), side_toward(kX, -shift), abs(shift)));
  }
  return found;
}

// After a move along x: down again to the y of its start, and further to keep to the ground. Returns whether it stands.
bool keep_to_ground(World& world, uint32_t entity, int32_t start, int32_t shift, bool grounded) {
  const Side down = foot_side(world, entity);
  const Traits& traits = world.traits_of(entity);
  const int32_t lift = max(sign_of(down) * (start - world.state.bodies[entity].position[kY]), 0);
  int32_t descent = descent_along(traits.max_slope, shift);
  if (!grounded || !is_near_slope(world, entity, shift, lift + descent)) descent = 0;
  if (grounded && shift != 0) descent = max(descent, to_length(traits.snap_down));
  // Only a later micro-step would ask whether it still stands.
  if (lift + descent == 0)
    return grounded && (world.activity.now == kInstants || free_distance(world, entity, down, 1) == 0);
  const int32_t drop = free_distance(world, entity, down, lift + descent + 1);
  const bool stands = drop <= lift + descent;
  displace(world, entity, down, stands ? drop : lift);
  return stands;
}

void note_lift(World& world, uint32_t entity) {
  Mover& mover = world.activity.movers[entity];
  if (!has(mover, kLifted)) world.motion.lifted.push({entity, world.state.bodies[entity].position[kY]});
  mover.status |= kLifted;
}

// Two that push each other may be lifted by different amounts, which must not part them.
void hold_pushes(World& world) {
  MotionScratch& scratch = world.motion;
  for (const Separation& separation : scratch.separations) {
    const Node& a = scratch.nodes[separation.node[0]];
    const Node& b = scratch.nodes[separation.node[1]];
    const uint32_t flags = world.state.bodies[a.entity].flags | world.state.bodies[b.entity].flags;
    if (((a.flags | b.flags) & kClimbs) == 0 || (flags & (kInfinite | kUnpushableX)) != 0) continue;
    scratch.held.push({2 * a.entity + 1, {b.entity, separation.gap}});
    scratch.held.push({2 * b.entity, {a.entity, separation.gap}});
    unbatch(world, a.entity);
    unbatch(world, b.entity);
  }
  sort(scratch.held.begin(), scratch.held.end(), [](const HeldPush& a, const HeldPush& b) {
    return a.key != b.key                     ? a.key < b.key
           : a.ahead.entity != b.ahead.entity ? a.ahead.entity < b.ahead.entity
                                              : a.ahead.distance < b.ahead.distance;
  });
}

void slip_past_corner(World& world, uint32_t entity, Side side, int32_t reach) {
  const int32_t most = min(to_length(world.traits_of(entity).corner_slip), kFar / 64);
  const Obstacle wall = look_ahead(world, entity, kNoOffset, side, reach);
  if (wall.distance > reach) return;
  const Axis across = 1 - axis_of(side);
  int32_t inside[2] = {0, 0};
  inside[axis_of(side)] = sign_of(side) * (wall.distance + 1);
  for (const Side aside : {across, opposite(across)}) {
    const int32_t nudge = way_out(world, entity, inside, aside, most);
    if (nudge == 0 || nudge > most || free_distance(world, entity, aside, nudge) < nudge) continue;
    int32_t offset[2] = {0, 0};
    offset[across] = sign_of(aside) * nudge;
    if (look_ahead(world, entity, offset, side, reach).distance <= reach) continue;
    displace(world, entity, aside, nudge);
    return;
  }
}

}  // namespace

int32_t run_on_carrier(const World& world, const Node& node) {
  const uint32_t index = world.activity.movers[node.entity].ride;
  if (index == kNone) return 0;
  const Array<Ride>& rides = world.motion.rides;
  return has(world.state.bodies[rides[rides[index].root].entity], kShaped) ? node.goal - rides[index].given_shift : 0;
}

bool is_grounded(const World& world, uint32_t entity) {
  const Mover& mover = world.activity.movers[entity];
  const Side down = ground_side(world, entity);
  if (down == kNoSide || axis_of(down) != kY || sign_of(down) * world.state.bodies[entity].velocity[kY] < 0)
    return false;
  if (has(mover, kAlone) && world.activity.alone_have_moved) return false;
  return has(mover, kGrounded) || (!has(mover, kAirborne) && (mover.start_touching & bit(down)) != 0);
}

int32_t lift_needed(World& world, uint32_t entity, Side side, int32_t reach, bool grounded) {
  const int32_t step_height = grounded ? min(to_length(world.traits_of(entity).step_height), kFar / 128) : 0;
  const int32_t up = -sign_of(foot_side(world, entity));
  return plan_lift(world.profiles[entity], step_height, reach, [&](int32_t lift) {
    const int32_t offset[2] = {0, up * lift};
    return look_ahead(world, entity, offset, side, reach);
  });
}

void lift_climbers(World& world) {
  MotionScratch& scratch = world.motion;
  hold_pushes(world);
  scratch.climbers.clear();
  for (const Node& node : scratch.nodes) {
    if (has(node, kClimbs)) scratch.climbers.push(node.entity);
  }
  sort(scratch.climbers.begin(), scratch.climbers.end());
  for (const uint32_t entity : scratch.climbers) {
    const Node& node = scratch.nodes[world.activity.movers[entity].node];
    note_lift(world, entity);
    for (Way way = 0; way < 2; ++way) {
      const int32_t run = sign_of_way(way) * run_on_carrier(world, node);
      if (node.wanted[way] < 0 && run <= 0) continue;
      const int32_t lift = lift_needed(world, entity, 2 * way, max(node.wanted[way], run), is_grounded(world, entity));
      const Side up = opposite(foot_side(world, entity));
      const int32_t room = plan_shove(world, entity, up, lift, kNone, false);
      for (const Spacing& shoved : scratch.shoved) {
        if (shoved.distance >= room) continue;
        wake(world, shoved.entity);
        note_lift(world, shoved.entity);
        world.activity.movers[shoved.entity].status |= kClimbed;
      }
      apply_shove(world, up, room);
    }
  }
}

// The lowest go first, to make room for those on top of them.
void return_to_ground(World& world) {
  MotionScratch& scratch = world.motion;
  Array<Mover>& movers = world.activity.movers;
  for (const Node& node : scratch.nodes) {
    if (node.shift == 0 || has(movers[node.entity], kBatched) || has(world.state.bodies[node.entity], kInfinite))
      continue;
    if (is_grounded(world, node.entity)) note_lift(world, node.entity);
  }
  sort(scratch.lifted.begin(), scratch.lifted.end(), [](Spacing a, Spacing b) { return a.entity < b.entity; });
  for (uint32_t i = 0; i < scratch.lifted.size(); ++i) {
    const uint32_t entity = scratch.lifted[i].entity;
    scratch.lowest_first.push(-foot_level(world, entity, foot_side(world, entity)), i);
  }
  while (!scratch.lowest_first.empty()) {
    const auto [entity, start] = scratch.lifted[scratch.lowest_first.pop().item];
    Mover& mover = movers[entity];
    int32_t shift = mover.node == kNone ? 0 : scratch.nodes[mover.node].shift;
    const int32_t run = mover.node == kNone ? 0 : run_on_carrier(world, scratch.nodes[mover.node]);
    if (abs(run) > abs(shift)) shift = run;
    const bool stands = keep_to_ground(world, entity, start, shift, is_grounded(world, entity));
    mover.status = (mover.status & ~(kLifted | kGrounded)) | (stands ? kGrounded : kAirborne);
    const Side down = foot_side(world, entity);
    const int32_t drop = sign_of(down) * (world.state.bodies[entity].position[kY] - start);
    if (drop <= 0) continue;
    mover.status |= kClimbed;
    lower_riders(world, entity, down, drop);
  }
}

void slip_past_corners(World& world, const Array<uint32_t>& entities, Axis axis, const Shortcut* shortcut) {
  Array<uint32_t>& slippers = world.motion.slippers;
  slippers.clear();
  for (const uint32_t entity : entities) {
    if ((world.profiles[entity].habits & kSlips) != 0 && !is_immovable(world.state.bodies[entity]))
      slippers.push(entity);
  }
  if (!std::is_sorted(slippers.begin(), slippers.end())) sort(slippers.begin(), slippers.end());
  for (const uint32_t entity : slippers) {
    const int32_t goal = travel_due(world, entity, axis) / kSpeedPerLength;
    const Side side = side_toward(axis, goal);
    const Side down = ground_side(world, entity);
    if (goal == 0 || (down != kNoSide && side != opposite(down))) continue;
    if (shortcut == nullptr || !shortcut->is_clear(world, entity, side, abs(goal)))
      slip_past_corner(world, entity, side, abs(goal));
  }
}

int32_t walk(World& world, uint32_t entity, Side side, int32_t reach, bool grounded) {
  const int32_t start = world.state.bodies[entity].position[kY];
  slide(world, entity, opposite(foot_side(world, entity)), lift_needed(world, entity, side, reach, grounded));
  const int32_t distance = slide(world, entity, side, reach);
  if (has_gravity(world)) keep_to_ground(world, entity, start, sign_of(side) * distance, grounded);
  return distance;
}

}  // namespace carom::world
