#pragma once

#include "world/contacts/contacts.h"
#include "world/motion/motion.h"
#include "world/step.h"

namespace carom::world {

// A step by the rules alone: nothing of batch/, every entity that is alone in passes of its own, and nothing kept from
// the last step but the state. World::step() must equal it bit for bit.
inline void reference_step(World& world) {
  world.compact();
  world.motion = {};
  world.motion.solver.tries_pooling = false;
  // With no search to go by, the grid takes none for small, and each searches the broad phase.
  world.contact_scratch.targets = {};
  world.state.revision = 0;
  world.rebuild_caches();
  begin_step(world);
  world.broadphase.makes_lists = false;
  // The tiles are then found in their layers, one by one.
  world.tiles.occupancy.invalidate();
  world.tiles.index.invalidate();
  integrate(world);
  move_balls(world);
  drift(world);
  find_rides(world);
  take_early_micro_steps(world);
  classify(world);
  const Array<uint32_t> alone = world.motion.alone;
  for (uint32_t i = alone.size(); i-- > 0;) {
    world.motion.alone.assign(1, alone[i]);
    move_alone(world);
    world.activity.alone_have_moved = false;
  }
  world.activity.alone_have_moved = true;
  run_pass(world, world.motion.accompanied, kX);
  run_pass(world, world.motion.accompanied, kY);
  finish_moves(world);
  end_rides(world);
  settle_balls(world);
  update_overlaps(world);
  update_tile_triggers(world);
  put_to_sleep(world);
  end_step(world);
}

}  // namespace carom::world
