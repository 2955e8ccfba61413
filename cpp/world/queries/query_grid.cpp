#include "world/queries/query_grid.h"

#include "core/memory.h"
#include "world/state/state.h"

namespace carom::world {
namespace {

// Sorting so many hitboxes costs about what one search saves.
constexpr uint32_t kHitboxesPerSearch = 16;
constexpr uint32_t kFewestSearches = 16;
constexpr uint32_t kBytesPerHitbox = 64;
constexpr uint32_t kMostBucketsPerHitbox = 4;
// The first level's cells are 16 px wide, and each level's four times the last's. A cell is twice as high as wide,
// since a row costs more than a longer run does.
constexpr uint32_t kSmallestShift = 12;
constexpr I32x4 kFarEdges{0, 0, -1, -1};

uint32_t shift_of(uint32_t level) { return min(kSmallestShift + 2 * level, 30U); }

uint32_t level_of(const Rect& box) {
  const auto size = static_cast<uint32_t>(max(box.size(kX), box.size(kY)));
  return (33 - kSmallestShift - __builtin_clz((size - 1) | (bit(kSmallestShift) - 1))) / 2;
}

}  // namespace

inline uint32_t QueryGrid::bucket_of(const Rect& box) const {
  const Level& level = levels_[level_of(box)];
  const uint32_t shift = shift_of(level_of(box));
  return level.first_bucket +
         (((box[kUp] >> (shift + 1)) * level.row_stride + (box[kLeft] >> shift)) & level.bucket_mask);
}

bool QueryGrid::pays(uint32_t slots) const {
  return max(searches_, last_searches_) > kFewestSearches + slots / kHitboxesPerSearch;
}

void QueryGrid::reserve(uint32_t slots) {
  // A game may add some more before it asks.
  const size_t roomy = size_t{slots} + slots / 8 + 64;
  if (!pays(slots) || !can_allocate(roomy * kBytesPerHitbox + 1024)) return;
  found_.reserve(roomy + 1);
  starts_.reserve(kMostBucketsPerHitbox * roomy + 1);
  keys_.reserve(roomy);
  tags_.reserve(roomy);
  room_ = roomy;
}

// A counting sort.
void QueryGrid::build(const BroadPhase& broadphase) {
  const Rect* const boxes = broadphase.boxes.data();
  for (Level& level : levels_) level = {};
  found_.clear();
  Rect all{{kWorldEdge, kWorldEdge, -kWorldEdge, -kWorldEdge}};
  for (uint32_t slot = 0; slot < broadphase.proxies.size(); ++slot) {
    if (!broadphase.holds(slot)) continue;
    Level& level = levels_[level_of(boxes[slot])];
    ++level.count;
    for (Axis axis = kX; axis <= kY; ++axis) level.largest[axis] = max(level.largest[axis], boxes[slot].size(axis));
    all = hull(all, boxes[slot]);
    found_.push_reserved(slot);
  }
  uint32_t buckets = 0;
  levels_in_use_ = 0;
  for (uint32_t rank = 0; rank < kLevels; ++rank) {
    Level& level = levels_[rank];
    if (level.count == 0) continue;
    levels_in_use_ |= bit(rank);
    level.first_bucket = buckets;
    level.bucket_mask = UINT32_MAX >> __builtin_clz(level.count) << 1 | 1;
    // Rows follow each other, so that no two cells share a bucket, unless the world is far wider than it is full.
    level.row_stride = min<uint32_t>(all.size(kX) >> shift_of(rank), level.bucket_mask / 8) | 1;
    buckets += level.bucket_mask + 1;
  }
  starts_.assign(buckets + 1, 0);
  keys_.resize_for_overwrite(found_.size());
  tags_.resize_for_overwrite(found_.size());
  for (const uint32_t slot : found_) ++starts_[bucket_of(boxes[slot])];
  uint32_t sum = 0;
  for (uint32_t& start : starts_) start = sum += start;
  for (const uint32_t slot : found_) {
    const uint32_t place = --starts_[bucket_of(boxes[slot])];
    keys_[place] = to_rect(boxes[slot].lanes() ^ kFarEdges);
    tags_[place] = slot * kMaxGroups + broadphase.proxies[slot].group % kBallGroups;
  }
  is_built_ = true;
}

inline uint32_t QueryGrid::scan(uint32_t first_bucket, uint32_t end_bucket, I32x4 wanted, uint32_t groups,
                                uint32_t count) {
  uint32_t* const listed = found_.data();
  for (uint32_t i = starts_[first_bucket], end = starts_[end_bucket]; i < end; ++i) {
    const uint32_t tag = tags_[i];
    listed[count] = tag / kMaxGroups;
    count += static_cast<uint32_t>(!any_lane(keys_[i].lanes() > wanted)) & groups >> tag % kMaxGroups;
  }
  return count;
}

Array<uint32_t>& QueryGrid::find(BroadPhase& broadphase, const Rect& area, uint32_t groups) {
  const uint32_t slots = broadphase.proxies.size();
  ++searches_;
  if (!is_built_) {
    if (!pays(slots) || slots > room_) {
      broadphase.find(area, with_balls(groups), kNone, found_);
      return found_;
    }
    build(broadphase);
  }
  const I32x4 wanted = __builtin_shufflevector(area.lanes(), area.lanes(), 2, 3, 0, 1) ^ kFarEdges;
  uint32_t count = 0;
  for (uint32_t left = levels_in_use_; left != 0; left &= left - 1) {
    const Level& level = levels_[__builtin_ctz(left)];
    const uint32_t shift = shift_of(__builtin_ctz(left));
    const uint32_t buckets = level.bucket_mask + 1;
    const auto column = static_cast<uint32_t>((int64_t{area[kLeft]} - level.largest[kX]) >> shift);
    const auto row = static_cast<uint32_t>((int64_t{area[kUp]} - level.largest[kY]) >> (shift + 1));
    const uint32_t columns = (area[kRight] >> shift) - column + 1;
    uint32_t rows = (area[kDown] >> (shift + 1)) - row + 1;
    uint32_t first = row * level.row_stride + column;
    uint32_t length = columns;
    // Rows that would run into each other are one run, and a run is at most all the buckets.
    const uint64_t span = uint64_t{rows - 1} * level.row_stride + columns;
    if (columns >= level.row_stride || span > buckets) {
      rows = 1;
      length = min<uint64_t>(span, buckets);
    }
    for (; rows > 0; --rows, first += level.row_stride) {
      const uint32_t start = first & level.bucket_mask;
      const uint32_t base = level.first_bucket;
      count = scan(base + start, base + min(start + length, buckets), wanted, groups, count);
      if (start + length > buckets) count = scan(base, base + start + length - buckets, wanted, groups, count);
    }
  }
  found_.resize_for_overwrite(count);
  return found_;
}

}  // namespace carom::world
