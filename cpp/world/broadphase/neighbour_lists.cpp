#include "world/broadphase/neighbour_lists.h"

namespace carom::world {
namespace {

constexpr uint32_t kSpareRoom = 4;

}  // namespace

void NeighbourLists::put(uint32_t slot, const Array<uint32_t>& neighbours, uint32_t slots) {
  const uint32_t capacity = neighbours.size() + kSpareRoom;
  if (pool_.size() + kHead + capacity > pool_.capacity() && forgotten_ > pool_.size() / 4) clear();
  if (starts_.size() < slots) starts_.resize(slots);
  const uint32_t start = pool_.size();
  pool_.resize_for_overwrite(start + kHead + capacity);
  starts_[slot] = start;
  uint32_t* word = &pool_[start];
  *word++ = ~slot;
  *word++ = neighbours.size();
  *word++ = capacity;
  for (const uint32_t neighbour : neighbours) *word++ = neighbour;
  for (uint32_t i = 0; i < kSpareRoom; ++i) *word++ = 0;
}

void NeighbourLists::add(uint32_t slot, uint32_t neighbour) {
  if (!has(slot)) return;
  for (const uint32_t listed : of(slot)) {
    if (listed == neighbour) return;
  }
  uint32_t* const record = &pool_[starts_[slot]];
  if (record[kCount] == record[kCapacity]) return forget(slot);
  record[kHead + record[kCount]++] = neighbour;
}

}  // namespace carom::world
