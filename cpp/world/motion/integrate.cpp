#include "world/batch/walker_lanes.h"
#include "world/stages.h"

// Stage 2, and who takes part in the step.
namespace carom::world {
namespace {

// For an entity that nothing blocks.
void drift(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  Mover& mover = world.scratch.movers[entity];
  if (micro_steps(body.velocity[kX], body.velocity[kY]) > 1) mover.status |= kFast;
  for (Axis axis = 0; axis < 2; ++axis) {
    const int32_t travel = body.remainder[axis] + body.velocity[axis];
    const Side side = side_toward(axis, travel);
    int32_t room = room_in_world(body.position[axis], side);
    for (const uint32_t hitbox : HitboxesOf(world, entity))
      room = min(room, room_in_world(world.box_of(hitbox)[side], side));
    const int32_t distance = abs(travel / kSpeedPerLength);
    body.position[axis] += sign_of(side) * min(distance, room);
    body.remainder[axis] = static_cast<int16_t>(travel % kSpeedPerLength);
    if (distance >= room) body.velocity[axis] = body.remainder[axis] = 0;
    mover.done[axis] = kInstants;
  }
  place_boxes(world, entity);
}

// A large world that has come to rest need not keep the room that it took to get there.
constexpr uint32_t kLargeScratch = 8192;
constexpr uint32_t kQuietSteps = 16;

void give_back_scratch(World& world) {
  Scratch& scratch = world.scratch;
  world.index.give_back_memory();
  scratch.crowd = {};
  scratch.near.release();
  scratch.facing.release();
  scratch.crowd_gaps.release();
  scratch.nodes.release();
  scratch.gaps.release();
  scratch.active.release();
  scratch.due.release();
  scratch.pile.release();
}

// The rare part of joining a step.
void take_stock(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  Mover& mover = world.scratch.movers[entity];
  if (has(body, kDirty) && !has(body, kStuck)) mover.start_touching = find_touching(world, entity, false);
  if (has(body, kAsleep)) {
    mover.status |= kSupporting;
    body.flags |= kBesideSleeper;
  }
  body.flags &= ~(kAsleep | kDirty);
}

inline void activate(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  Mover& mover = world.scratch.movers[entity];
  (has(body, kBall) ? world.scratch.strays : world.scratch.active).push(entity);
  mover.start[kX] = body.position[kX];
  mover.start[kY] = body.position[kY];
  mover.status = is_moving(body) ? kActive | kStirred : kActive;
  mover.start_touching = body.touching;
  world.scratch.heard |= world.listening[entity];
  world.scratch.any_carrier |= has(body, kInfinite | kCarries);
  if (has(body, kAsleep | kDirty)) take_stock(world, entity);

  if (has(body, kStuck)) return;
  if (body.traits != 0 || has(body, kProbes) || world.tiles.has_surfaces) {
    apply_traits(world, entity, mover.start_touching, body.velocity);
  } else if ((body.flags & (kInfinite | kPhysical)) == kPhysical) {
    for (Axis axis = 0; axis < 2; ++axis) {
      body.velocity[axis] = clamp(body.velocity[axis] + world.derived.gravity[axis], -kMaxSpeed, kMaxSpeed);
    }
  }
  if (has(body, kBall)) {
    mover.status |= kFast;
  } else if (!has(body, kPhysical)) {
    if (!has(body, kJointed)) drift(world, entity);
  } else if (!is_slow(body)) {
    schedule(world, entity);
  }
}

// activate() for a run of plain, slow entities with the default traits. Returns the first that is not one.
const uint32_t* activate_plain(World& world, const uint32_t* next) {
  Scratch& scratch = world.scratch;
  Body* const bodies = world.state.bodies.data();
  Mover* const movers = scratch.movers.data();
  const uint32_t* const listening = world.listening.data();
  const I32x4 gravity{0, 0, world.derived.gravity[kX], world.derived.gravity[kY]};
  const I32x4 slow{INT32_MAX, INT32_MAX, kWidestDetour, kWidestDetour};
  uint32_t* active = scratch.active.end();
  uint32_t heard = scratch.heard;
  for (const uint32_t* const end = scratch.rescans.end(); next != end; ++next) {
    const uint32_t entity = *next;
    Body& body = bodies[entity];
    const I32x4 motion = load<I32x4>(body.position) + gravity;
    if ((((body.flags & kPlainMask) ^ kPlain) | body.traits | lane_bits(slow - lane_abs(motion))) != 0) break;
    Mover& mover = movers[entity];
    store(mover.start, load<uint64_t>(body.position));
    mover.status = load<uint64_t>(body.velocity) != 0 ? kActive | kStirred : kActive;
    mover.start_touching = body.touching;
    store(body.position, motion);
    heard |= listening[entity];
    *active++ = entity;
  }
  scratch.heard = heard;
  scratch.active.resize_for_overwrite(active - scratch.active.data());
  return next;
}

// Moves what can be moved four at a time, and lists the rest in scratch.rescans, but for those that sleep on.
void list_unmoved(World& world, bool any_walkers) {
  const uint32_t count = world.state.bodies.size();
  const Body* const bodies = world.state.bodies.data();
  world.scratch.rescans.reserve(count + 1);
  uint32_t* const listed = world.scratch.rescans.data();
  uint32_t size = 0;
  const auto list = [&](uint32_t entity) {
    const Body& body = bodies[entity];
    const uint32_t rest = body.flags & (kAsleep | kDirty | kCrushed | kStuck);
    listed[size] = entity;
    size += ((rest ^ kAsleep) | body.velocity[kX] | body.velocity[kY]) != 0 ? 1 : 0;
  };
  uint32_t entity = 0;
  if (any_walkers && count >= 4) {
    WalkerLanes lanes(world);
    for (const uint32_t end = lanes.is_of_use() ? count & ~3U : 0; entity < end;) {
      const uint32_t batch = min(end - entity, WalkerLanes::kBatch);
      uint64_t left = ~lanes.walk(entity, batch) & UINT64_MAX >> (WalkerLanes::kBatch - batch);
      for (; left != 0; left &= left - 1) list(entity + __builtin_ctzll(left));
      entity += batch;
    }
  }
  for (; entity < count; ++entity) list(entity);
  world.scratch.rescans.resize_for_overwrite(size);
}

}  // namespace

void apply_traits(World& world, uint32_t entity, uint32_t touching, int32_t* result) {
  const Body& body = world.state.bodies[entity];
  const Traits& traits = world.traits_of(entity);
  const int32_t pulls[2] = {pull_on(world, entity, kX), pull_on(world, entity, kY)};
  for (Axis axis = 0; axis < 2; ++axis) {
    double velocity = traits.damping * (body.velocity[axis] + pulls[axis]);
    const Side ground = side_toward(1 - axis, pulls[1 - axis]);
    if (pulls[1 - axis] != 0 && (touching & bit(ground)) != 0 && velocity != 0) {
      const Touch* const under =
          world.tiles.has_surfaces ? widest_touch(gather_touches(world, entity, ground)) : nullptr;
      const double friction = under != nullptr && under->friction >= 0 ? under->friction : to_speed(traits.friction);
      velocity -= clamp(velocity, -friction, friction);
    }
    double most = traits.max_speed[axis] == __builtin_inf() ? kMaxSpeed : to_speed(traits.max_speed[axis]);
    if (has(body, kProbes)) most = min(most, world.tiles.smallest_tile * (kSpeedPerLength / 2.0));
    result[axis] = static_cast<int32_t>(clamp(velocity, -most, most));
  }
}

void wake(World& world, uint32_t entity) {
  if (!has(world.scratch.movers[entity], kActive)) activate(world, entity);
}

void wake_neighbours(World& world, uint32_t entity) {
  Scratch& scratch = world.scratch;
  if (!has(scratch.movers[entity], kSupporting)) return;
  scratch.movers[entity].status &= ~kSupporting;
  scratch.pile.clear();
  scratch.pile.push(entity);
  for (uint32_t next = 0; next < scratch.pile.size(); ++next) {
    const uint32_t support = scratch.pile[next];
    if (next > 0) {
      wake(world, support);
      if (!has(scratch.movers[support], kSupporting)) continue;
      scratch.movers[support].status &= ~kSupporting;
    }
    note_passed(world, support);
    for (const uint32_t hitbox : HitboxesOf(world, support)) {
      for (const uint32_t other : sorted_around(world, hitbox, world.box_of(hitbox), blockers_of(world, hitbox))) {
        const uint32_t owner = world.state.hitboxes[other].owner;
        const bool resting = has(world.state.bodies[owner], kAsleep) || has(scratch.movers[owner], kSupporting);
        if (resting && leans(world, owner, flush_side(world.box_of(other), world.box_of(hitbox))))
          scratch.pile.push(owner);
      }
    }
  }
}

void accelerate_all(World& world) {
  Scratch& scratch = world.scratch;
  scratch.active.clear();
  scratch.strays.clear();
  scratch.recheck.clear();
  scratch.waypoints.clear();
  scratch.schedule.clear();
  scratch.due.clear();
  scratch.now = 0;
  scratch.any_landed = scratch.any_carrier = scratch.any_passed = scratch.readmitted = false;
  scratch.heard = world.world_listening;
  scratch.logs_paths = world.tiles.has_open_cells;
  bool any_walkers = false;
  for (uint32_t groups = world.index.groups_in_use; groups != 0; groups &= groups - 1) {
    const uint32_t in_use = world.index.groups_in_use | world.tiles.groups_in_use;
    scratch.logs_paths |= (world.derived.reports[__builtin_ctz(groups)] & in_use) != 0;
    const uint32_t blockers = world.derived.blocks[__builtin_ctz(groups)];
    any_walkers |= (blockers & world.index.groups_in_use) == 0 && (blockers & world.tiles.groups_in_use) != 0;
  }
  world.derived.index_is_stale |= any_walkers;
  const Body* const bodies = world.state.bodies.data();
  list_unmoved(world, any_walkers);
  const bool in_runs = !any_walkers && !world.tiles.has_surfaces;
  if (in_runs) scratch.active.reserve(scratch.rescans.size());
  for (const uint32_t* next = scratch.rescans.begin(); next != scratch.rescans.end(); ++next) {
    if (in_runs && (next = activate_plain(world, next)) == scratch.rescans.end()) break;
    const uint32_t entity = *next;
    const uint32_t flags = bodies[entity].flags;
    if (any_walkers && (flags & (kPlainMask | kBesideSleeper) & ~kDirty) == kPlain && walk(world, entity)) continue;
    activate(world, entity);
    if ((flags & kAsleep) != 0) scratch.due.push(entity);
  }
  for (const uint32_t entity : scratch.due) {
    if (!is_wall(bodies[entity])) wake_neighbours(world, entity);
  }
}

void release_movers(World& world) {
  Scratch& scratch = world.scratch;
  Mover* const movers = scratch.movers.data();
  uint32_t* const tallies = scratch.tallies.data();
  for (const uint32_t entity : scratch.active) {
    movers[entity] = {};
    tallies[entity] = 0;
  }
  for (const uint32_t entity : scratch.strays) scratch.movers[entity] = {};
  const uint32_t most = scratch.active.capacity();
  scratch.quiet_steps = most >= kLargeScratch && scratch.active.size() < most / 16 ? scratch.quiet_steps + 1 : 0;
  if (scratch.quiet_steps == kQuietSteps) give_back_scratch(world);
}

}  // namespace carom::world
