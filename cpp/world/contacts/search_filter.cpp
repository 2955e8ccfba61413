#include "world/contacts/search_filter.h"

namespace carom::world {

SearchFilter::SearchFilter(const BroadPhase& broadphase, const Array<SweptBox>& swept, const GroupSet* searches,
                           Array<uint64_t>& bits) {
  constexpr uint32_t kFewestSearches = 64;
  constexpr int32_t kLargestArea = 64 * kPixel;
  constexpr uint32_t kMostCells = 32;
  uint32_t count = 0;
  int32_t largest = 1;
  GroupSet searched = 0;
  for (const auto& [area, hitbox, group] : swept) {
    const int32_t size = max(area.size(kX), area.size(kY));
    const bool counts = searches[group] != 0 && size <= kLargestArea;
    count += counts ? 1 : 0;
    largest = max(largest, counts ? size : 0);
    searched |= searches[group];
  }
  uint32_t targets = 0;
  for (GroupSet left = searched; left != 0; left &= left - 1) targets += broadphase.group_sizes[__builtin_ctzll(left)];
  if (count < kFewestSearches || 2 * targets > count || broadphase.proxies.size() > 8 * count) return;

  shift_ = 31 - __builtin_clz(largest);
  bits.assign(kSide * kSide / 64, 0);
  for (const ProxyGrid::Proxy& proxy : broadphase.proxies) {
    if (proxy.level == ProxyGrid::kNoLevel || (searched & set_of(proxy.group)) == 0) continue;
    const Rect cells = to_rect((proxy.fat.lanes() - I32x4{largest, largest, 0, 0}) >> shift_);
    const uint32_t columns = cells.size(kX) + 1;
    if (max<uint32_t>(columns, cells.size(kY)) > kMostCells) return;
    const uint64_t run = (uint64_t{1} << columns) - 1;
    const uint32_t column = cells[kLeft];
    for (int32_t row = cells[kUp]; row <= cells[kDown]; ++row) {
      bits[word_of(column, row)] |= run << column % 64;
      bits[word_of(column + 64, row)] |= run >> 1 >> (63 - column % 64);
    }
  }
  bits_ = bits.data();
  largest_ = largest;
}

}  // namespace carom::world
