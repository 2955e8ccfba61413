#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/pairs.h"
#include "world/broadphase/proxy_grid.h"

namespace carom::world {

// Of the pairs from `first` on, keeps those that are still in the grids and are partners, which is indexed by group.
void keep_partners(const ProxyGrid& grid, const uint32_t* partners, uint32_t first, Array<Pair>& pairs);

// Every two hitboxes whose loose boxes meet, in one list: where most of a world moves, a flat loop over that is far
// quicker than a search for each. It may also hold a pair twice, or one that has since parted or been removed.
class PairList {
 public:
  // Memory that gather() may overwrite.
  struct Workspace {
    uint32_t* words;  // RowSweep::words_for() all slots.
    Array<uint32_t>& found;
  };

  // Lists them anew. `partners` is indexed by group. Gives up where they lie so thick that the list would be many times
  // as long as the world, and then does not try again for a while.
  void gather(const ProxyGrid& grid, const uint32_t* partners, uint32_t groups_in_use, Workspace workspace);
  // Takes no memory. With one too many, it is no longer whole.
  void add(uint32_t a, uint32_t b) {
    if (pairs_.size() >= most_) forget();
    if (is_whole()) pairs_.push_reserved({{a, b}});
  }
  void forget() { most_ = 0; }
  void note_leaver() { has_leavers_ = true; }
  void reserve(uint32_t pairs) { pairs_.reserve(pairs); }

  [[nodiscard]] bool is_whole() const { return most_ != 0; }
  // Without any, both of each pair are in the grids and are partners.
  [[nodiscard]] bool has_leavers() const { return has_leavers_; }
  [[nodiscard]] bool has_given_up() const { return refusals_ != 0; }
  [[nodiscard]] const Array<Pair>& pairs() const { return pairs_; }

 private:
  bool pair_small(const ProxyGrid& grid, const uint32_t* partners, uint32_t groups_in_use, uint32_t level,
                  uint32_t* words);
  bool pair_large(const ProxyGrid& grid, const uint32_t* partners, uint32_t level, Array<uint32_t>& found);

  Array<Pair> pairs_;
  uint32_t most_ = 0;
  uint32_t refusals_ = 0;
  bool has_leavers_ = false;
  Array<uint32_t> large_;
  Array<Pair> candidates_;
};

}  // namespace carom::world
