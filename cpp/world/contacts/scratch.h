#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/radix_sort.h"
#include "world/contacts/target_grid.h"
#include "world/state/activity.h"
#include "world/state/events.h"
#include "world/state/state.h"

namespace carom::world {

struct Touch {
  Contact contact;
  uint32_t other;  // An entity, or kNone.
  int32_t length;
  int32_t friction;  // A tile's own, or -1.
  bool one_way;
};

// The sides of a hitbox that touch another.
struct Flush {
  uint32_t own;
  uint32_t other;
  uint32_t sides;
};

// A pair of hitboxes, or a hitbox and a cell, that overlapped at some time in this step. The key is both hitbox ids, or
// the hitbox id, layer id, row, column and tile.
struct SensorPair {
  uint32_t key[5];
  uint32_t slot[2];
  uint32_t time;  // When they met, as a share of the step.
  bool at_start;
  bool at_end;
};

// What an event is put in order by, among those of its entity.
struct QueuedEvent {
  uint32_t key[6];  // The last is its index in ContactScratch::events.
};

struct ContactScratch {
  Array<uint32_t> neighbours;
  Array<uint32_t> hills;
  Array<Touch> touches;
  Array<Flush> flush;       // Of the entity that is being finished.
  Array<uint32_t> recheck;  // Sleepers that may have gained or lost a touch.
  Array<uint32_t> leaning;  // Sleepers that lean on something awake.

  Array<SweptBox> swept;
  uint32_t swept_counts[2 * kBallGroups] = {};
  GroupSet swept_groups = 0;
  GroupSet tile_reporters = 0;  // The groups that some tiles report to.
  TargetGrid targets;
  Array<Waypoint> paths[2];
  Array<Point> outlines[2];
  Array<SensorPair> found;
  Array<SensorPair> sorted;
  Array<Overlap> old_overlaps;
  Array<TileTrigger> old_triggers;

  Array<Event> events;
  Array<QueuedEvent> queue;
  Array<QueuedEvent> own_queue;
  Array<Keyed> order;
  Array<Keyed> spare_order;
};

}  // namespace carom::world
