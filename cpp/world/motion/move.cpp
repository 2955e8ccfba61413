#include "world/stages.h"
#include "world/tiles/probe.h"

// Stage 3. Each entity moves at instants of its own, spaced by its speed, and all move at the last. One that is met
// in between first catches up with that instant, so no entity's speed sets the pace of one that it does not meet.
namespace carom::world {
namespace {

void correct_probe(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const ProbeResult result = probe_correct(world.tiles, blockers_of(world, hitbox), world.box_of(hitbox));
    if (result.crushed) crush(body, false, result.shift[kX] != 0 ? kX : kY);
    for (Axis axis = 0; axis < 2; ++axis) {
      if (result.shift[axis] == 0) continue;
      const Side side = side_toward(axis, result.shift[axis]);
      apply_shove(world, side, plan_shove(world, entity, side, abs(result.shift[axis]), kNone, true));
      const int32_t velocity = body.velocity[axis];
      body.remainder[axis] = 0;
      if (sign_of(side) * velocity >= 0) continue;
      body.velocity[axis] = 0;
      report_hits(world, entity, opposite(side), velocity);
      bounce(world, entity, axis, -velocity);
    }
  }
}

// A busy world's lists grow as its entities bunch up. Up to a point, room is made for that from the start.
constexpr uint32_t kBusyWorld = 256;
constexpr uint32_t kMostHeadroom = 1024;

void make_headroom(World& world, uint32_t entities) {
  Scratch& scratch = world.scratch;
  world.index.pair_list.reserve(6 * entities);
  scratch.crowd.reserve(3 * entities);
  scratch.crowd.members.reserve(entities);
  scratch.near.reserve(4 * entities);
  scratch.facing.reserve(3 * entities);
  scratch.crowd_gaps.reserve(3 * entities);
  scratch.passed.reserve(entities + 1);
  scratch.nodes.reserve(entities);
  scratch.gaps.reserve(2 * entities);
  scratch.rescans.reserve(2 * entities);
  scratch.solver.reserve(entities);
  scratch.late_rescans.reserve(entities);
  scratch.ahead.reserve(entities);
  scratch.met.reserve(entities);
  scratch.recheck.reserve(entities);
  scratch.leaning.reserve(entities);
  scratch.pile.reserve(entities);
}

}  // namespace

uint32_t micro_steps(int32_t vx, int32_t vy) {
  const int32_t larger = max(abs(vx), abs(vy));
  const int32_t smaller = min(abs(vx), abs(vy));
  const auto needed = static_cast<uint32_t>(max((larger - 1) / kLongestMicroStep, (smaller - 1) / kWidestDetour));
  return needed == 0 ? 1 : bit(32 - __builtin_clz(needed));
}

void schedule(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  Mover& mover = world.scratch.movers[entity];
  const int32_t now = world.scratch.now;
  const auto interval = static_cast<int32_t>(kInstants / micro_steps(body.velocity[kX], body.velocity[kY]));
  const int32_t due = (now & -interval) + interval;
  if (due >= kInstants || (mover.due > now && mover.due <= due)) return;
  mover.due = due;
  mover.status |= kFast;
  world.scratch.schedule.push(due, entity);
}

void move_all(World& world) {
  Scratch& scratch = world.scratch;
  const uint32_t busy = min(scratch.active.size(), kMostHeadroom);
  if (busy >= kBusyWorld && scratch.pile.capacity() < busy) make_headroom(world, busy);
  while (!scratch.schedule.empty()) {
    scratch.now = scratch.schedule.lowest_rank();
    scratch.due.clear();
    while (!scratch.schedule.empty() && scratch.schedule.lowest_rank() == scratch.now) {
      const uint32_t entity = scratch.schedule.pop().item;
      if (scratch.movers[entity].due == scratch.now) scratch.due.push(entity);
    }
    run_pass(world, scratch.due, kX);
    run_pass(world, scratch.due, kY);
    for (const uint32_t entity : scratch.due) schedule(world, entity);
  }
  scratch.now = kInstants;
  for (Axis axis = 0; axis < 2; ++axis) {
    (axis == kX ? admit_crowd : readmit_crowd)(world);
    move_crowd(world, axis);
    run_pass(world, scratch.due, axis);
  }
  for (const uint32_t entity : scratch.due) {
    const Body& body = world.state.bodies[entity];
    if (has(body, kProbes) && !has(body, kStuck) && !is_unstoppable(body)) correct_probe(world, entity);
  }
}

}  // namespace carom::world
