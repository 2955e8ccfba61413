#pragma once

#include <cstdint>

#include "world/contacts/contacts.h"
#include "world/motion/motion.h"

// What the files of motion/ offer each other.
namespace carom::world {

inline bool has(const Node& node, uint16_t flags) { return (node.flags & flags) != 0; }
inline bool is_at_wall(const Node& node, Way way) { return sign_of_way(way) * node.shift == node.room[way]; }

// What a velocity covers between two instants. The parts of a step add up to the whole.
inline int32_t travel_between(int32_t velocity, int32_t from, int32_t to) {
  if (to - from == kInstants) return velocity;
  return static_cast<int32_t>(int64_t{velocity} * to / kInstants - int64_t{velocity} * from / kInstants);
}
// What it has left to go by the present instant, in speed units.
inline int32_t travel_due(const World& world, uint32_t entity, Axis axis) {
  const Body& body = world.state.bodies[entity];
  const Mover& mover = world.activity.movers[entity];
  const int32_t now = world.activity.now;
  const int32_t from =
      has(mover, kAlone) && world.activity.alone_have_moved ? now : min<int32_t>(mover.done[axis], now);
  return body.remainder[axis] + travel_between(body.velocity[axis], from, now);
}
// A finite carrier that falls or jumps takes its riders along by pushing and by their own weight.
inline bool hands_on_own_motion(const Body& body, const Ride& ride, Axis axis) {
  return carries(body) && (has(body, kInfinite) || ride.down == kNoSide || axis_of(ride.down) != axis);
}

// integrate.cpp: whether the tile under it may have a friction or a speed of its own.
bool is_on_surface(const World& world, uint32_t entity);

// micro_steps.cpp
// Gives an entity its next micro-step, if it needs one before the last.
void schedule(World& world, uint32_t entity);

// constraints.cpp: finds how far each node might go or be pushed, and each gap that might close.
// Returns whether any node met something that it may climb.
bool find_separations(World& world, Axis axis, bool may_climb);

// islands.cpp: gives each node that has a separation its shift and leaving velocity.
void solve_islands(World& world, Axis axis);

// infinite_masses.cpp: sets the limits of the solver's vars by the infinite and unpushable ones among them.
// `flags` are those of all their bodies. Unless `sorted`, it returns false on meeting a case that depends on their
// order.
bool limit_by_firm_masses(World& world, Axis axis, uint32_t flags, bool for_positions, bool sorted);

// climb.cpp
// What it does of its move along x by itself, if it rides something that may have slopes; otherwise 0.
int32_t run_on_carrier(const World& world, const Node& node);
int32_t lift_needed(World& world, uint32_t entity, Side side, int32_t reach, bool grounded);
// Raises each node that climbs by all that its move could need, with whatever is on it.
void lift_climbers(World& world);
void return_to_ground(World& world);
void slip_past_corners(World& world, const Array<uint32_t>& entities, Axis axis, const Shortcut* shortcut);

// carry.cpp
void follow_carriers(World& world, Axis axis);
void lower_riders(World& world, uint32_t carrier, Side down, int32_t distance);

// impacts.cpp: `hit`, bouncing and deflections, once the nodes have moved.
void react(World& world, Axis axis);
// The same for one entity that a tile has stopped outside a pass, `shortfall` before the end of its move.
void react_to_tile(World& world, uint32_t entity, Side side, int32_t shortfall);

// deflect.cpp
// Whether it would slide along this surface, met on that side.
bool slides_on(const World& world, uint32_t entity, Side side, const int32_t* normal);
// After both passes of a micro-step.
void apply_deflections(World& world);

// probe_mode.cpp: for an entity that has moved as if there were no blocks, or is in some.
void correct_probe(World& world, uint32_t entity);

}  // namespace carom::world
