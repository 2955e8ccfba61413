#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/attributes.h"
#include "core/sort.h"
#include "discs/wall_stage.h"

namespace carom {
namespace {

// From here on, discs share pens.
constexpr uint32_t kManyShapes = 256;
// Half its side, which is also the largest radius that it is for. Radii are often powers of two.
constexpr float kSmallestSharedPen = 8.5F;
constexpr int32_t kLongestSharedList = 32;
// Adding this rounds a double to a whole number, which is left in its low word.
constexpr double kRoundingShift = 0x1.8p52;
constexpr float kLargestPen = 1e12F;
// Just under half the side of a square in a circle of radius 1.
constexpr double kSquareInCircle = 0.7;

// In every lane. NaN may or may not win.
F32x4 greatest_lane(F32x4 lanes) {
  const F32x4 pairs = lane_max(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return lane_max(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2));
}

}  // namespace

CAROM_COLD CAROM_NOINLINE void WallStage::take_in(const Scenery& scenery, uint32_t discs) {
  disc_count_ = kNotFound;
  if (walls_version_ != scenery.walls_version) {
    walls_version_ = 0;
    forget_all();
    index_.build(scenery);
    walls_version_ = scenery.walls_version;
  }
  const uint32_t shapes = index_.shapes().size();
  const uint32_t shared = shapes < kManyShapes ? 0 : std::bit_ceil(std::min(2 * shapes, 2 * discs + 64));
  lists_.resize_for_overwrite(std::max(lists_.size(), shapes + 1024 + discs * std::min(shapes, 48U) / 8 + 4 * shared));
  if (pens_.empty() || shared > shared_pens_.size()) {
    shared_pens_.resize_for_overwrite(shared);
    // By the golden ratio.
    shared_stride_ = (shared / 8 * 5 - shared / 144) | 1;
    clear_pens();
  }
  pens_.resize((discs + 3) / 4);
  disc_count_ = discs;
}

void WallStage::forget(uint32_t disc) {
  if (disc / 4 < pens_.size()) pens_[disc / 4].copy(disc % 4, {}, 0);
}

void WallStage::forget_all() {
  pens_.clear();
  disc_count_ = kNotFound;
}

void WallStage::close_gaps(const Array<Disc>& discs) {
  const uint32_t count = std::min(discs.size(), pens_.size() * 4);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if ((discs[i].id & kRemovedBit) != 0) continue;
    pens_[kept / 4].copy(kept % 4, pens_[i / 4], i % 4);
    ++kept;
  }
  for (; kept < count; ++kept) forget(kept);
}

CAROM_COLD CAROM_NOINLINE void WallStage::clear_pens() {
  for (Pens& four : pens_) four = {};
  for (SharedPen& shared : shared_pens_) shared.half = 0;
  lists_[0] = kEndOfList;
  lists_used_ = 1;
}

// Among many walls, discs share their pens: each is a square of a grid, whose list is kept for the next to come by.
CAROM_INLINE bool WallStage::take_shared_pen(uint32_t index, Vec2 at, const Disc& disc) {
  float half = kSmallestSharedPen;
  while (half < std::fabs(disc.radius) + rounding_at(at, disc)) half *= 2;
  const Vec2 square = at * (0.5 / half) + kRoundingShift;
  const U32x4 key =
      __builtin_shufflevector(lanes_as<U32x4>(square), U32x4{disc.filter.group, disc.filter.mask}, 0, 2, 4, 5);
  SharedPen& shared = shared_pens_[(key[0] + key[1] * shared_stride_ + key[3] + std::bit_cast<uint32_t>(half) / 4099) &
                                   (shared_pens_.size() - 1)];
  const Vec2 center = (square - kRoundingShift) * (2.0 * half);
  if (any_lane(load<U32x4>(shared.key) != key) || shared.half != half) {
    store(shared.key, key);
    shared.half = half;
    shared.list = list_near_square(center, half, disc.filter);
  }
  if (shared.list == 0) return false;
  pens_[index / 4].set(index % 4, to_floats(center, -center) + half, shared.list);
  return true;
}

// What a disc whose radius is at most `half` can meet from within that of the centre. 0 if it is nothing, or too much.
CAROM_NOINLINE uint32_t WallStage::list_near_square(Vec2 center, double half, Filter filter) {
  uint32_t* const first = &lists_[lists_used_];
  const uint32_t* const last_found = index_.find({center - 2.01 * half, center + 2.01 * half}, first);
  if (last_found - first > kLongestSharedList) return 0;
  uint32_t* last = first;
  for (const uint32_t* found = first; found != last_found; ++found) {
    const WallShape& shape = index_.shapes()[*found];
    if (can_collide(filter, shape.filter) && !(clearance(shape, center) > (1 + 1 / kSquareInCircle) * half))
      *last++ = *found;
  }
  return keep_list(last);
}

// Of the shapes from `lists_used_` up to `last`.
CAROM_NOINLINE uint32_t WallStage::keep_list(uint32_t* last) {
  uint32_t* const first = &lists_[lists_used_];
  if (last == first) return 0;
  sort(first, last);
  *last = kEndOfList;
  return std::exchange(lists_used_, last + 1 - lists_.data());
}

// Lists the shapes that the disc may reach in a few steps, and makes the pen as large as the others allow.
CAROM_NOINLINE bool WallStage::build_pen(uint32_t index, Vec2 at, const Disc& disc) {
  if (!(manhattan_length(at) + std::fabs(disc.radius) < kLargestPen)) return false;
  const Array<WallShape>& shapes = index_.shapes();
  if (lists_used_ + shapes.size() >= lists_.size()) clear_pens();
  if (!shared_pens_.empty() && take_shared_pen(index, at, disc)) return true;
  Pens& four = pens_[index / 4];
  const uint32_t lane = index % 4;

  const auto rounding = static_cast<float>(rounding_at(at, disc));
  const float radius = static_cast<float>(std::fabs(disc.radius)) + rounding;
  const auto near = static_cast<float>(std::min(16.0, 4 * manhattan_length(disc.velocity))) + 1 + rounding;
  // Looking far is wasted where walls are dense, and the last pen tells whether they are.
  const float last_size = four.high_x[lane] - four.low_x[lane] + four.high_y[lane] - four.low_y[lane];
  const float far = index_.has_bounded() ? std::min(8 * near, std::max(1.5F * near, last_size / 2)) : kLargestPen;

  uint32_t* const first = &lists_[lists_used_];
  const double reach = radius + far;
  const uint32_t* const last_found = index_.find({at - reach, at + reach}, first);
  // Sorting most of the shapes takes longer than testing them all.
  if (static_cast<uint32_t>(last_found - first) > 256 + shapes.size() / 4) return false;
  uint32_t* last = first;
  const F32x4 center = to_floats(at, -at);
  // To the right, down, left and up.
  F32x4 room = splat(far);
  for (const uint32_t* found = first; found != last_found; ++found) {
    const WallShape& shape = shapes[*found];
    if (!can_collide(disc.filter, shape.filter)) continue;
    const F32x4 gaps = index_.sides()[*found] - center - radius;
    const F32x4 widest = greatest_lane(gaps);
    // A plane that has a side to its bounds fills them, so leaving the pen there is a contact.
    if (widest[0] > (shape.form == WallForm::kPlane ? 0 : near)) {
      room = select(gaps == widest[0], lane_min(room, gaps), room);
    } else if (const double gap = (clearance(shape, at) - radius) * kSquareInCircle; gap > near) {
      room = lane_min(room, splat(static_cast<float>(gap)));
    } else {
      *last++ = *found;
    }
  }

  // A large pen would keep the disc testing a list that it has left far behind.
  if (last != first) room = lane_min(room, splat(2 * near));
  four.set(lane, center + room, keep_list(last));
  return true;
}

}  // namespace carom
