#include "core/sort.h"
#include "world/motion/pass.h"

// Each entity moves at instants of its own, spaced by its speed, and all move at the last. One that is met in between
// first catches up with that instant, so no entity's speed sets the pace of one that it does not meet.
namespace carom::world {
namespace {

uint32_t count_micro_steps(const Body& body) {
  const int32_t larger = max(abs(body.velocity[kX]), abs(body.velocity[kY]));
  const int32_t smaller = min(abs(body.velocity[kX]), abs(body.velocity[kY]));
  const auto needed = static_cast<uint32_t>(max((larger - 1) / kLongestMicroStep, (smaller - 1) / kWidestDetour));
  return needed == 0 ? 1 : bit(32 - __builtin_clz(needed));
}

}  // namespace

void schedule(World& world, uint32_t entity) {
  Mover& mover = world.activity.movers[entity];
  const int32_t now = world.activity.now;
  const auto interval = static_cast<int32_t>(kInstants / count_micro_steps(world.state.bodies[entity]));
  const uint32_t due = (now & -interval) + interval;
  if (due >= kInstants || (mover.due > static_cast<uint32_t>(now) && mover.due <= due)) return;
  mover.due = due;
  mover.status = (mover.status & ~kAlone) | kFast;
  world.motion.schedule.push(static_cast<int32_t>(due), entity);
}

void take_early_micro_steps(World& world) {
  Activity& activity = world.activity;
  MotionScratch& scratch = world.motion;
  activity.awake_at_first = activity.solids.size();
  // Balls and joints may have changed any velocity.
  const bool any_fast = activity.any_fast || (activity.flags & (kBall | kJointed)) != 0;
  for (uint32_t i = 0; any_fast && i < activity.solids.size(); ++i) {
    const Body& body = world.state.bodies[activity.solids[i]];
    if (!is_slow(body) && !has(body, kStuck)) schedule(world, activity.solids[i]);
  }
  while (!scratch.schedule.empty()) {
    activity.now = scratch.schedule.lowest_rank();
    scratch.due.clear();
    while (!scratch.schedule.empty() && scratch.schedule.lowest_rank() == activity.now) {
      const uint32_t entity = scratch.schedule.pop().item;
      Mover& mover = activity.movers[entity];
      if (mover.due == static_cast<uint32_t>(activity.now)) scratch.due.push(entity);
    }
    run_pass(world, scratch.due, kX);
    run_pass(world, scratch.due, kY);
    apply_deflections(world);
    for (const uint32_t entity : scratch.due) schedule(world, entity);
  }
  activity.now = kInstants;
}

// None of them can leave its safe region, so neither their order nor that of their passes matters.
void move_alone(World& world) {
  const Array<uint32_t>& alone = world.motion.alone;
  run_pass(world, alone, kX);
  run_pass(world, alone, kY);
  for (const uint32_t entity : alone) {
    if (has(world.state.bodies[entity], kProbes)) correct_probe(world, entity);
    world.activity.movers[entity].status &= ~kLanded;
  }
  world.activity.alone_have_moved = true;
}

void finish_moves(World& world) {
  Activity& activity = world.activity;
  apply_deflections(world);
  // Those that were woken came in the order in which they were met.
  uint32_t* first = activity.solids.begin();
  if (activity.solids.size() > activity.awake_at_first) sort(first + activity.awake_at_first, activity.solids.end());
  for (uint32_t i = 0; (activity.flags & kProbes) != 0 && i < activity.solids.size(); ++i) {
    const uint32_t entity = activity.solids[i];
    const Body& body = world.state.bodies[entity];
    if (has(body, kProbes) && !has(activity.movers[entity], kBatched) && !has(body, kStuck) && !is_unstoppable(body))
      correct_probe(world, entity);
  }
}

}  // namespace carom::world
