#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/pairs.h"
#include "world/geometry.h"

// Who takes part in the present step, and what has become of each so far. All the stages share this.
namespace carom::world {

// A step lasts this many instants. An entity moves at every 2^k-th, by its own speed.
constexpr int32_t kInstants = 1024;
// A micro-step covers at most the first on its longer axis, which limits how far a push is searched for, and at most
// the second on its shorter, which keeps it near its line.
constexpr int32_t kLongestMicroStep = 16 * kSpeedUnit;
constexpr int32_t kWidestDetour = 4 * kSpeedUnit;

// Mover::status.
constexpr uint16_t kActive = bit(0);       // It is in one of Activity's three lists, and `start` is set.
constexpr uint16_t kSupporting = bit(1);   // It was asleep, so sleepers may still lean on it.
constexpr uint16_t kFast = bit(2);         // It took more than one micro-step.
constexpr uint16_t kStirred = bit(3);      // It may not fall asleep in this step.
constexpr uint16_t kGrounded = bit(4);     // It stands, whatever it did at the start.
constexpr uint16_t kClimbed = bit(5);      // A slope or ledge has moved it across its way.
constexpr uint16_t kLanded = bit(6);       // Its ground has changed its velocity.
constexpr uint16_t kAirborne = bit(7);     // It has left the ground that it started on.
constexpr uint16_t kLifted = bit(8);       // In this pass it has had its chance to climb.
constexpr uint16_t kVisited = bit(9);      // By the search that is under way.
constexpr uint16_t kAlone = bit(10);       // So far, it may take its only micro-step by itself.
constexpr uint16_t kOnSurface = bit(11);   // It began at a tile that may have a friction or a speed of its own.
constexpr uint16_t kPrescanned = bit(12);  // Its look ahead in the last two passes is in MotionScratch::prescans.
// batch/ answers for it, since each hitbox that it can meet is in Activity::near. See unbatch().
constexpr uint16_t kBatched = bit(13);
// batch/'s own: in its safe region are blocks or ledges; an entity that cannot be pushed.
constexpr uint16_t kNearBlocks = bit(14);
constexpr uint16_t kNearFirmEntity = bit(15);

// An entity, during a step. Between steps each is as constructed.
struct Mover {
  int32_t start[2] = {0, 0};
  uint16_t done[2] = {0, 0};  // The instant up to which it has moved on each axis.
  uint16_t status = 0;
  uint8_t start_touching = 0;
  uint8_t touching = 0;  // What batch/ has found so far.
  uint32_t node = kNone;
  uint32_t ride = kNone;
  uint32_t last_waypoint = kNone;
  uint32_t due = 0;  // The instant of its next micro-step, if that is before the last.
};

struct Waypoint {
  int32_t position[2];
  int32_t time;
  uint32_t previous;
};

struct Activity {
  // Leaves `movers` as they are.
  void clear() {
    solids.clear();
    drifters.clear();
    awake_balls.clear();
    still.clear();
    waypoints.clear();
    now = 0;
    stepping = has_regions = alone_have_moved = any_fast = false;
    flags = habits = 0;
  }

  Array<Mover> movers;  // For each slot.
  // Those that are awake, in order of slot; then those that were woken since.
  Array<uint32_t> solids;  // With a physical hitbox, but for balls.
  uint32_t awake_at_first = 0;
  Array<uint32_t> drifters;  // With none.
  Array<uint32_t> awake_balls;
  Array<uint32_t> still;  // Of any of the three, those that began with no velocity.

  // Hitboxes that block each other, and whose safe regions meet.
  Array<Pair> near;
  Array<Waypoint> waypoints;

  int32_t now = 0;  // The instant that is being moved to; 0 before the move.
  bool stepping = false;
  bool has_regions = false;
  bool alone_have_moved = false;
  bool any_fast = false;
  uint32_t flags = 0;   // Of all those entities, ORed.
  uint32_t habits = 0;  // Likewise, of their profiles,
  uint32_t heard = 0;   // and of what they or the world listen for.
};

}  // namespace carom::world
