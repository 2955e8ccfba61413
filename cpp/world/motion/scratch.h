#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/min_heap.h"
#include "world/geometry.h"
#include "world/motion/solver/push_solver.h"

namespace carom::world {

// Node::flags. Those that end in Low have a twin in the next bit, for the other way.
constexpr uint16_t kConstrained = bit(0);
constexpr uint16_t kStopped = bit(1);  // An infinite mass that has met another.
constexpr uint16_t kClimbs = bit(2);
constexpr uint16_t kNearBouncyWall = bit(3);
constexpr uint16_t kMeetsInfiniteMass = bit(4);
constexpr uint16_t kQueuedLow = bit(5);   // It has yet to look that way, or to look again.
constexpr uint16_t kSlantedLow = bit(7);  // The wall that way is.
constexpr uint16_t kStruckLow = bit(9);   // It has a new contact that way.

// An entity in one pass along one axis. Its pairs of values are indexed by Way.
struct Node {
  uint32_t entity;
  int32_t goal;
  int32_t velocity;           // With its carrier's.
  int32_t shift;              // The results: how far it goes,
  int32_t leaving;            // and how fast it leaves.
  int32_t wanted[2];          // The most that it can go or be pushed, or -1.
  int32_t reach[2];           // The same as far as walls allow, once it has looked; -1 before.
  int32_t room[2];            // To a wall, or kFar.
  int32_t fastest[2];         // The extreme velocities in its island.
  uint32_t parent;            // Toward the node that names its island.
  uint32_t first_separation;  // Of the island that it names.
  uint32_t var;               // In the solver.
  uint32_t bouncer;           // Of itself and what stops it, the entity with the most bounce.
  int16_t remainder;
  uint16_t flags;
};

// A separation constraint: a gap between two nodes that may close. node[1] has the higher coordinates.
struct Separation {
  uint32_t node[2];
  int32_t gap;
  uint32_t next;  // In its island.
};

// What batch/ has found out for a member of the crowd before it is a node, if it ever is one. Indexed by Way.
struct Prescan {
  int32_t wanted[2];
  int32_t limit[2];  // How far that holds: to a wall or the edge of its safe region. -1 if it must look for itself.
  int32_t room[2];
  uint32_t parent;  // Toward the member that names its island.
  uint32_t island;  // Its place in its island, or kNone until it is known to be in one.
};

// The forces from a hitbox on those ahead in the last step's jam, for each unit of its weight. Only a hint.
struct WarmStart {
  static constexpr uint32_t kKept = 3;
  uint32_t ahead[kKept];
  float force[kKept];
};

// Two infinite masses that would push each other, directly or through a var. kNone is a wall.
struct Clash {
  double time;
  uint32_t source[2];  // What limits a move each way.
  uint32_t var;
  int32_t excess;
};

// An entity that carries or is carried. Those that share a root are listed from it, each after its carrier.
struct Ride {
  uint32_t entity;
  uint32_t carrier;  // A ride, or kNone for a root.
  uint32_t root;
  uint32_t next;
  uint32_t last;  // In a root.
  Side down;
  int32_t belt;  // The surface speed of the tile under a root.
  // In this pass: what it gets from its carrier, and what it hands on.
  int32_t given_shift;
  int32_t given_velocity;
  int32_t handed_shift;
  int32_t handed_velocity;
  int32_t owed;
};

// An entity and a distance.
struct Spacing {
  uint32_t entity;
  int32_t distance;
};

// A push that was found before a lift, and holds after it. The key is twice the entity, plus the way that it looks.
struct HeldPush {
  uint32_t key;
  Spacing ahead;
};

// A move along one axis that a slanted surface has stopped.
struct Deflection {
  uint32_t entity;
  Side side;
  int32_t rest;      // Of the move.
  int32_t velocity;  // Before.
  double normal[2];
  double bounce;
  double impact_speed;  // Toward that side; less than the velocity where it struck before gravity had given all of it.
};

struct Rebound {
  uint32_t entity;
  int32_t speed;
};

// What one place has spent on depenetration beyond its entities' own allowances.
struct Overdraft {
  int32_t square[2];
  uint32_t last_entity;
  int64_t work;
};

struct MotionScratch {
  Array<uint32_t> dragged;

  // Micro-steps.
  MinHeap schedule;
  Array<uint32_t> due;
  Array<uint32_t> alone;
  Array<uint32_t> accompanied;
  Array<uint32_t> woken_supports;
  Array<uint32_t> pile;  // Sleepers that lean on each other.

  // A pass.
  Array<Node> nodes;
  Array<Separation> separations;
  Array<Prescan> prescans;  // For each slot.
  Array<uint32_t> first_looks;
  MinHeap second_looks;
  Array<uint32_t> candidates;
  Array<Spacing> seen;
  Array<Spacing> slivers;
  Array<uint32_t> islands;
  Array<Separation> sorted_island;
  PushSolver solver;
  Array<WarmStart> warm_starts[2];  // For each hitbox's slot, on each axis.
  Array<Clash> clashes;
  Array<uint32_t> first_clashes;  // For each var.
  Array<Rebound> rebounds;
  Array<Deflection> deflections;

  // Climbing and carrying.
  Array<uint32_t> slippers;
  Array<uint32_t> climbers;
  Array<HeldPush> held;
  Array<Spacing> lifted;  // With the y that each came from.
  MinHeap lowest_first;
  Array<Ride> rides;
  Array<uint32_t> carriers;
  bool any_landed = false;

  // Casts of one entity.
  Array<uint32_t> neighbours;
  Array<Spacing> ahead;
  Array<Spacing> shoved;
  MinHeap shove_queue;

  // Turning.
  Array<Pair> spinners;     // A root, and one of its family.
  Array<Pair> turned_into;  // A hitbox that turns, and a box.

  // Depenetration.
  Array<uint32_t> intruders;
  Array<uint32_t> partners;
  Array<Overdraft> overdrafts;
  int64_t work = 0;  // Hitboxes met.
  int64_t work_limit = 0;

  uint32_t quiet_steps = 0;  // In a row, in which few of a large world's entities took part.
};

}  // namespace carom::world
