#pragma once

#include "world/motion/motion.h"

// The rules of motion/ and contacts/ for the usual cases, many entities at once. Each takes what it can from a list and
// leaves the rest to those rules, with the same bits either way. Only the step calls these.
namespace carom::world {

// walkers.cpp: moves most of MotionScratch::alone, and takes them off that list.
void move_walkers(World& world);

// crowd.cpp: picks the plain boxes out of MotionScratch::accompanied. The shortcut is for the last two passes.
const Shortcut* form_crowd(World& world);

// finish.cpp: finishes the entities that are still batched, and takes them off Activity::solids.
void finish_batched(World& world);

}  // namespace carom::world
