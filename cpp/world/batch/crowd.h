#pragma once

#include "world/motion/motion.h"

namespace carom::world {

// prescan.cpp: finds what the members' own looks would, and makes nodes of those that meet something.
void enlist_crowd(World& world, Axis axis);

}  // namespace carom::world
