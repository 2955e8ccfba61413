#pragma once

#include <cstdint>

#include "world/state/entity_rules.h"
#include "world/state/hitbox_shapes.h"
#include "world/world.h"

// What entities touch and overlap, who sleeps, and the events that tell of it.
namespace carom::world {

// narrow_phase.cpp
// How hitbox `own`, put at `box` and going that way, meets one that its group blocks. What it overlaps already is never
// in its way. Beyond `reach` the answer may be nothing.
Obstacle obstacle_between(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side, int32_t reach);
// The sides of `own`, put at `box`, that are flush with such a hitbox and stopped by it, as bit(side).
uint32_t sides_flush(const World& world, uint32_t own, const Rect& box, uint32_t other);
// Whether two such hitboxes overlap where they may not. It does not look at exemptions or one-way sides.
bool penetrates(const World& world, uint32_t own, const Rect& box, uint32_t other);
// How far `own` must go that way to leave one that it penetrates.
int32_t depth_between(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side);

// shaped_walls.cpp: the first and the last of those, where either is no box.
Obstacle shaped_obstacle(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side, int32_t reach);
int32_t shaped_depth(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side);

// one_way.cpp
// For hitboxes whose groups block each other: whether `ahead`, lying on that side of `own`, is in its way.
bool stops(const World& world, uint32_t own, uint32_t ahead, Side side);
// The sides of `own` that touch such a hitbox. If one is one-way and is being left, only those in `kept` count.
uint32_t sides_touching(const World& world, uint32_t own, uint32_t other, uint32_t kept = 0);

// touches.cpp
// bit(side), by the geometry as it is. A one-way thing that it is leaving counts only on the sides in `kept`.
// It appends the hitboxes that it touches to `flush`, if there is one.
uint32_t find_touching(World& world, uint32_t entity, uint32_t kept = 0, Array<Flush>* flush = nullptr);
uint32_t find_touching_tiles(const World& world, uint32_t hitbox, uint32_t kept);
// What touches that side, valid until the next call.
const Array<Touch>& gather_touches(World& world, uint32_t entity, Side side);
// The one that is under the most of it, or null.
const Touch* widest_touch(const Array<Touch>& touches);

// sleep.cpp: the end of a step, in this order.
void put_to_sleep(World& world);
// Of an entity that is awake, with all its neighbours.
void finish_entity(World& world, uint32_t entity);
void finish_sleepers(World& world);
// For an entity that is awake and touches one that is not.
void note_sleeper(World& world, uint32_t sleeper, Side sleepers_side);
// Sends `crushed`, if it is due.
void report_crush(World& world, uint32_t entity);
// For a sleeper that may have gained or lost a touch.
void recheck(World& world, uint32_t sleeper);

// paths.cpp
void log_waypoint(World& world, uint32_t entity, int32_t time);

// overlaps.cpp and tile_triggers.cpp. The first lists the swept boxes for the second.
void update_overlaps(World& world);
void update_tile_triggers(World& world);

// event_queue.cpp
// An entity gets its events of one type in the order of the keys.
Event& queue_event(World& world, uint32_t entity, EventType type, uint32_t key0 = 0, uint32_t key1 = 0,
                   uint32_t key2 = 0);
void notify_touches(World& world, uint32_t entity, uint32_t before, uint32_t after);
// Moves the queued events to World::events.
void order_events(World& world);

}  // namespace carom::world
