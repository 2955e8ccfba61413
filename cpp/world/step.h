#pragma once

#include "world/world.h"

// World::step() is the list of stages. These are its first and last, which the tests' reference step shares.
namespace carom::world {

// Turns what spins, and separates the overlaps that were made from outside.
void begin_step(World& world);
// Finds the touches that are still unknown, orders the events, and clears World::activity.
void end_step(World& world);

}  // namespace carom::world
