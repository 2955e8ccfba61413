#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/pair_list.h"
#include "world/broadphase/proxy_grid.h"
#include "world/state/state.h"

namespace carom::world {

// The broad phase: the grids, and two ways of remembering whose loose boxes meet. A hitbox that is searched around
// gets a list of its neighbours, and a busy world keeps one list of all pairs. Each is made when it is first needed.
// It is only a cache: the order in which it finds things must never reach a result.
class BroadPhase : public ProxyGrid {
 public:
  // Empties it, and makes room for so many slots.
  void reset(uint32_t slots);
  void reserve(uint32_t slots);
  void insert(uint32_t slot, uint32_t owner, uint8_t group, const Rect& loose);
  void move(uint32_t slot, const Rect& loose);
  void remove(uint32_t slot);
  // Makes the moves that follow cheap, and lets file() stand in for move(), until something is searched for.
  void forget_neighbours();
  void give_back_memory();

  // Fills `found` with the hitboxes of other entities, in those groups, whose `boxes` meet the area.
  void search_around(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found);
  // The same for a search that comes every step, so it makes the hitbox a list. It may leave out those whose loose
  // boxes do not meet the hitbox's own.
  void search_beside(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found);
  // Whether it is known to have more neighbours than a list holds.
  [[nodiscard]] bool is_jammed(uint32_t slot) const {
    return has_list(slot) && lists_[entries[slot].list].count == kMany;
  }
  [[nodiscard]] uint32_t list_count() const { return lists_.size(); }
  // The groups that it interacts with, of those that have hitboxes.
  [[nodiscard]] uint32_t partners_of(uint32_t slot) const { return partners[entries[slot].group] & groups_in_use; }

  Array<Rect> boxes;       // Where each hitbox is.
  Array<uint32_t> owners;  // The slot of its entity.
  PairList pair_list;
  uint32_t partners[kMaxGroups] = {};  // For the world to set.
  uint32_t group_sizes[kMaxGroups] = {};
  uint32_t groups_in_use = 0;

 private:
  static constexpr uint32_t kListed = 12;
  static constexpr uint32_t kMany = kListed + 1;
  static constexpr uint32_t kUnknown = kListed + 2;
  // It may also name hitboxes that have since left, or been removed or replaced, but none twice.
  struct Neighbours {
    uint32_t slot[kListed];
    uint32_t count;
    uint32_t own_slot;
  };

  [[nodiscard]] bool has_list(uint32_t slot) const {
    return entries[slot].list < lists_.size() && lists_[entries[slot].list].own_slot == slot;
  }
  const Neighbours* make_list(uint32_t slot);
  void fill_list(Neighbours& list);
  void add_neighbour(uint32_t slot, uint32_t neighbour);
  void search_grids(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found) const;

  Array<Neighbours> lists_;
  Array<uint32_t> found_;
};

}  // namespace carom::world
