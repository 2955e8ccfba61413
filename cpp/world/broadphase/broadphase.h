#pragma once

#include <cstdint>
#include <utility>

#include "core/array.h"
#include "world/broadphase/neighbour_lists.h"
#include "world/broadphase/pairs.h"
#include "world/broadphase/proxy_grid.h"

namespace carom::world {

// Finds the hitboxes near a place, and the pairs that are near each other. Each enabled hitbox has a proxy with a fat
// AABB, in which it can move for some steps. It is only a cache: no result depends on the size of a fat AABB, or on the
// order in which things are found.
//
// A group is indexed when it is first searched, and dropped again once keeping it up has cost more than indexing it
// anew would. Until then its fat AABBs are endless, so that nothing ever leaves one.
class BroadPhase : public ProxyGrid {
 public:
  // Empties it, and makes room for so many slots. With that room, no other call needs memory but update_pairs(),
  // unless it `makes_lists`.
  void reset(uint32_t slots);
  void reserve(uint32_t slots);

  [[nodiscard]] bool holds(uint32_t slot) const { return (proxies[slot].flags & kHeld) != 0; }
  // Takes its bounds from `boxes`.
  void insert(uint32_t slot, uint32_t owner, uint32_t group);
  void remove(uint32_t slot);
  // Has its fat AABB cover the area. A new one also reaches ahead along the velocity.
  void cover(uint32_t slot, const Rect& area, const int32_t* velocity) {
    if (!contains(proxies[slot].fat, area)) [[unlikely]]
      move_proxy(slot, area, velocity);
  }
  void move_proxy(uint32_t slot, const Rect& area, const int32_t* velocity);

  // Comes before searching those groups, and before covering anything for such a search to find.
  void index(GroupSet groups) {
    searched_ |= groups;
    if ((groups & groups_in_use & ~indexed_) != 0) [[unlikely]]
      index_anew(groups & groups_in_use & ~indexed_);
  }
  [[nodiscard]] GroupSet indexed() const { return indexed_; }
  // The groups in which a fat AABB has been made or removed since the last call.
  GroupSet take_changed_groups() { return std::exchange(changed_groups_, 0); }
  // Once a step, while nothing is covered but `boxes`.
  void drop_unsearched_groups();
  // Fills `found` with the hitboxes of those groups whose boxes meet the area, but for those of one entity.
  void find(const Rect& area, GroupSet groups, uint32_t except, Array<uint32_t>& found);

  // Drops from `found` those whose boxes miss the area, and those of one entity.
  void keep_meeting(const Rect& area, uint32_t except, Array<uint32_t>& found) const;

  // For each group, those that block it. Without this no two do.
  void set_blockers(const uint32_t* blockers);
  // The same as search() and find(), for a hitbox that looks around itself for those. They answer from a list of all
  // that its fat AABB meets (Verlet, 1967), which is kept for as long as that pays.
  void search_around(uint32_t slot, const Rect& area, Array<uint32_t>& found);
  void find_around(uint32_t slot, const Rect& area, Array<uint32_t>& found);

  // Asks that pairs() hold every pair that this proxy is in, until it is released.
  void track(uint32_t slot) {
    if ((proxies[slot].flags & kTracked) == 0) [[unlikely]]
      mark_moved(slot, kTracked);
  }
  void release(uint32_t slot);
  // False for one that has so many neighbours that its pairs are not kept.
  [[nodiscard]] bool is_tracked(uint32_t slot) const { return (proxies[slot].flags & kTracked) != 0; }
  // Searches only for the proxies that have moved, like Box2D's move buffer.
  // Returns whether each one that was to be tracked is.
  bool update_pairs();
  // Hitboxes of two entities whose fat AABBs meet, each pair once.
  [[nodiscard]] const Array<Pair>& pairs() const { return pairs_; }
  void release_pairs();

  Array<Rect> boxes;       // The bounds of each hitbox.
  Array<Rect> regions;     // Its safe region in the last micro-step. At other times, anything that holds its bounds.
  Array<uint32_t> owners;  // The slot of its entity.
  uint32_t group_sizes[2 * kBallGroups] = {};
  GroupSet groups_in_use = 0;
  bool makes_lists = false;

 private:
  static constexpr uint8_t kHeld = 1;
  static constexpr uint8_t kTracked = 2;
  static constexpr uint8_t kMoved = 4;

  void index_anew(GroupSet groups);
  void mark_moved(uint32_t slot, uint8_t flags = 0);
  void drop_outdated_pairs();
  [[nodiscard]] GroupSet blockers_of(uint32_t slot) const {
    return holds(slot) ? blockers_[proxies[slot].group % kBallGroups] : 0;
  }
  void renew_lists(uint32_t slot);

  GroupSet indexed_ = 0;
  GroupSet searched_ = 0;                  // Since drop_unsearched_groups().
  GroupSet moved_groups_ = 0;              // Likewise.
  uint32_t upkeep_[2 * kBallGroups] = {};  // Proxies moved since the group was last searched.
  GroupSet changed_groups_ = 0;
  Array<uint32_t> moved_;
  bool any_released_ = false;
  Array<Pair> pairs_;
  Array<uint32_t> neighbours_;
  NeighbourLists lists_;
  int32_t list_credit_ = 0;  // What the lists have lately saved, less what they have cost.
  uint32_t blockers_[2 * kBallGroups] = {};
};

}  // namespace carom::world
