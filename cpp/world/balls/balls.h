#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/status.h"
#include "world/balls/ball_state.h"
#include "world/geometry.h"

// Balls and joints. docs/balls.md has their rules, and ball_step.h the parts of their stages.
namespace carom::world {

class World;
struct Touch;

// After acceleration: works out where the balls go, and changes the velocities of the boxes that they and joints push.
void move_balls(World& world);
// After the boxes' move: makes way for what did not go as foreseen, and puts the balls in their places.
void settle_balls(World& world);

// For a ball, all that it touches. For any other entity, the balls that it touches.
uint32_t ball_touching(World& world, uint32_t entity);
void append_ball_touches(World& world, uint32_t entity, Side side, Array<Touch>& touches);
// Ends the overlaps of a ball that was put where it is. For any other entity, those of the balls that it was put into.
void separate_balls(World& world, uint32_t entity);
// Pushes nothing. Appends what stopped it to world.contacts.
void move_ball_by(World& world, uint32_t entity, int32_t dx, int32_t dy);

// Takes all but the id and the impulse from `wanted`, whose ends are live and differ.
void add_joint(World& world, const Joint& wanted);
// Takes the lengths, offsets and stiffness. `joint` is an index into the list, like the next.
void set_joint(World& world, uint32_t joint, const Joint& wanted);
void remove_joint(World& world, uint32_t joint);
// Before an entity with kJointed is removed.
void remove_joints_of(World& world, uint32_t entity);
// Sets kJointed.
void mark_jointed(World& world);
// Of a decoded joint, but for its id.
bool is_sound(const World& world, const Joint& joint);

}  // namespace carom::world
