#include "world/step.h"

#include "world/batch/batch.h"
#include "world/contacts/contacts.h"
#include "world/motion/motion.h"

namespace carom::world {
namespace {

// A large world that has come to rest need not keep the room that it took to get there.
constexpr uint32_t kLargeScratch = 8192;
constexpr uint32_t kQuietSteps = 16;

// Should memory run out on the way, the next rewind must rebuild the caches, which clears its marks.
void depenetrate_guarded(World& world, uint32_t flags) {
  world.derived.revision = 0;
  depenetrate(world, flags);
  world.derived.revision = world.state.revision;
}

void release_spare_memory(World& world) {
  const uint32_t most = world.motion.accompanied.capacity();
  uint32_t& quiet = world.motion.quiet_steps;
  quiet = most >= kLargeScratch && world.activity.awake_at_first < most / 16 ? quiet + 1 : 0;
  if (quiet < kQuietSteps) return;
  world.motion = {};
  world.batch = {};
  world.activity.near.release();
  world.broadphase.release_pairs();
}

}  // namespace

void begin_step(World& world) {
  world.compact();
  world.tiles.refresh();
  BroadPhase& broadphase = world.broadphase;
  broadphase.drop_unsearched_groups();
  for (auto left = static_cast<uint32_t>(broadphase.groups_in_use); left != 0; left &= left - 1)
    broadphase.index(world.derived.blocks[__builtin_ctz(left)]);
  turn_all(world);
  if (world.derived.any_placed || world.derived.any_stuck) depenetrate_guarded(world, kPlaced | kStuck);
  world.activity.stepping = broadphase.makes_lists = true;
  world.activity.heard = world.world_listening;
}

void end_step(World& world) {
  Activity& activity = world.activity;
  for (const uint32_t entity : activity.solids) finish_entity(world, entity);
  for (const uint32_t entity : activity.drifters) {
    const Body& body = world.state.bodies[entity];
    if (((body.flags & kExceptions) | body.touching) != 0) finish_entity(world, entity);
  }
  finish_sleepers(world);
  order_events(world);
  for (const Array<uint32_t>* list : {&activity.solids, &activity.awake_balls, &activity.drifters}) {
    for (const uint32_t entity : *list) {
      activity.movers[entity] = {};
      show_position(world, entity);
    }
  }
  release_spare_memory(world);
  activity.clear();
  world.broadphase.makes_lists = false;
  if (world.touching_is_stale != 0) world.derived.placed = MarkedPlaces();
  world.touching_is_stale = 0;
  world.query_grid.outdate();
  world.query_grid.reserve(world.state.hitboxes.size());
  follow_parents(world, kNone);
  ++world.state.tick;
}

void World::step() {
  const auto run = [this](void (*stage)(World&)) {
    stage(*this);
    if constexpr (kValidates) validate(*this);
  };
  run(begin_step);
  run(integrate);
  run(move_balls);
  run(drift);
  run(find_rides);
  run(take_early_micro_steps);
  run(classify);
  run(move_walkers);
  run(move_alone);
  const Shortcut* const crowd = form_crowd(*this);
  run_pass(*this, motion.accompanied, kX, crowd);
  run_pass(*this, motion.accompanied, kY, crowd);
  run(finish_moves);
  run(end_rides);
  run(settle_balls);
  run(update_overlaps);
  run(update_tile_triggers);
  run(put_to_sleep);
  run(finish_batched);
  run(end_step);
}

void World::settle() {
  if (!derived.any_placed) return;
  depenetrate_guarded(*this, kPlaced);
  follow_parents(*this, kNone);
}

}  // namespace carom::world
