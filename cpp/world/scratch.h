#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/batch/crowd_solver.h"
#include "world/broadphase/pairs.h"
#include "world/geometry.h"
#include "world/motion/min_heap.h"
#include "world/motion/push_solver.h"
#include "world/state/events.h"
#include "world/state/state.h"

// What a world keeps beside its state. No result depends on what was left here before.
namespace carom::world {

// Follows from the state, and is kept up to date as that changes.
struct Derived {
  uint32_t blocks[kMaxGroups] = {};   // The groups that each one blocks,
  uint32_t reports[kMaxGroups] = {};  // and that it reports overlaps with.
  int32_t gravity[2] = {0, 0};        // In speed units.
  uint32_t free_hitbox = kNone;       // The first; each names the next.
  Array<uint32_t> free_traits;
  uint32_t revision = 0;  // The one that the caches were built for.
  uint32_t last_revision = 0;
  bool any_placed = false;
  bool any_stuck = false;
  bool any_bounce = false;
  bool any_slip = false;
  // Hitboxes that interact with no other may have left their loose boxes.
  bool index_is_stale = false;
};

// A step lasts this many instants. An entity moves at every 2^k-th, by its own speed.
constexpr int32_t kInstants = 1024;
// A micro-step covers at most the first on its longer axis, which limits how far a push is searched for, and at most
// the second on its shorter, which keeps it near its line.
constexpr int32_t kLongestMicroStep = 16 * kSpeedUnit;
constexpr int32_t kWidestDetour = 4 * kSpeedUnit;

// Mover::status.
constexpr uint16_t kActive = bit(0);      // Listed in Scratch::active or Scratch::strays; `start` is set.
constexpr uint16_t kSupporting = bit(1);  // Was asleep, so sleepers may still lean on it.
constexpr uint16_t kFast = bit(2);        // Took more than one micro-step.
constexpr uint16_t kStirred = bit(3);     // May not fall asleep in this step.
constexpr uint16_t kGrounded = bit(4);    // It stands, whatever it did at the start.
constexpr uint16_t kClimbed = bit(5);     // A slope or ledge has raised or lowered it.
constexpr uint16_t kLanded = bit(6);      // Its ground has changed its velocity.
constexpr uint16_t kMarked = bit(7);      // For a stage's own use.
constexpr uint16_t kAirborne = bit(8);    // It has left the ground that it started on.
constexpr uint16_t kLifted = bit(9);      // Listed in Scratch::lifted.
constexpr uint16_t kPassed = bit(10);     // Something other than the crowd may have moved or stirred it.

// Scratch::tallies, which the flat loops use in place of a Mover, since they look entities up in no order.
constexpr uint32_t kMemberOnX = bit(30);  // Of the crowd. The next bit is for y.
constexpr uint32_t kMember = 3 * kMemberOnX;
constexpr uint32_t kNearTiles = bit(29);
// While the crowd moves, the rest is this and a count of the gaps ahead; then its place in the solver.
constexpr uint32_t kNearHitbox = bit(28);
constexpr uint32_t kTallyNumber = kNearHitbox - 1;
// After the move: its touches are found in flat loops. That holds for a member, unless it is kPassed.
constexpr uint32_t kTouchesPlainly = kMemberOnX << kY;
// The rest is then bit(side), and these.
constexpr uint32_t kNeedsCloserLook = bit(4);
constexpr uint32_t kTouchesSleeper = bit(5);

// An entity, during a step. Between steps each is as constructed.
struct Mover {
  int32_t start[2] = {0, 0};
  uint32_t node = kNone;
  uint32_t ride = kNone;
  uint32_t last_waypoint = kNone;
  uint16_t done[2] = {0, 0};  // The instant up to which it has moved on each axis.
  uint16_t due = 0;           // The instant of its next micro-step, if that is before the last.
  uint16_t status = 0;
  uint32_t start_touching = 0;
};

// Node::flags.
constexpr uint16_t kLinked = bit(0);
constexpr uint16_t kStopped = bit(1);  // An infinite mass that has met another.
constexpr uint16_t kPushedLow = bit(2);
constexpr uint16_t kPushedHigh = bit(3);
constexpr uint16_t kClimbs = bit(4);
constexpr uint16_t kGathered = bit(5);
constexpr uint16_t kStaleLow = bit(6);  // It has to look that way again.
constexpr uint16_t kStaleHigh = bit(7);

// An entity in one pass along one axis. Its pairs of values are indexed by Way.
struct Node {
  uint32_t entity;
  int32_t goal;
  int32_t velocity;    // With its carrier's.
  int32_t shift;       // The results: how far it goes,
  int32_t leaving;     // and how fast it leaves.
  int32_t wanted[2];   // The most that it can go or be pushed, or -1. Once solved, its cluster's extreme velocities.
  int32_t scanned[2];  // How far its boxes are stretched; -1 before it has looked.
  int32_t room[2];     // To a wall, or kFar.
  uint32_t parent;     // Toward the node that names its cluster; then its var.
  uint32_t first_gap;  // Of the cluster that it names.
  int16_t remainder;
  uint16_t flags;
};

// The space between two nodes that may close. node[1] has the higher coordinates.
struct Gap {
  uint32_t node[2];
  int32_t size;
  uint32_t next;
};

// The same between two members of the crowd.
struct CrowdGap {
  uint32_t entity[2];
  int32_t size;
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

struct Waypoint {
  int32_t position[2];
  int32_t time;
  uint32_t previous;
};

// An entity and a distance.
struct Spacing {
  uint32_t entity;
  int32_t distance;
};

struct Touch {
  Contact contact;
  uint32_t other;  // An entity, or kNone.
  int32_t length;
  int32_t friction;  // A tile's own, or -1.
  bool one_way;
};

// A pair or a visit found in this step. The key is both hitbox ids, or the hitbox id, layer id, row, column and tile.
struct Sighting {
  uint32_t key[5];
  uint32_t slot[2];
  uint32_t time;  // When they met, as a share of the step.
  bool at_start;
  bool at_end;
};

// An event before it is put in order.
struct Notice {
  uint32_t key[7];  // The last is its index in Scratch::pending.
};

// Lists that a step reuses.
struct Scratch {
  Array<Mover> movers;      // For each slot.
  Array<uint32_t> tallies;  // Likewise; 0 between steps.
  Array<uint32_t> active;
  Array<uint32_t> strays;  // Active, but moved without a pass.
  Array<uint32_t> due;
  Array<uint32_t> recheck;
  Array<uint32_t> leaning;
  MinHeap schedule;
  int32_t now = 0;  // The instant that is being moved to; 0 outside the move.
  bool stepping = false;
  bool logs_paths = false;
  bool any_landed = false;
  bool any_carrier = false;
  uint32_t heard = 0;        // All that the active entities listen for.
  uint32_t quiet_steps = 0;  // In a row, in which few of a large world's entities took part.

  CrowdSolver crowd;
  uint32_t crowd_size = 0;
  Array<uint32_t> passed;  // Those that have become kPassed, or again so, since the near pairs were found.
  bool any_passed = false;
  bool readmitted = false;  // The whole crowd was admitted anew after its move along x.
  Rect near_margin{};       // As far as two members can close on each other: x, y, x and y.
  Array<Pair> near;
  bool near_has_all = false;  // Not only the members' pairs.
  Array<Pair> facing;
  Array<CrowdGap> crowd_gaps;

  Array<Node> nodes;
  Array<Gap> gaps;
  Array<uint32_t> rescans;
  MinHeap late_rescans;
  PushSolver solver;
  Array<Clash> clashes;
  Array<Spacing> lifted;
  Array<Ride> rides;

  Array<uint32_t> found;
  Array<uint32_t> queried;
  Array<uint32_t> pile;
  Array<uint32_t> intruders;
  Array<uint32_t> partners;
  Array<Spacing> ahead;
  Array<Spacing> shoved;
  Array<Spacing> met;
  MinHeap shove_queue;
  Array<Touch> touches;
  int64_t work = 0;  // Hitboxes met, which bounds the time spent separating.
  int64_t work_limit = 0;

  Array<Waypoint> waypoints;
  Array<Waypoint> paths[2];
  Array<uint32_t> reporters;
  Array<uint32_t> long_paths;
  Array<Sighting> sightings;
  Array<Overlap> old_overlaps;
  Array<TileTrigger> old_triggers;
  Array<Event> pending;
  Array<Notice> notices;
  Array<Notice> own_notices;
};

}  // namespace carom::world
