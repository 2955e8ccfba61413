#include "world/broadphase/broadphase.h"

#include <algorithm>

namespace carom::world {
namespace {

// A fat AABB reaches as far ahead as its entity goes in so many steps, but no farther than its size,
constexpr int32_t kLeadSteps = 8;
constexpr int32_t kLongestLead = 64 * kPixel;
// and an eighth of its size all round.
constexpr int32_t kWidestMargin = 2 * kPixel;
constexpr int32_t kStill[2] = {0, 0};
// Beyond this a list of pairs could grow with the square of a heap.
constexpr uint32_t kMostNeighbours = 96;
// Adding a proxy that has moved to its neighbours' lists must be paid for by so many answers from a list.
constexpr int32_t kRenewalCost = 4;

Rect fatten(const Rect& box, const Rect& area, const int32_t* velocity) {
  const int32_t size = min(box.size(kX), box.size(kY));
  const I32x4 most = splat(min(size, kLongestLead));
  const I32x4 speed{velocity[kX], velocity[kY], velocity[kX], velocity[kY]};
  const I32x4 lead = lane_min(lane_max(speed / (kSpeedPerLength / kLeadSteps), -most), most);
  return grown(hull(area, to_rect(area.lanes() + lead)), min(size / 8, kWidestMargin));
}

}  // namespace

void BroadPhase::reset(uint32_t slots) {
  clear();
  moved_.clear();
  pairs_.clear();
  lists_.clear();
  makes_lists = false;
  groups_in_use = indexed_ = 0;
  for (uint32_t& size : group_sizes) size = 0;
  reserve(slots);
}

void BroadPhase::reserve(uint32_t slots) {
  if (slots <= proxies.size()) return;
  moved_.reserve(slots);
  owners.resize(slots);
  boxes.resize(slots);
  regions.resize(slots);
  ProxyGrid::reserve(slots);
}

void BroadPhase::mark_moved(uint32_t slot, uint8_t flags) {
  if ((proxies[slot].flags & kMoved) == 0) moved_.push_reserved(slot);
  proxies[slot].flags |= kMoved | flags;
}

void BroadPhase::insert(uint32_t slot, uint32_t owner, uint32_t group) {
  owners[slot] = owner;
  regions[slot] = boxes[slot];
  proxies[slot].group = group;
  proxies[slot].flags |= kHeld;
  groups_in_use |= set_of(group);
  ++group_sizes[group];
  if ((indexed_ & set_of(group)) != 0) move_proxy(slot, boxes[slot], kStill);
}

void BroadPhase::remove(uint32_t slot) {
  Proxy& proxy = proxies[slot];
  if (proxy.level != kNoLevel) {
    unlink(slot);
    mark_moved(slot);
  }
  proxy.flags &= kMoved;
  changed_groups_ |= set_of(proxy.group);
  if (blockers_[proxy.group] != 0) lists_.clear();
  if (--group_sizes[proxy.group] == 0) groups_in_use &= ~set_of(proxy.group);
}

void BroadPhase::move_proxy(uint32_t slot, const Rect& area, const int32_t* velocity) {
  link(slot, fatten(boxes[slot], area, velocity));
  mark_moved(slot);
  ++upkeep_[proxies[slot].group];
  moved_groups_ |= set_of(proxies[slot].group);
  changed_groups_ |= set_of(proxies[slot].group);
  if (!lists_.empty()) renew_lists(slot);
}

void BroadPhase::set_blockers(const uint32_t* blockers) {
  std::copy_n(blockers, kBallGroups, blockers_);
  lists_.clear();
}

void BroadPhase::renew_lists(uint32_t slot) {
  lists_.forget(slot);
  const GroupSet groups = blockers_[proxies[slot].group] & groups_in_use;
  if (groups == 0) return;
  if (!makes_lists || list_credit_ < kRenewalCost) return lists_.clear();
  list_credit_ -= kRenewalCost;
  search(proxies[slot].fat, groups, neighbours_);
  for (const uint32_t other : neighbours_) lists_.add(other, slot);
  if (neighbours_.size() <= kMostNeighbours && (groups & ~indexed_) == 0) lists_.put(slot, neighbours_, proxies.size());
}

void BroadPhase::search_around(uint32_t slot, const Rect& area, Array<uint32_t>& found) {
  const GroupSet groups = blockers_of(slot);
  const Proxy& own = proxies[slot];
  if (own.level == kNoLevel || own.group >= kBallGroups || !contains(own.fat, area) ||
      !(makes_lists || lists_.has(slot)))
    return search(area, groups, found);
  list_credit_ = min(list_credit_ + 1, kRenewalCost * static_cast<int32_t>(proxies.size()));
  if (!lists_.has(slot)) {
    search(own.fat, groups, found);
    if (found.size() <= kMostNeighbours) lists_.put(slot, found, proxies.size());
  } else {
    found.reserve(proxies.size() + 1);
  }
  const std::span<const uint32_t> listed = lists_.has(slot) ? lists_.of(slot) : std::span(found.data(), found.size());
  uint32_t* kept = found.data();
  for (const uint32_t other : listed) {
    *kept = other;
    kept += meets(proxies[other].fat, area) ? 1 : 0;
  }
  found.resize_for_overwrite(kept - found.data());
}

void BroadPhase::index_anew(GroupSet groups) {
  indexed_ |= groups;
  for (uint32_t slot = 0; slot < proxies.size(); ++slot) {
    if (!holds(slot) || (groups & set_of(proxies[slot].group)) == 0) continue;
    regions[slot] = boxes[slot];
    move_proxy(slot, boxes[slot], kStill);
  }
}

void BroadPhase::drop_unsearched_groups() {
  GroupSet dropped = 0;
  for (GroupSet left = moved_groups_; left != 0; left &= left - 1) {
    const uint32_t group = __builtin_ctzll(left);
    if ((searched_ & set_of(group)) != 0) upkeep_[group] = 0;
    if (upkeep_[group] > proxies.size()) dropped |= set_of(group);
  }
  searched_ = moved_groups_ = 0;
  indexed_ &= ~dropped;
  if (dropped != 0) lists_.clear();
  for (uint32_t slot = 0; dropped != 0 && slot < proxies.size(); ++slot) {
    if (proxies[slot].level == kNoLevel || (dropped & set_of(proxies[slot].group)) == 0) continue;
    unlink(slot);
    mark_moved(slot);
    proxies[slot].flags &= ~kTracked;
  }
}

void BroadPhase::find(const Rect& area, GroupSet groups, uint32_t except, Array<uint32_t>& found) {
  found.clear();
  if ((groups & groups_in_use) == 0) return;
  index(groups);
  search(area, groups, found);
  keep_meeting(area, except, found);
}

void BroadPhase::find_around(uint32_t slot, const Rect& area, Array<uint32_t>& found) {
  const GroupSet groups = blockers_of(slot);
  found.clear();
  if ((groups & groups_in_use) == 0) return;
  index(groups);
  search_around(slot, area, found);
  keep_meeting(area, owners[slot], found);
}

void BroadPhase::keep_meeting(const Rect& area, uint32_t except, Array<uint32_t>& found) const {
  uint32_t* kept = found.data();
  for (const uint32_t slot : found) {
    *kept = slot;
    kept += static_cast<uint32_t>(owners[slot] != except) & static_cast<uint32_t>(meets(boxes[slot], area));
  }
  found.resize_for_overwrite(kept - found.data());
}

void BroadPhase::release(uint32_t slot) {
  any_released_ |= is_tracked(slot);
  proxies[slot].flags &= ~kTracked;
}

void BroadPhase::release_pairs() {
  pairs_.release();
  lists_.release();
  for (Proxy& proxy : proxies) proxy.flags &= ~kTracked;
}

void BroadPhase::drop_outdated_pairs() {
  const Proxy* const all = proxies.data();
  Pair* kept = pairs_.data();
  for (const Pair pair : pairs_) {
    *kept = pair;
    kept += ((all[pair.slot[0]].flags | all[pair.slot[1]].flags) & (kTracked | kMoved)) == kTracked ? 1 : 0;
  }
  pairs_.resize_for_overwrite(kept - pairs_.data());
  any_released_ = false;
}

bool BroadPhase::update_pairs() {
  if (!moved_.empty() || any_released_) drop_outdated_pairs();
  bool all_tracked = true;
  for (const uint32_t slot : moved_) {
    Proxy& proxy = proxies[slot];
    // Of two that have moved, the later finds the pair, and by then it is known whether the earlier is tracked.
    proxy.flags &= ~kMoved;
    const GroupSet groups = proxy.level == kNoLevel ? 0 : blockers_[proxy.group];
    if ((groups & groups_in_use) == 0) continue;
    search(proxy.fat, groups, neighbours_);
    if (neighbours_.size() > kMostNeighbours && is_tracked(slot)) {
      proxy.flags &= ~kTracked;
      all_tracked = false;
    }
    pairs_.reserve(pairs_.size() + neighbours_.size() + 1);
    Pair* added = pairs_.end();
    const uint32_t owner = owners[slot];
    for (const uint32_t other : neighbours_) {
      *added = {{slot, other}};
      added += static_cast<uint32_t>(((proxy.flags | proxies[other].flags) & (kTracked | kMoved)) == kTracked) &
               static_cast<uint32_t>(owners[other] != owner);
    }
    pairs_.resize_for_overwrite(added - pairs_.data());
  }
  moved_.clear();
  return all_tracked;
}

}  // namespace carom::world
