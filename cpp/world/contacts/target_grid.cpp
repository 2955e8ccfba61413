#include "world/contacts/target_grid.h"

#include <utility>

namespace carom::world {
namespace {

constexpr uint32_t kFewestSearches = 32;
// Beyond these, a search of the broad phase for each costs less than the grid.
constexpr uint32_t kMostTargetsPerSearch = 3;
constexpr uint32_t kMostProxiesPerSearch = 32;
constexpr uint32_t kMostEntriesPerTarget = 16;
constexpr int32_t kLargestExtent = 1024 * kPixel;

inline int32_t extent_of(const Rect& area) { return min(max(area.size(kX), area.size(kY)), kLargestExtent); }

}  // namespace

// Where none has moved they count by their fat AABBs, so that the lists hold until one of those changes.
void TargetGrid::gather_targets(const BroadPhase& broadphase, const Array<Mover>& movers, const Array<SweptBox>& swept,
                                GroupSet searched, bool is_still, uint32_t count) {
  targets_.reserve(count + swept.size());
  SweptBox* target = targets_.data();
  for (uint32_t i = 0; !is_still && i < swept.size(); ++i) {
    *target = swept[i];
    target += searched >> swept[i].group & 1;
  }
  for (uint32_t slot = 0; slot < broadphase.proxies.size() && target < targets_.data() + count; ++slot) {
    const ProxyGrid::Proxy& proxy = broadphase.proxies[slot];
    if ((searched & set_of(proxy.group)) == 0 || !broadphase.holds(slot)) continue;
    if ((movers[broadphase.owners[slot]].status & kActive) == 0)
      *target++ = {is_still ? proxy.fat : broadphase.boxes[slot], slot, proxy.group};
  }
  targets_.resize_for_overwrite(target - targets_.data());
}

// False if the targets differ too much in size.
bool TargetGrid::fill() {
  uint64_t extents = 0;
  for (const SweptBox& target : targets_) extents += extent_of(target.area);
  shift_ = 31 - __builtin_clz(static_cast<uint32_t>(extents / targets_.size() + largest_) * 3 / 2);
  const uint32_t bits = 35 - __builtin_clz(targets_.size());
  firsts_.assign(bit(bits), 0);
  row_stride_ = 0x9e3779b9U >> (32 - bits) | 1;
  entries_.assign(1, {{{}, kNone, 0}, 0});
  const uint64_t most = kMostEntriesPerTarget * targets_.size();
  for (const SweptBox& target : targets_) {
    const Rect cells = to_rect((target.area.lanes() - I32x4{largest_, largest_, 0, 0}) >> shift_);
    const uint64_t count = entries_.size() + uint64_t{cells.size(kX) + 1U} * (cells.size(kY) + 1U);
    if (count > most) return false;
    entries_.reserve(count);
    for (int32_t row = cells[kUp]; row <= cells[kDown]; ++row) {
      for (int32_t column = cells[kLeft]; column <= cells[kRight]; ++column) {
        uint32_t& first = firsts_[bucket_of(column, row)];
        // Two of its cells may share a bucket.
        if (entries_[first].target.hitbox == target.hitbox) continue;
        const uint32_t next = std::exchange(first, entries_.size());
        entries_.push_reserved({target, next});
      }
    }
  }
  return true;
}

// For searches like the last step's. False if the grid would not pay.
bool TargetGrid::prepare(BroadPhase& broadphase, const Array<Mover>& movers, const Array<SweptBox>& swept,
                         GroupSet searched, GroupSet moved) {
  const bool is_still = (searched & moved) == 0;
  const bool has_changed = (broadphase.take_changed_groups() & searched) != 0;
  if (!has_changed && is_still && still_ == searched && last_.largest <= largest_) return true;
  still_ = 0;
  uint32_t targets = 0;
  for (GroupSet left = searched; left != 0; left &= left - 1) targets += broadphase.group_sizes[__builtin_ctzll(left)];
  if (last_.count < kFewestSearches || targets > kMostTargetsPerSearch * last_.count ||
      broadphase.proxies.size() > kMostProxiesPerSearch * last_.count)
    return false;
  largest_ = min(last_.largest + last_.largest / (is_still ? 4 : 16), kLargestExtent - 1);
  gather_targets(broadphase, movers, swept, searched, is_still, targets);
  if (!fill()) return false;
  still_ = is_still ? searched : 0;
  return true;
}

const Array<TargetGrid::Search>& TargetGrid::plan(BroadPhase& broadphase, const Array<Mover>& movers,
                                                  const Array<SweptBox>& swept, const GroupSet* searches,
                                                  GroupSet searched, GroupSet moved) {
  const int32_t covered = prepare(broadphase, movers, swept, searched, moved) ? largest_ : 0;
  searches_.reserve(swept.size() + 1);
  Search* kept = searches_.data();
  const int32_t small = min(2 * last_.usual, kLargestExtent - 1);
  int32_t largest = 1;
  uint64_t extents = 0;
  uint32_t count = 0;
  for (uint32_t i = 0; i < swept.size(); ++i) {
    if (searches[swept[i].group] == 0) continue;
    const Rect& area = swept[i].area;
    const int32_t extent = extent_of(area);
    largest = max(largest, extent <= small ? extent : 0);
    extents += extent;
    ++count;
    const uint32_t first = extent <= covered ? firsts_[bucket_of(area[kLeft] >> shift_, area[kUp] >> shift_)] : kNone;
    *kept = {i, first};
    kept += first != 0 ? 1 : 0;
  }
  last_ = {count, static_cast<int32_t>(extents / max(count, 1U)), largest};
  searches_.resize_for_overwrite(kept - searches_.data());
  return searches_;
}

}  // namespace carom::world
