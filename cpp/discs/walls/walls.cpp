#include "discs/walls/walls.h"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/attributes.h"
#include "core/checksum.h"
#include "discs/geometry/geometry.h"

namespace carom::discs {
namespace {

// A disc that walls throw out of its region this often in one step is tested against all the rest.
constexpr uint32_t kMostRegions = 8;
constexpr uint32_t kFewShapes = 6;
// How many of a list are tested without a branch.
constexpr uint32_t kQuickEntries = 8;

// It reaches into bounds if none of their sides is more than these.
F32x4 sides_of(Vec2 at, const Disc& disc) {
  return to_floats(at, -at) + static_cast<float>(std::fabs(disc.radius) + rounding_at(at, disc));
}

CAROM_NOINLINE void record_contact(const State& state, const Disc& disc, const WallShape& shape, Vec2 at,
                                   const Impact& impact, Activity& activity) {
  Contact contact = {to_point(impact.normal), impact.closing_speed(), DiscId{disc.id}, shape.id,
                     disc.filter.group,       shape.filter.group};
  if (shape.is_of_tiles) {
    contact.cell = cell_met(state.geometry, shape, at);
    Checksum feature;
    // Adding 0 turns -0 into 0. Floats forget the last bits, in which edges of one slope differ.
    feature.write(std::bit_cast<std::array<uint32_t, 4>>(
        to_floats(shape.form == WallForm::kVertex ? shape.center : Vec2{}, shape.normal) + 0.0F));
    contact.feature = feature.value();
  }
  activity.contacts.push(contact);
}

bool meet_wall(uint32_t index, State& state, const WallShape& shape, Activity& activity) {
  Vec2& at = state.positions[index];
  Disc& disc = state.discs[index];
  Overlap overlap;
  if (!overlaps_wall(at, disc.radius, shape, overlap)) return false;
  if (shape.one_way && dot(overlap.normal, disc.velocity) > 0) return false;
  const Motion before = {at, disc.velocity};
  const Impact impact = bounce(at, disc, overlap, shape.b_coef);
  activity.changed.add_if(before.differs_from(at, disc.velocity), index);
  // A disc that is lost to NaN passes the test for every segment, but touches none.
  if (activity.recording && !std::isnan(overlap.depth)) {
    activity.changed.add(index);
    record_contact(state, disc, shape, before.at, impact, activity);
  }
  return true;
}

}  // namespace

void WallStage::run(State& state, Activity& activity) {
  if (index_.count() == 0) return;
  const uint32_t* const awake = activity.awake.words();
  for (uint32_t word = 0, end = activity.awake.word_count(); word < end; ++word) {
    if (awake[word] == 0) continue;
    const Vec2* at = &state.positions[word * 32];
    const SafeRegions* four = &regions_[word * 8];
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
    uint32_t bits = awake[word] & ~free;
    if (!shared_regions_.empty()) bits = drop_clear_discs(state, word * 32, bits);
    for (; bits != 0; bits &= bits - 1) {
      const uint32_t disc = word * 32 + std::countr_zero(bits);
      if (state.discs[disc].inv_mass != 0) collide(disc, state, activity);
    }
  }
}

// Among many walls most discs have a list, and reach nothing on it. Finding those in short loops without a branch
// lets the CPU work on several at once.
uint32_t WallStage::drop_clear_discs(const State& state, uint32_t first, uint32_t bits) {
  // A disc, the head of its list, and a bit for each entry whose bounds it reaches into. One more is for a longer list.
  struct Reach {
    U32x4 listed[kQuickEntries / 4];
    F32x4 own;
    uint32_t disc;
    uint32_t entries;
  };
  Reach reaches[32];
  Reach* end = reaches;
  uint32_t left = 0;
  for (; bits != 0; bits &= bits - 1) {
    const uint32_t index = first + std::countr_zero(bits);
    const Vec2 at = state.positions[index];
    const Disc& disc = state.discs[index];
    const SafeRegions& four = regions_[index / 4];
    if (!four.holds(index % 4, at) && (disc.inv_mass == 0 || !build_region(index, at, disc))) {
      left |= bits & -bits;
      continue;
    }
    const uint32_t* const listed = &lists_[four.list[index % 4]];
    *end++ = {{load<U32x4>(listed), load<U32x4>(listed + 4)}, sides_of(at, disc), index, 0};
  }
  const F32x4* const sides = index_.sides();
  const U32x4 last_shape = splat(index_.shapes().size() - 1);
  for (Reach* reach = reaches; reach != end; ++reach) {
    const F32x4 own = reach->own;
    uint32_t ends = 0;
    uint32_t reached = 1U << kQuickEntries;
    for (uint32_t i = 0; i < kQuickEntries; i += 4) {
      const U32x4 entries = reach->listed[i / 4];
      const U32x4 shapes = lane_min(entries, last_shape);
      ends |= lane_bits(lanes_as<I32x4>(entries)) << i;
      reached |= lane_bits(none_set(sides[shapes[0]] > own, sides[shapes[1]] > own, sides[shapes[2]] > own,
                                    sides[shapes[3]] > own))
                 << i;
    }
    reach->entries = reached & (ends - 1) & ~ends;
  }
  uint32_t due = 0;
  for (const Reach* reach = end; reach != reaches;) due = due << 1 | ((--reach)->entries != 0 ? 1 : 0);
  // One entry of each disc in a round.
  while (due != 0) {
    for (uint32_t round = std::exchange(due, 0); round != 0; round &= round - 1) {
      Reach& reach = reaches[std::countr_zero(round)];
      const uint32_t entry = std::countr_zero(reach.entries);
      reach.entries &= reach.entries - 1;
      due |= reach.entries != 0 ? round & -round : 0;
      const bool is_near = entry == kQuickEntries || index_.shapes()[reach.listed[entry / 4][entry % 4]].may_reach(
                                                         state.positions[reach.disc], state.discs[reach.disc].radius);
      left |= static_cast<uint32_t>(is_near) << reach.disc % 32;
    }
  }
  return left;
}

void WallStage::collide(uint32_t index, State& state, Activity& activity) {
  const Vec2& at = state.positions[index];
  const Disc& disc = state.discs[index];
  const WallShape* const shapes = index_.shapes().data();
  const SafeRegions& four = regions_[index / 4];
  const uint32_t lane = index % 4;
  // With few shapes, a disc that bounces keeps its region: it is likely to come back in.
  const bool has_few = index_.count() <= kFewShapes;

  // The last shape that has had its turn.
  const WallShape* last = nullptr;
  const auto has_had_turn = [&](uint32_t slot) { return last != nullptr && !(last->order < shapes[slot].order); };
  for (uint32_t built = 0; built < kMostRegions; ++built) {
    if (!four.holds(lane, at) && (has_few || !build_region(index, at, disc))) break;
    for (const uint32_t* listed = &lists_[four.list[lane]];; ++listed) {
      const F32x4 own = sides_of(at, disc);
      while (*listed != kEndOfList && (any_lane(index_.sides()[*listed] > own) || has_had_turn(*listed))) ++listed;
      if (*listed == kEndOfList) return;
      if (!meet_wall(index, state, shapes[*listed], activity)) continue;
      last = &shapes[*listed];
      if (!four.holds(lane, at)) break;
    }
  }
  bool has_met = false;
  for (const uint32_t slot : index_.in_order()) {
    if (can_collide(disc.filter, shapes[slot].filter) && !has_had_turn(slot))
      has_met |= meet_wall(index, state, shapes[slot], activity);
  }
  if (has_few && !has_met) build_region(index, at, disc);
}

}  // namespace carom::discs
