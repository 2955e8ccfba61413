#include "world/contacts/search_filter.h"

namespace carom::world {
namespace {

constexpr uint32_t kFewestFiltered = 64;
constexpr int32_t kLargestArea = 64 * kPixel;
constexpr uint32_t kMostCells = 32;

inline int32_t extent_of(const Rect& area) { return max(area.size(kX), area.size(kY)); }

}  // namespace

// False if it is too large to be worth it.
inline bool SearchFilter::mark(const Rect& area) {
  const Rect cells = to_rect((area.lanes() - I32x4{largest_, largest_, 0, 0}) >> shift_);
  const uint32_t columns = cells.size(kX) + 1;
  if (max<uint32_t>(columns, cells.size(kY)) > kMostCells) return false;
  const uint64_t run = (uint64_t{1} << columns) - 1;
  const uint32_t column = cells[kLeft];
  uint64_t* const bits = bits_.data();
  for (int32_t row = cells[kUp]; row <= cells[kDown]; ++row) {
    bits[word_of(column, row)] |= run << column % 64;
    bits[word_of(column + 64, row)] |= run >> 1 >> (63 - column % 64);
  }
  return true;
}

// What has not moved is marked by its fat AABBs, so that the bits hold until one of those changes.
bool SearchFilter::fill(BroadPhase& broadphase, const Array<SweptBox>& swept, GroupSet searched, GroupSet moved,
                        int32_t largest) {
  const bool is_still = (searched & moved) == 0;
  if ((broadphase.take_changed_groups() & searched) == 0 && is_still && still_ == searched && largest <= largest_)
    return true;
  still_ = 0;
  largest_ = is_still ? largest + largest / 4 : largest;
  shift_ = 31 - __builtin_clz(largest_);
  bits_.assign(kSide * kSide / 64, 0);
  uint32_t unmarked = 0;
  for (GroupSet left = searched; left != 0; left &= left - 1) unmarked += broadphase.group_sizes[__builtin_ctzll(left)];
  for (uint32_t i = 0; !is_still && i < swept.size(); ++i) {
    if ((searched & set_of(swept[i].group)) == 0) continue;
    if (!mark(swept[i].area)) return false;
    --unmarked;
  }
  for (uint32_t slot = 0; unmarked != 0 && slot < broadphase.proxies.size(); ++slot) {
    const ProxyGrid::Proxy& proxy = broadphase.proxies[slot];
    if ((searched & set_of(proxy.group)) == 0 || proxy.level == ProxyGrid::kNoLevel) continue;
    if (!mark(is_still ? proxy.fat : broadphase.boxes[slot])) return false;
  }
  still_ = is_still ? searched : 0;
  return true;
}

const Array<uint32_t>& SearchFilter::pick(BroadPhase& broadphase, const Array<SweptBox>& swept,
                                          const GroupSet* searches, GroupSet searched, GroupSet moved) {
  picked_.reserve(swept.size() + 1);
  uint32_t* picked = picked_.data();
  int32_t largest = 1;
  for (uint32_t i = 0; i < swept.size(); ++i) {
    const int32_t extent = searches[swept[i].group] != 0 ? extent_of(swept[i].area) : -1;
    largest = max(largest, extent <= kLargestArea ? extent : 0);
    *picked = i;
    picked += extent >= 0 ? 1 : 0;
  }
  picked_.resize_for_overwrite(picked - picked_.data());
  uint32_t targets = 0;
  for (GroupSet left = searched; left != 0; left &= left - 1) targets += broadphase.group_sizes[__builtin_ctzll(left)];
  const uint32_t count = picked_.size();
  if (count < kFewestFiltered || 2 * targets > count || broadphase.proxies.size() > 8 * count) return picked_;
  if (!fill(broadphase, swept, searched, moved, largest)) return picked_;
  const uint64_t* const bits = bits_.data();
  const uint32_t shift = shift_;
  picked = picked_.data();
  for (const uint32_t index : picked_) {
    const Rect& area = swept[index].area;
    const uint32_t column = area[kLeft] >> shift;
    const uint32_t may_meet =
        (bits[word_of(column, area[kUp] >> shift)] >> column % 64 & 1) | (extent_of(area) > largest ? 1 : 0);
    *picked = index;
    picked += may_meet;
  }
  picked_.resize_for_overwrite(picked - picked_.data());
  return picked_;
}

}  // namespace carom::world
