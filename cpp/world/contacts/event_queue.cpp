#include "core/sort.h"
#include "world/stages.h"

// Stages queue events as they find them. This puts them in the order in which they are delivered.
namespace carom::world {
namespace {

// Indexes into Notice::key.
constexpr uint32_t kNoticeEntity = 0;
constexpr uint32_t kNoticeRank = 1;
constexpr uint32_t kNoticeOther = 2;
constexpr uint32_t kNoticeEvent = 6;

void sort_notices(Notice* first, Notice* last) {
  sort(first, last, [](const Notice& a, const Notice& b) {
    uint32_t i = 0;
    while (i < kNoticeEvent && a.key[i] == b.key[i]) ++i;
    return a.key[i] < b.key[i];
  });
}

// Sorted by the other entity, the first of each run is the primary pair, or the hit that counts.
void mark_firsts(Scratch& scratch, Notice* first, Notice* last) {
  sort_notices(first, last);
  bool regrouped = false;
  for (Notice* notice = last; notice-- != first;) {
    Event& event = scratch.pending[notice->key[kNoticeEvent]];
    const bool follows = notice != first && notice[-1].key[kNoticeRank] == notice->key[kNoticeRank] &&
                         notice[-1].key[kNoticeOther] == notice->key[kNoticeOther];
    if (event.type == kHitEvent) {
      if (follows && notice[-1].key[kNoticeOther + 1] == notice->key[kNoticeOther + 1]) event.slot = kNone;
    } else if (event.type >= kSeparateEvent && event.type <= kCollisionEvent) {
      event.detail = follows ? 0 : 1;
    }
    regrouped |= notice->key[kNoticeOther] != 0;
    notice->key[kNoticeOther] = 0;
  }
  if (regrouped) sort_notices(first, last);
}

}  // namespace

Event& queue_event(World& world, uint32_t entity, EventType type, uint32_t key0, uint32_t key1, uint32_t key2) {
  // New and lasting pairs are sorted together, and a tile is left before the next is entered.
  const uint32_t rank = type == kCollisionEvent ? kOverlapEvent : type == kTileLeaveEvent ? kCollisionEvent : type;
  world.scratch.notices.push({{entity, rank, 0, key0, key1, key2, world.scratch.pending.size()}});
  return world.scratch.pending.push({type, world.state.bodies[entity].id, entity, 0, 0, {}});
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
  Scratch& scratch = world.scratch;
  Array<Notice>& notices = scratch.notices;
  world.events.clear();
  if (notices.empty()) return;
  // Each entity's notices are chained, so that only the entities and each one's few notices need sorting.
  Array<uint32_t>& hearers = scratch.due;
  Array<uint32_t>& earlier = scratch.rescans;
  hearers.clear();
  earlier.resize_for_overwrite(notices.size());
  for (uint32_t i = 0; i < notices.size(); ++i) {
    uint32_t& latest = scratch.movers[notices[i].key[kNoticeEntity]].node;
    if (latest == kNone) hearers.push(notices[i].key[kNoticeEntity]);
    earlier[i] = latest;
    latest = i;
    notices[i].key[kNoticeOther] = scratch.pending[i].contact.other_id;
  }
  sort(hearers.begin(), hearers.end());
  for (const uint32_t entity : hearers) {
    Array<Notice>& own = scratch.own_notices;
    own.clear();
    for (uint32_t i = scratch.movers[entity].node; i != kNone; i = earlier[i]) own.push(notices[i]);
    scratch.movers[entity].node = kNone;
    mark_firsts(scratch, own.begin(), own.end());
    for (const Notice& notice : own) {
      Event& event = scratch.pending[notice.key[kNoticeEvent]];
      if (event.slot == kNone) continue;
      if (listens(world, entity, bit(event.type))) world.events.push(event);
      if (event.type != kOverlapEvent || !listens(world, entity, bit(kCollisionEvent))) continue;
      world.events.push(event).type = kCollisionEvent;
    }
  }
}

}  // namespace carom::world
