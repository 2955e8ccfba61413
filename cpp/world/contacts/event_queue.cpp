#include "core/sort.h"
#include "world/contacts/contacts.h"

// Stages queue events as they find them. This puts them in the order in which they are delivered.
namespace carom::world {
namespace {

// Indexes into QueuedEvent::key.
constexpr uint32_t kRankKey = 0;
constexpr uint32_t kOtherKey = 1;
constexpr uint32_t kEventKey = 5;

void sort_queue(QueuedEvent* first, QueuedEvent* last) {
  sort(first, last, [](const QueuedEvent& a, const QueuedEvent& b) {
    uint32_t i = 0;
    while (i < kEventKey && a.key[i] == b.key[i]) ++i;
    return a.key[i] < b.key[i];
  });
}

// Sorted by the other entity, the first of each run is the primary pair, or the hit that counts.
void mark_firsts(Array<Event>& events, QueuedEvent* first, QueuedEvent* last) {
  for (QueuedEvent* queued = first; queued != last; ++queued)
    queued->key[kOtherKey] = events[queued->key[kEventKey]].contact.other_id;
  sort_queue(first, last);
  bool regrouped = false;
  for (QueuedEvent* queued = last; queued-- != first;) {
    Event& event = events[queued->key[kEventKey]];
    const bool follows = queued != first && queued[-1].key[kRankKey] == queued->key[kRankKey] &&
                         queued[-1].key[kOtherKey] == queued->key[kOtherKey];
    if (event.type == kHitEvent) {
      if (follows && queued[-1].key[kOtherKey + 1] == queued->key[kOtherKey + 1]) event.slot = kNone;
    } else if (event.type >= kSeparateEvent && event.type <= kCollisionEvent) {
      event.detail = follows ? 0 : 1;
    }
    regrouped |= queued->key[kOtherKey] != 0;
    queued->key[kOtherKey] = 0;
  }
  if (regrouped && last - first > 1) sort_queue(first, last);
}

}  // namespace

Event& queue_event(World& world, uint32_t entity, EventType type, uint32_t key0, uint32_t key1, uint32_t key2) {
  ContactScratch& scratch = world.contact_scratch;
  // New and lasting pairs are sorted together, and a tile is left before the next is entered.
  const uint32_t rank = type == kCollisionEvent ? kOverlapEvent : type == kTileLeaveEvent ? kCollisionEvent : type;
  scratch.queue.push({{rank, 0, key0, key1, key2, scratch.events.size()}});
  return scratch.events.push({type, world.state.bodies[entity].id, entity, 0, 0, {}});
}

void notify_touches(World& world, uint32_t entity, uint32_t before, uint32_t after) {
  for (uint32_t changed = before ^ after; changed != 0; changed &= changed - 1) {
    const Side side = __builtin_ctz(changed);
    const auto type =
        static_cast<EventType>(((after & bit(side)) != 0 ? kTouchUpEvent : kLossUpEvent) + (side + 3) % 4);
    if (listens(world, entity, bit(type))) queue_event(world, entity, type);
  }
}

void order_events(World& world) {
  ContactScratch& scratch = world.contact_scratch;
  Array<Keyed>& order = scratch.order;
  Array<QueuedEvent>& own = scratch.own_queue;
  world.events.clear();
  order.resize_for_overwrite(scratch.events.size());
  for (uint32_t i = 0; i < order.size(); ++i) order[i] = {scratch.events[i].slot, i};
  radix_sort(order, scratch.spare_order);
  for (uint32_t next = 0; next < order.size();) {
    const uint32_t entity = order[next].key;
    own.clear();
    for (; next < order.size() && order[next].key == entity; ++next) own.push(scratch.queue[order[next].item]);
    mark_firsts(scratch.events, own.begin(), own.end());
    for (const QueuedEvent& queued : own) {
      const Event& event = scratch.events[queued.key[kEventKey]];
      if (event.slot == kNone) continue;
      if (listens(world, entity, bit(event.type))) world.events.push(event);
      if (event.type != kOverlapEvent || !listens(world, entity, bit(kCollisionEvent))) continue;
      world.events.push(event).type = kCollisionEvent;
    }
  }
  scratch.events.clear();
  scratch.queue.clear();
}

}  // namespace carom::world
