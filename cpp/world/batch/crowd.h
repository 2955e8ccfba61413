#pragma once

#include "world/motion/motion.h"

namespace carom::world {

// prescan.cpp: finds what the members' own looks would. Leaves their separations in BatchScratch::facing.
void prescan_crowd(World& world, Axis axis);

// small_islands.cpp: fills BatchScratch::outcomes, and makes nodes of the members that it cannot answer for.
void solve_crowd(World& world, Axis axis);

}  // namespace carom::world
