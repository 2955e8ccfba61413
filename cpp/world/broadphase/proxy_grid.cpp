#include "world/broadphase/proxy_grid.h"

#include "core/memory.h"

namespace carom::world {
namespace {

constexpr uint32_t kSmallestCellShift = 9;
constexpr uint32_t kFewestBuckets = 4;
// A level has a spare bucket for each hitbox, up to so many.
constexpr uint32_t kRoomyBuckets = 4096;

// Cells of one row fall in consecutive buckets, and rows are spread by the golden ratio.
inline uint32_t first_bucket_of_row(int32_t row, uint32_t bucket_count) {
  return static_cast<uint32_t>(row) * (0x9e3779b9U >> __builtin_clz(bucket_count) >> 1 | 1);
}

inline uint32_t bucket_of(const ProxyGrid::Entry& entry, uint32_t bucket_count) {
  const uint32_t shift = entry.level + kSmallestCellShift;
  return (first_bucket_of_row(entry.loose[kUp] >> shift, bucket_count) + (entry.loose[kLeft] >> shift)) &
         (bucket_count - 1);
}

}  // namespace

void ProxyGrid::empty_grids() {
  for (Level& level : levels_) {
    level.buckets.clear();
    level.count = 0;
  }
  levels_in_use_ = 0;
  entries.clear();
}

void ProxyGrid::reserve_entries(uint32_t slots) {
  if (entries.empty()) {
    for (Level& level : levels_) level.buckets.reserve(kFewestBuckets);
  }
  entries.resize(slots, Entry{{}, kNone, kNone, 0, kAbsent, 0, 0});
}

inline void ProxyGrid::chain(uint32_t slot) {
  Entry& entry = entries[slot];
  Array<uint32_t>& buckets = levels_[entry.level].buckets;
  uint32_t& first = buckets[bucket_of(entry, buckets.size())];
  entry.previous = kNone;
  entry.next = first;
  if (first != kNone) entries[first].previous = slot;
  first = slot;
}

// Doubles a level's buckets. Where memory is short it keeps them, and is merely slower.
void ProxyGrid::spread_out(Level& level) {
  const uint32_t count = max(2 * level.buckets.size(), kFewestBuckets);
  if (!level.buckets.empty() && !can_allocate(size_t{count} * 8 + RawArray::kPadding)) return;
  uint32_t waiting = kNone;
  level.buckets.reserve(count);
  for (uint32_t slot : level.buckets) {
    while (slot != kNone) {
      const uint32_t next = entries[slot].next;
      entries[slot].next = waiting;
      waiting = slot;
      slot = next;
    }
  }
  level.buckets.assign(count, kNone);
  while (waiting != kNone) {
    const uint32_t next = entries[waiting].next;
    chain(waiting);
    waiting = next;
  }
}

void ProxyGrid::unlink(uint32_t slot) {
  Entry& entry = entries[slot];
  Level& level = levels_[entry.level];
  if (entry.next != kNone) entries[entry.next].previous = entry.previous;
  (entry.previous == kNone ? level.buckets[bucket_of(entry, level.buckets.size())] : entries[entry.previous].next) =
      entry.next;
  if (--level.count == 0) levels_in_use_ &= ~bit(entry.level);
  entry.level = kAbsent;
}

void ProxyGrid::file(uint32_t slot, const Rect& loose) {
  Entry& entry = entries[slot];
  const int32_t size = max(loose.size(kX), loose.size(kY));
  const uint32_t shift = 32 - __builtin_clz(static_cast<uint32_t>(size - 1) | (bit(kSmallestCellShift) - 1));
  const uint32_t rank = min(shift - kSmallestCellShift, kLevels - 1);
  Level& level = levels_[rank];
  const uint32_t crossed = (loose[kLeft] ^ entry.loose[kLeft]) | (loose[kUp] ^ entry.loose[kUp]);
  if (((rank ^ entry.level) | crossed >> (rank + kSmallestCellShift)) != 0) {
    if (holds(slot)) unlink(slot);
    if (level.count + min(level.count, kRoomyBuckets) >= level.buckets.size()) spread_out(level);
    if (level.count++ == 0) level.largest[kX] = level.largest[kY] = 0;
    levels_in_use_ |= bit(rank);
    entry.level = rank;
    entry.loose = loose;
    chain(slot);
  }
  entry.loose = loose;
  for (Axis axis = 0; axis < 2; ++axis) level.largest[axis] = max(level.largest[axis], loose.size(axis));
}

void ProxyGrid::search(const Rect& area, uint32_t groups, Array<uint32_t>& found) const {
  // With room for all, a candidate can be written down before it is tested.
  found.reserve(entries.size() + 1);
  uint32_t* const listed = found.data();
  uint32_t count = 0;
  const Rect wanted = area;
  const Entry* const all = entries.data();
  for (uint32_t left = levels_in_use_; left != 0; left &= left - 1) {
    const Level& level = levels_[__builtin_ctz(left)];
    const uint32_t shift = __builtin_ctz(left) + kSmallestCellShift;
    const uint32_t bucket_count = level.buckets.size();
    // A hitbox is filed under its top left corner, which may lie before the area.
    const auto first_column = static_cast<int32_t>((int64_t{wanted[kLeft]} - level.largest[kX]) >> shift);
    auto row = static_cast<int32_t>((int64_t{wanted[kUp]} - level.largest[kY]) >> shift);
    int32_t last_row = wanted[kDown] >> shift;
    uint32_t columns = (wanted[kRight] >> shift) - first_column + 1;
    // Two rows may share a bucket, so each takes only its own, unless one run covers every bucket.
    int32_t row_mask = -1;
    if (uint64_t{columns} * (last_row - row + 1) >= bucket_count) {
      columns = bucket_count;
      row = last_row = row_mask = 0;
    }
    for (; row <= last_row; ++row) {
      const uint32_t first = first_bucket_of_row(row, bucket_count) + first_column;
      for (uint32_t i = 0; i < columns; ++i) {
        for (uint32_t slot = level.buckets[(first + i) & (bucket_count - 1)]; slot != kNone; slot = all[slot].next) {
          const Entry& entry = all[slot];
          listed[count] = slot;
          count += static_cast<uint32_t>(meets(entry.loose, wanted)) & groups >> entry.group &
                   static_cast<uint32_t>((entry.loose[kUp] >> shift & row_mask) == row);
        }
      }
    }
  }
  found.resize_for_overwrite(count);
}

uint32_t ProxyGrid::common_level() const {
  uint32_t all = 0;
  for (const Level& level : levels_) all += level.count;
  uint32_t rank = kLevels - 1;
  for (uint32_t larger = 0; rank > 0 && (larger += levels_[rank].count) <= all / 8;) --rank;
  return rank;
}

}  // namespace carom::world
