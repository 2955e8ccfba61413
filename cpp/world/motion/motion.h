#pragma once

#include <cstdint>

#include "world/state/edits.h"
#include "world/world.h"

// The rules by which boxes move, in the order in which a step uses them.
namespace carom::world {

// turn.cpp: adds each spin to its angle.
void turn_all(World& world);

// depenetrate.cpp: moves apart what overlaps, of the entities with one of these flags.
void depenetrate(World& world, uint32_t flags);

// integrate.cpp
// Lists who is awake in World::activity, and accelerates them.
void integrate(World& world);
// Brings a sleeper into the step.
void wake(World& world, uint32_t entity);
// Wakes what leans on an entity that was asleep and is about to move.
void wake_neighbours(World& world, uint32_t entity);
// Moves those that nothing blocks.
void drift(World& world);

// carry.cpp
void find_rides(World& world);
void end_rides(World& world);

// micro_steps.cpp
// All but the last, for those that need more than one.
void take_early_micro_steps(World& world);
// The last, for those left in MotionScratch::alone.
void move_alone(World& world);
// After the last passes.
void finish_moves(World& world);

// regions.cpp: fills Activity::near, and divides the solids into MotionScratch::alone and ::accompanied.
void classify(World& world);

// pass.cpp
// Lets batch/ do the plain part of a pass.
struct Shortcut {
  // Whether it knows that no wall is within reach, and so no corner to slip past.
  bool (*is_clear)(const World& world, uint32_t entity, Side side, int32_t reach);
  // Looks ahead for the crowd, and enlists those that have to look for themselves.
  void (*prescan)(World& world, Axis axis);
  // Once all have looked: solves the islands that it can, and adds the others to the pass.
  void (*solve)(World& world, Axis axis);
  // Moves those that have not become nodes.
  void (*commit)(World& world, Axis axis);
};
// One micro-step along one axis, for these entities and all that they reach.
void run_pass(World& world, const Array<uint32_t>& entities, Axis axis, const Shortcut* shortcut = nullptr);

// Of an entity whose ground has just changed its velocity along that axis.
void note_landing(World& world, uint32_t entity, Axis axis);

// nodes.cpp
// Those that have a move to make, but for the crowd.
void enlist_due(World& world, const Array<uint32_t>& entities, Axis axis);
// Returns the index of its node. A carrier and its riders join together.
uint32_t enlist(World& world, uint32_t entity, Axis axis);

// entity_cast.cpp: exact moves of one entity, inside a step or between two.
// The nearest tile, immovable entity or edge of the world. Fills MotionScratch::ahead with all entities within reach.
Obstacle look_ahead(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t reach,
                    bool through_tiles = false);
int32_t free_distance(World& world, uint32_t entity, Side side, int32_t reach);
// Moves it with no test.
void displace(World& world, uint32_t entity, Side side, int32_t distance);
// Pushes nothing. Returns how far it got.
int32_t slide(World& world, uint32_t entity, Side side, int32_t reach);
// How far it can go if it pushes all that can be pushed but `firm`. Fills MotionScratch::shoved for apply_shove().
int32_t plan_shove(World& world, uint32_t entity, Side side, int32_t reach, uint32_t firm, bool through_tiles);
void apply_shove(World& world, Side side, int32_t distance);

// climb.cpp
// Whether it stands, and is not jumping.
bool is_grounded(const World& world, uint32_t entity);
// A move along x of one entity, up and down what it can climb. Pushes nothing, and returns how far it got.
int32_t walk(World& world, uint32_t entity, Side side, int32_t reach, bool grounded);

// deflect.cpp: goes on along the slanted surface that has stopped a move that way, if there is one and the entity
// slides on it. Returns whether it does.
bool slide_along(World& world, uint32_t entity, Side side, int32_t rest, bool pushes);

}  // namespace carom::world
