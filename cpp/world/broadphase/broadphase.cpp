#include "world/broadphase/broadphase.h"

#include "core/memory.h"

namespace carom::world {
namespace {

// There is always room for so many lists, and more is given back once it is mostly unused.
constexpr uint32_t kKeptLists = 2048;

// A bit for each of the slots whose box meets the area. Reads four at a time, past the count: that is still a slot.
inline uint32_t boxes_meeting(const Rect* boxes, const uint32_t* slots, uint32_t count, const Rect& area) {
  const I32x4 low = __builtin_shufflevector(area.lanes(), area.lanes(), 0, 1, 0, 1);
  const I32x4 high = __builtin_shufflevector(area.lanes(), area.lanes(), 2, 3, 2, 3);
  const auto apart = [&](uint32_t i) {
    const I32x4 a = boxes[slots[i]].lanes();
    const I32x4 b = boxes[slots[i + 1]].lanes();
    return (high - __builtin_shufflevector(a, b, 0, 1, 4, 5)) | (__builtin_shufflevector(a, b, 2, 3, 6, 7) - low);
  };
  uint32_t missed = 0;
  uint32_t i = 0;
  do {
    const I32x4 ab = apart(i);
    const I32x4 cd = apart(i + 2);
    missed |= lane_bits(__builtin_shufflevector(ab, cd, 0, 2, 4, 6) | __builtin_shufflevector(ab, cd, 1, 3, 5, 7)) << i;
    i += 4;
  } while (i < count);
  return ~missed & (bit(count) - 1);
}

}  // namespace

void BroadPhase::reset(uint32_t slots) {
  empty_grids();
  forget_neighbours();
  groups_in_use = 0;
  for (uint32_t& size : group_sizes) size = 0;
  reserve(slots);
}

void BroadPhase::reserve(uint32_t slots) {
  if (slots <= entries.size()) return;
  // With these, an insertion takes no memory that it cannot do without.
  found_.reserve(slots + 1);
  lists_.reserve(min(slots, kKeptLists));
  owners.resize(slots);
  boxes.resize(slots);
  reserve_entries(slots);
}

void BroadPhase::forget_neighbours() {
  if (lists_.capacity() > 2 * kKeptLists && lists_.size() < lists_.capacity() / 8) lists_.release();
  lists_.clear();
  pair_list.forget();
}

void BroadPhase::give_back_memory() {
  lists_.release();
  pair_list = {};
}

// From the search of its loose box that `found_` holds.
void BroadPhase::fill_list(Neighbours& list) {
  const uint32_t owner = owners[list.own_slot];
  uint32_t count = 0;
  for (const uint32_t other : found_) {
    if (owners[other] == owner) continue;
    if (count++ == kListed) break;
    list.slot[count - 1] = other;
  }
  list.count = count;
}

// Null where memory is short, which is merely slower.
const BroadPhase::Neighbours* BroadPhase::make_list(uint32_t slot) {
  if (!has_list(slot)) {
    if (lists_.size() == lists_.capacity() && !can_allocate((lists_.size() + size_t{64}) * 2 * sizeof(Neighbours)))
      return nullptr;
    entries[slot].list = lists_.size();
    lists_.push({{}, 0, slot});
  }
  search(entries[slot].loose, partners_of(slot), found_);
  fill_list(lists_[entries[slot].list]);
  return &lists_[entries[slot].list];
}

inline void BroadPhase::add_neighbour(uint32_t slot, uint32_t neighbour) {
  if (!has_list(slot)) return;
  Neighbours& list = lists_[entries[slot].list];
  if (list.count >= kListed) {
    list.count = list.count == kMany ? kMany : kUnknown;
    return;
  }
  const I32x4 wanted = splat(static_cast<int32_t>(neighbour));
  const uint32_t same = lane_bits(load<I32x4>(list.slot) == wanted, load<I32x4>(list.slot + 4) == wanted,
                                  load<I32x4>(list.slot + 8) == wanted, I32x4{});
  list.slot[list.count] = neighbour;
  list.count += (same & (bit(list.count) - 1)) == 0 ? 1 : 0;
}

void BroadPhase::search_grids(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found) const {
  search(area, groups, found);
  const uint32_t owner = owners[slot];
  uint32_t kept = 0;
  for (const uint32_t other : found) {
    found[kept] = other;
    kept += static_cast<uint32_t>(owners[other] != owner) & static_cast<uint32_t>(meets(boxes[other], area));
  }
  found.resize_for_overwrite(kept);
}

void BroadPhase::search_beside(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found) {
  found.clear();
  if (groups == 0) return;
  const Neighbours* list = has_list(slot) ? &lists_[entries[slot].list] : nullptr;
  if (list == nullptr || list->count == kUnknown) list = make_list(slot);
  if (list == nullptr || list->count == kMany) return search_grids(slot, area, groups, found);
  for (uint32_t hits = boxes_meeting(boxes.data(), list->slot, list->count, area); hits != 0; hits &= hits - 1) {
    const uint32_t other = list->slot[__builtin_ctz(hits)];
    const Entry& entry = entries[other];
    if (entry.level != kAbsent && (groups & bit(entry.group)) != 0 && owners[other] != owners[slot]) found.push(other);
  }
}

void BroadPhase::search_around(uint32_t slot, const Rect& area, uint32_t groups, Array<uint32_t>& found) {
  if (groups == 0 || (has_list(slot) && contains(entries[slot].loose, area)))
    return search_beside(slot, area, groups, found);
  search_grids(slot, area, groups, found);
}

void BroadPhase::insert(uint32_t slot, uint32_t owner, uint8_t group, const Rect& loose) {
  owners[slot] = owner;
  entries[slot].group = group;
  groups_in_use |= bit(group);
  ++group_sizes[group];
  move(slot, loose);
}

void BroadPhase::move(uint32_t slot, const Rect& loose) {
  const Rect before = entries[slot].loose;
  const bool held = holds(slot);
  file(slot, loose);
  if (lists_.empty() && !pair_list.is_whole()) return;
  found_.clear();
  if (partners_of(slot) != 0) search(loose, partners_of(slot), found_);
  if (has_list(slot)) fill_list(lists_[entries[slot].list]);
  for (const uint32_t other : found_) {
    if (owners[other] == owners[slot] || (held && meets(entries[other].loose, before))) continue;
    add_neighbour(other, slot);
    pair_list.add(slot, other);
  }
}

void BroadPhase::remove(uint32_t slot) {
  unlink(slot);
  pair_list.note_leaver();
  if (--group_sizes[entries[slot].group] == 0) groups_in_use &= ~bit(entries[slot].group);
}

}  // namespace carom::world
