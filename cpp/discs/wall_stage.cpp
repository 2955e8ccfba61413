#include "discs/wall_stage.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/attributes.h"
#include "core/sort.h"
#include "discs/rules.h"

namespace carom {
namespace {

constexpr uint32_t kEndOfList = UINT32_MAX;
// A disc that walls throw out of its pen this often in one step is tested against all the rest.
constexpr uint32_t kMostPens = 8;
constexpr uint32_t kFewShapes = 6;
constexpr float kLargestPen = 1e12F;
// Just under half the side of a square in a circle of radius 1.
constexpr double kSquareInCircle = 0.7;

// More than floats can be off by, around this disc.
double rounding_at(Vec2 at, const Disc& disc) { return (manhattan_length(at) + std::fabs(disc.radius)) * 1e-6; }

// In every lane. NaN may or may not win.
F32x4 greatest_lane(F32x4 lanes) {
  const F32x4 pairs = lane_max(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return lane_max(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2));
}

CAROM_NOINLINE bool meet_wall(Vec2& at, Disc& disc, const WallShape& shape, Activity& activity) {
  Overlap overlap;
  if (!overlaps_wall(at, disc.radius, shape, overlap)) return false;
  if (shape.one_way && dot(overlap.normal, disc.velocity) > 0) return false;
  const Impact impact = bounce(at, disc, overlap, shape.b_coef);
  // A disc that is lost to NaN passes the test for every segment, but touches none.
  if (activity.recording && !std::isnan(overlap.depth)) {
    activity.contacts.push({impact.normal, impact.speed < 0 ? -impact.speed : 0, disc.id, shape.id});
  }
  return true;
}

}  // namespace

void WallStage::prepare(const DiscState& state) {
  const uint32_t discs = state.discs.size();
  if (walls_version_ != state.scenery.walls_version || disc_count_ != discs) [[unlikely]] {
    take_in(state.scenery, discs);
  }
}

CAROM_NOINLINE void WallStage::take_in(const Scenery& scenery, uint32_t discs) {
  disc_count_ = kNotFound;
  if (walls_version_ != scenery.walls_version) {
    walls_version_ = 0;
    forget_all();
    index_.build(scenery);
    walls_version_ = scenery.walls_version;
  }
  const uint32_t shapes = index_.shapes().size();
  lists_.resize_for_overwrite(std::max(lists_.size(), shapes + 1024 + discs * std::min(shapes, 48U) / 8));
  if (pens_.empty()) clear_pens();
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

void WallStage::clear_pens() {
  for (Pens& four : pens_) four = {};
  lists_[0] = kEndOfList;
  lists_used_ = 1;
}

CAROM_NOINLINE void WallStage::run(DiscState& state, Activity& activity) {
  if (index_.shapes().empty()) return;
  const uint32_t* const awake = activity.awake.words();
  for (uint32_t word = 0, end = activity.awake.word_count(); word < end; ++word) {
    if (awake[word] == 0) continue;
    const Vec2* at = &state.positions[word * 32];
    const Pens* four = &pens_[word * 8];
    uint32_t free = 0;
    for (uint32_t first = 0, last = std::bit_width(awake[word]); first < last; first += 4, at += 4, ++four) {
      const F32x4 front = to_floats(at[0], at[1]);
      const F32x4 back = to_floats(at[2], at[3]);
      const F32x4 x = __builtin_shufflevector(front, back, 0, 2, 4, 6);
      const F32x4 y = __builtin_shufflevector(front, back, 1, 3, 5, 7);
      const I32x4 inside = (x > load<F32x4>(four->low_x)) & (x < load<F32x4>(four->high_x)) &
                           (y > load<F32x4>(four->low_y)) & (y < load<F32x4>(four->high_y)) &
                           (load<I32x4>(four->list) == 0);
      free |= lane_bits(inside) << first;
    }
    for (uint32_t bits = awake[word] & ~free; bits != 0; bits &= bits - 1) {
      const uint32_t disc = word * 32 + std::countr_zero(bits);
      if (may_meet_wall(disc, state.positions[disc], state.discs[disc]))
        collide(disc, state.positions[disc], state.discs[disc], activity);
    }
  }
}

// Most discs that are near a wall are in their pen, and touch nothing.
CAROM_INLINE bool WallStage::may_meet_wall(uint32_t index, Vec2 at, const Disc& disc) const {
  if (disc.inv_mass == 0) return false;
  const Pens& four = pens_[index / 4];
  if (!four.holds(index % 4, at)) return true;
  const F32x4 sides = to_floats(at, -at) + static_cast<float>(std::fabs(disc.radius) + rounding_at(at, disc));
  for (const uint32_t* listed = &lists_[four.list[index % 4]]; *listed != kEndOfList; ++listed) {
    const WallShape& shape = index_.shapes()[*listed];
    if (Overlap overlap; !any_lane(shape.sides > sides) && overlaps_wall(at, disc.radius, shape, overlap)) return true;
  }
  return false;
}

CAROM_NOINLINE void WallStage::collide(uint32_t index, Vec2& at, Disc& disc, Activity& activity) {
  const Motion before = {at, disc.velocity};
  const uint32_t recorded = activity.contacts.size();
  const Array<WallShape>& shapes = index_.shapes();
  const Pens& four = pens_[index / 4];
  const uint32_t lane = index % 4;

  // The first shape that has not had its turn.
  uint32_t next = 0;
  // With few shapes, a disc that bounces keeps its pen: it is likely to come back in.
  const bool has_few = shapes.size() <= kFewShapes;
  for (uint32_t built = has_few ? kMostPens : 0; built < kMostPens && next != kEndOfList; ++built) {
    if (!four.holds(lane, at) && !build_pen(index, at, disc)) break;
    const uint32_t* listed = &lists_[four.list[lane]];
    while (*listed < next) ++listed;
    while (*listed != kEndOfList && (!meet_wall(at, disc, shapes[*listed], activity) || four.holds(lane, at))) ++listed;
    next = *listed == kEndOfList ? kEndOfList : *listed + 1;
  }
  for (; next < shapes.size(); ++next) {
    if (can_collide(disc.filter, shapes[next].filter)) meet_wall(at, disc, shapes[next], activity);
  }

  const bool has_changed = before.differs_from(at, disc.velocity);
  if (has_few && !has_changed && !four.holds(lane, at)) build_pen(index, at, disc);
  activity.changed.add_if(has_changed || activity.contacts.size() != recorded, index);
}

// Lists the shapes that the disc may reach in a few steps, and makes the pen as large as the others allow.
CAROM_NOINLINE bool WallStage::build_pen(uint32_t index, Vec2 at, const Disc& disc) {
  if (!(manhattan_length(at) + std::fabs(disc.radius) < kLargestPen)) return false;
  const Array<WallShape>& shapes = index_.shapes();
  if (lists_used_ + shapes.size() >= lists_.size()) clear_pens();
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
    const F32x4 gaps = shape.sides - center - radius;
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
  const F32x4 sides = center + room;
  four.high_x[lane] = sides[0];
  four.high_y[lane] = sides[1];
  four.low_x[lane] = -sides[2];
  four.low_y[lane] = -sides[3];
  four.list[lane] = last == first ? 0 : lists_used_;
  if (last == first) return true;
  sort(first, last);
  *last = kEndOfList;
  lists_used_ += last + 1 - first;
  return true;
}

}  // namespace carom
