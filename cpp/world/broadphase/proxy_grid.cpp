#include "world/broadphase/proxy_grid.h"

#include "core/memory.h"

namespace carom::world {
namespace {

constexpr uint32_t kSmallestCellShift = 9;
constexpr uint32_t kFewestBuckets = 4;
// A level has a spare bucket for each proxy, up to so many.
constexpr uint32_t kRoomyBuckets = 4096;

// Cells of one row fall in consecutive buckets, and rows are spread by the golden ratio.
inline uint32_t first_bucket_of_row(int32_t row, uint32_t bucket_count) {
  return static_cast<uint32_t>(row) * (0x9e3779b9U >> __builtin_clz(bucket_count) >> 1 | 1);
}

inline uint32_t bucket_of(const ProxyGrid::Proxy& proxy, uint32_t bucket_count) {
  const uint32_t shift = proxy.level + kSmallestCellShift;
  return (first_bucket_of_row(proxy.fat[kUp] >> shift, bucket_count) + (proxy.fat[kLeft] >> shift)) &
         (bucket_count - 1);
}

// Follows many short chains in one loop with no branch on their lengths, which a processor could not foresee.
struct ChainWalk {
  static constexpr uint32_t kRing = 32;
  struct Cursor {
    uint32_t slot;
    uint32_t top;  // The bits of `mask` in a fat AABB's top edge must be these.
    uint32_t mask;
    uint32_t unused;
  };

  void add(uint32_t first, uint32_t top, uint32_t mask) {
    ring[end] = {first, top, mask, 0};
    end += first != kNone ? 1 : 0;
    if (end == kRing - 1) finish();
  }
  void finish() {
    for (uint32_t next = 0; next != end; ++next) {
      const Cursor cursor = ring[next % kRing];
      const ProxyGrid::Proxy& proxy = proxies[cursor.slot];
      *found = cursor.slot;
      found += static_cast<uint32_t>(meets(proxy.fat, area)) & static_cast<uint32_t>(groups >> proxy.group) &
               static_cast<uint32_t>((proxy.fat[kUp] & cursor.mask) == cursor.top);
      ring[end % kRing] = {proxy.next, cursor.top, cursor.mask, 0};
      end += proxy.next != kNone ? 1 : 0;
    }
    end = 0;
  }

  const ProxyGrid::Proxy* proxies;
  Rect area;
  GroupSet groups;
  uint32_t* found;
  Cursor* ring;
  uint32_t end = 0;
};

}  // namespace

void ProxyGrid::clear() {
  for (Level& level : levels_) {
    level.buckets.clear();
    level.count = 0;
  }
  levels_in_use_ = 0;
  proxies.clear();
}

void ProxyGrid::reserve(uint32_t slots) {
  if (proxies.empty()) {
    for (Level& level : levels_) level.buckets.reserve(kFewestBuckets);
  }
  proxies.resize(slots, Proxy{kEverywhere, kNone, kNone, kNoLevel, 0, 0});
}

inline void ProxyGrid::chain(uint32_t slot) {
  Proxy& proxy = proxies[slot];
  Array<uint32_t>& buckets = levels_[proxy.level].buckets;
  uint32_t& first = buckets[bucket_of(proxy, buckets.size())];
  proxy.previous = kNone;
  proxy.next = first;
  if (first != kNone) proxies[first].previous = slot;
  first = slot;
}

// Doubles a level's buckets. Where memory is short it keeps them, and is merely slower.
void ProxyGrid::rehash(Level& level) {
  const uint32_t count = max(2 * level.buckets.size(), kFewestBuckets);
  if (!level.buckets.empty() && !can_allocate(size_t{count} * 8 + RawArray::kPadding)) return;
  uint32_t waiting = kNone;
  level.buckets.reserve(count);
  for (uint32_t slot : level.buckets) {
    while (slot != kNone) {
      const uint32_t next = proxies[slot].next;
      proxies[slot].next = waiting;
      waiting = slot;
      slot = next;
    }
  }
  level.buckets.assign(count, kNone);
  while (waiting != kNone) {
    const uint32_t next = proxies[waiting].next;
    chain(waiting);
    waiting = next;
  }
}

void ProxyGrid::unlink(uint32_t slot) {
  Proxy& proxy = proxies[slot];
  Level& level = levels_[proxy.level];
  if (proxy.next != kNone) proxies[proxy.next].previous = proxy.previous;
  (proxy.previous == kNone ? level.buckets[bucket_of(proxy, level.buckets.size())] : proxies[proxy.previous].next) =
      proxy.next;
  if (--level.count == 0) levels_in_use_ &= ~bit(proxy.level);
  proxy.level = kNoLevel;
  proxy.fat = kEverywhere;
}

void ProxyGrid::link(uint32_t slot, const Rect& fat) {
  Proxy& proxy = proxies[slot];
  const int32_t size = max(fat.size(kX), fat.size(kY));
  const uint32_t shift = 32 - __builtin_clz(static_cast<uint32_t>(size - 1) | (bit(kSmallestCellShift) - 1));
  const uint32_t rank = min(shift - kSmallestCellShift, kLevels - 1);
  Level& level = levels_[rank];
  const uint32_t crossed = (fat[kLeft] ^ proxy.fat[kLeft]) | (fat[kUp] ^ proxy.fat[kUp]);
  if (((rank ^ proxy.level) | crossed >> (rank + kSmallestCellShift)) != 0) {
    if (proxy.level != kNoLevel) unlink(slot);
    if (level.count + min(level.count, kRoomyBuckets) >= level.buckets.size()) rehash(level);
    if (level.count++ == 0) {
      level.largest[kX] = level.largest[kY] = 0;
      level.groups = 0;
    }
    level.groups |= set_of(proxy.group);
    levels_in_use_ |= bit(rank);
    proxy.level = rank;
    proxy.fat = fat;
    chain(slot);
  }
  proxy.fat = fat;
  for (Axis axis = 0; axis < 2; ++axis) level.largest[axis] = max(level.largest[axis], fat.size(axis));
}

void ProxyGrid::search(const Rect& area, GroupSet groups, Array<uint32_t>& found) const {
  // With room for all, a candidate can be written down before it is tested.
  found.reserve(proxies.size() + 1);
  ChainWalk::Cursor ring[ChainWalk::kRing];
  ChainWalk walk{proxies.data(), area, groups, found.data(), ring};
  for (uint32_t left = levels_in_use_; left != 0; left &= left - 1) {
    const Level& level = levels_[__builtin_ctz(left)];
    if ((level.groups & groups) == 0) continue;
    const uint32_t shift = __builtin_ctz(left) + kSmallestCellShift;
    const uint32_t bucket_count = level.buckets.size();
    // A proxy lies under its top left corner, which may be before the area.
    const auto first_column = static_cast<int32_t>((int64_t{area[kLeft]} - level.largest[kX]) >> shift);
    const auto first_row = static_cast<int32_t>((int64_t{area[kUp]} - level.largest[kY]) >> shift);
    const uint32_t columns = (area[kRight] >> shift) - first_column + 1;
    const uint32_t rows = (area[kDown] >> shift) - first_row + 1;
    if (uint64_t{columns} * rows >= bucket_count) {
      for (const uint32_t first : level.buckets) walk.add(first, 0, 0);
      continue;
    }
    // Two rows may share a bucket, so each takes only its own.
    const uint32_t* const buckets = level.buckets.data();
    for (uint32_t row = first_row; row != first_row + rows; ++row) {
      const uint32_t first = first_bucket_of_row(static_cast<int32_t>(row), bucket_count) + first_column;
      for (uint32_t i = 0; i < columns; ++i)
        walk.add(buckets[(first + i) & (bucket_count - 1)], row << shift, ~0U << shift);
    }
  }
  walk.finish();
  found.resize_for_overwrite(walk.found - found.data());
}

}  // namespace carom::world
