#pragma once

#include "world/motion/motion.h"

namespace carom::world {

inline Clearance clearance_of(const World& world, uint32_t member, uint32_t floors = kBlockCell | kLedgeCell) {
  const Profile& profile = world.profiles[member];
  return world.tiles.occupancy.clearance(world.box_of(profile.hitbox), world.derived.blocks[profile.group], floors);
}

// prescan.cpp: finds what the members' own looks would. Leaves their separations in BatchScratch::facing.
void prescan_crowd(World& world, Axis axis);

// small_islands.cpp: fills BatchScratch::outcomes, and makes nodes of the members that it cannot answer for.
void solve_crowd(World& world, Axis axis);

}  // namespace carom::world
