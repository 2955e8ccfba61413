#include "world/broadphase/row_sweep.h"

#include <cstring>
#include <utility>

namespace carom::world {
namespace {

// A row is as high as the highest loose box, and a column half as wide as the widest. So what a hitbox meets begins
// within so many columns of its own, in its own row or the next.
constexpr uint32_t kColumnReach = 2;
constexpr uint32_t kRowReach = 2 * kColumnReach + 1;
constexpr uint32_t kAtOnce = 8;

uint32_t buckets_for(uint32_t count) { return bit(32 - __builtin_clz(3 * count / 2 | 63)); }

// Writes whole sets, whether the run has so many or not.
inline Pair* pair_with_run(I32x4 own, const uint32_t* run, uint32_t count, Pair* out) {
  uint32_t i = 0;
  do {
    for (uint32_t part = 0; part < kAtOnce / 4; ++part, i += 4) {
      const I32x4 four = load<I32x4>(run + i);
      store(out + i, __builtin_shufflevector(four, own, 0, 4, 1, 5));
      store(out + i + 2, __builtin_shufflevector(four, own, 2, 6, 3, 7));
    }
  } while (i < count);
  return out + count;
}

}  // namespace

uint32_t RowSweep::words_for(uint32_t slots) { return 3 * slots + buckets_for(slots) + kRowReach + kCandidatesAtOnce; }

RowSweep::RowSweep(const ProxyGrid& grid, uint32_t groups, uint32_t level, uint32_t* workspace, Array<uint32_t>& large)
    : next_(reinterpret_cast<Filed*>(workspace)) {
  const ProxyGrid::Entry* const entries = grid.entries.data();
  Filed* filed = next_;
  I32x4 lowest = splat(INT32_MAX);
  I32x4 highest = splat(INT32_MIN);
  I32x4 largest{};
  for (uint32_t slot = 0, count = grid.entries.size(); slot < count; ++slot) {
    const ProxyGrid::Entry& entry = entries[slot];
    if (entry.level == ProxyGrid::kAbsent || (groups & bit(entry.group)) == 0) continue;
    if (entry.level > level) [[unlikely]] {
      large.push_reserved(slot);
      continue;
    }
    const I32x4 loose = entry.loose.lanes();
    lowest = lane_min(lowest, loose);
    highest = lane_max(highest, loose);
    largest = lane_max(largest, __builtin_shufflevector(loose, loose, 2, 3, 2, 3) - loose);
    filed++->item = slot;
  }
  end_ = filed;
  if (is_done()) return;
  choose_buckets(grid, to_rect(__builtin_shufflevector(lowest, highest, 0, 1, 4, 5)), largest);
  sort_by_bucket();
}

// Rows follow each other while they nearly fit the buckets; else they are spread by the golden ratio.
void RowSweep::choose_buckets(const ProxyGrid& grid, const Rect& corners, I32x4 largest) {
  const uint64_t per_column = UINT32_MAX / (static_cast<uint32_t>(largest[kX]) / kColumnReach + 1);
  const uint64_t per_row = UINT32_MAX / static_cast<uint32_t>(largest[kY]);
  const auto cell = [](int32_t place, uint64_t scale) {
    return static_cast<uint32_t>(static_cast<uint32_t>(place) * scale >> 32);
  };
  const uint32_t buckets = buckets_for(end_ - next_);
  const uint32_t mask = mask_ = buckets - 1;
  uint32_t stride = cell(corners.size(kX), per_column) + kRowReach;
  // Nor may the row below come round to a hitbox's own bucket.
  if (stride > buckets - kRowReach || uint64_t{stride} * (cell(corners.size(kY), per_row) + 2) > 2 * buckets)
    stride = 0x9e3779b9U >> __builtin_clz(mask) | 1;
  stride_ = stride;

  uint32_t* const counts = starts_ = reinterpret_cast<uint32_t*>(end_);
  std::memset(counts, 0, buckets * sizeof *counts);
  const ProxyGrid::Entry* const entries = grid.entries.data();
  const int32_t left = corners[kLeft];
  const int32_t top = corners[kUp];
  for (Filed *filed = next_, *const end = end_; filed != end; ++filed) {
    const Rect& loose = entries[filed->item].loose;
    filed->bucket = (cell(loose[kUp] - top, per_row) * stride + cell(loose[kLeft] - left, per_column)) & mask;
    ++counts[filed->bucket];
  }
}

void RowSweep::sort_by_bucket() {
  const uint32_t buckets = mask_ + 1;
  const uint32_t count = end_ - next_;
  uint32_t* const starts = starts_;
  uint32_t* const sorted = sorted_ = starts + buckets + kRowReach;
  I32x4 total{};
  for (uint32_t at = 0; at < buckets; at += 4) {
    I32x4 four = load<I32x4>(starts + at);
    four += __builtin_shufflevector(I32x4{}, four, 3, 4, 5, 6);
    four += __builtin_shufflevector(I32x4{}, four, 2, 3, 4, 5);
    store(starts + at, total + four);
    total += __builtin_shufflevector(four, four, 3, 3, 3, 3);
  }
  for (Filed *filed = next_, *const end = end_; filed != end; ++filed) {
    const uint32_t place = --starts[filed->bucket];
    sorted[place] = filed->item;
    filed->item = place;
  }
  // The first buckets come again after the last, so that no run has to wrap. Of a run that is short enough to be
  // listed, no more than this can lie there.
  for (uint32_t i = 0; i < kRowReach; ++i) starts[buckets + i] = count + starts[i];
  std::memcpy(sorted + count, sorted, min(starts[kRowReach - 1], kCandidatesAtOnce) * sizeof *sorted);
}

bool RowSweep::list_candidates(Array<Pair>& candidates) {
  candidates.reserve(kCandidatesAtOnce + kAtOnce);
  const uint32_t* const sorted = sorted_;
  const uint32_t* const starts = starts_;
  const uint32_t mask = mask_;
  const uint32_t to_below = stride_ - kColumnReach;
  Pair* out = candidates.data();
  const Pair* const full = out + kCandidatesAtOnce;
  Filed* filed = next_;
  for (const Filed* const end = end_; filed != end; ++filed) {
    const auto [place, bucket] = *filed;
    const uint32_t* const below = &starts[(bucket + to_below) & mask];
    const uint32_t first_below = below[0];
    const uint32_t count_below = below[kRowReach] - first_below;
    const uint32_t count_beside = starts[bucket + kColumnReach + 1] - place - 1;
    if (count_beside + count_below > static_cast<uint32_t>(full - out)) break;
    const I32x4 own = splat(static_cast<int32_t>(sorted[place]));
    out = pair_with_run(own, sorted + place + 1, count_beside, out);
    out = pair_with_run(own, sorted + first_below, count_below, out);
  }
  candidates.resize_for_overwrite(out - candidates.data());
  return std::exchange(next_, filed) != filed;
}

}  // namespace carom::world
