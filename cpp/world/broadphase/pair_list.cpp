#include "world/broadphase/pair_list.h"

#include "world/broadphase/row_sweep.h"

namespace carom::world {
namespace {

// For each hitbox, on average.
constexpr uint32_t kMostPairs = 12;
constexpr uint32_t kMostCandidates = 64;
// About 30 steps' worth.
constexpr uint32_t kRefusals = 64;

}  // namespace

void keep_partners(const ProxyGrid& grid, const uint32_t* partners, uint32_t first, Array<Pair>& pairs) {
  const ProxyGrid::Entry* const entries = grid.entries.data();
  Pair* kept = pairs.data() + first;
  for (const Pair *pair = kept, *const end = pairs.end(); pair != end; ++pair) {
    const ProxyGrid::Entry& a = entries[pair->slot[0]];
    const ProxyGrid::Entry& b = entries[pair->slot[1]];
    *kept = *pair;
    kept += static_cast<uint32_t>((a.level | b.level) != ProxyGrid::kAbsent) & partners[a.group] >> b.group;
  }
  pairs.resize_for_overwrite(kept - pairs.data());
}

bool PairList::pair_small(const ProxyGrid& grid, const uint32_t* partners, uint32_t groups_in_use, uint32_t level,
                          uint32_t* words) {
  uint32_t groups = 0;
  bool all_partners = true;
  for (uint32_t left = groups_in_use; left != 0; left &= left - 1) {
    const uint32_t theirs = partners[__builtin_ctz(left)] & groups_in_use;
    groups |= theirs;
    all_partners &= theirs == groups_in_use;
  }
  const uint32_t count = grid.entries.size();
  large_.clear();
  large_.reserve(count / 8);
  RowSweep sweep(grid, groups, level, words, large_);
  for (int64_t work = int64_t{kMostCandidates} * count; !sweep.is_done(); work -= candidates_.size()) {
    if (work < 0 || pairs_.size() / kMostPairs > count || !sweep.list_candidates(candidates_)) return false;
    const uint32_t first = pairs_.size();
    keep_near(candidates_, &grid.entries[0].loose, sizeof(ProxyGrid::Entry), I32x4{}, pairs_);
    if (!all_partners) keep_partners(grid, partners, first, pairs_);
  }
  return true;
}

bool PairList::pair_large(const ProxyGrid& grid, const uint32_t* partners, uint32_t level, Array<uint32_t>& found) {
  const uint32_t count = grid.entries.size();
  int64_t work = int64_t{kMostCandidates} * count;
  for (const uint32_t slot : large_) {
    // All groups, since the search has the work of those that are no partners too.
    grid.search(grid.entries[slot].loose, UINT32_MAX, found);
    work -= found.size();
    if (work < 0 || pairs_.size() / kMostPairs > count) return false;
    for (const uint32_t other : found) {
      const ProxyGrid::Entry& entry = grid.entries[other];
      if ((other > slot || entry.level <= level) && (partners[grid.entries[slot].group] & bit(entry.group)) != 0)
        pairs_.push({{slot, other}});
    }
  }
  return true;
}

void PairList::gather(const ProxyGrid& grid, const uint32_t* partners, uint32_t groups_in_use, Workspace workspace) {
  forget();
  if (refusals_ != 0 && --refusals_ != 0) return;
  pairs_.clear();
  has_leavers_ = false;
  const uint32_t level = grid.common_level();
  if (!pair_small(grid, partners, groups_in_use, level, workspace.words) ||
      !pair_large(grid, partners, level, workspace.found)) {
    refusals_ = kRefusals;
    return;
  }
  const uint32_t room = pairs_.size() + grid.entries.size() / 4 + 16;
  pairs_.reserve(room);
  most_ = room;
}

}  // namespace carom::world
