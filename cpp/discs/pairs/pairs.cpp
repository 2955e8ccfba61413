#include "discs/pairs/pairs.h"

#include <bit>
#include <utility>

#include "core/attributes.h"
#include "discs/geometry/geometry.h"
#include "discs/pairs/grid_follow.h"

namespace carom::discs {
namespace {

constexpr uint32_t kJamTurns = 16;
constexpr uint32_t kTurnsInAFetch = 64;

// The first disc from `next` on that `a` touches, or the number of discs.
CAROM_NOINLINE uint32_t next_contact(const State& state, uint32_t a, uint32_t next) {
  const Vec2 at = state.positions[a];
  const double radius = state.discs[a].radius;
  for (; next < state.discs.size(); ++next) {
    const Vec2 apart = at - state.positions[next];
    const double reach = radius + state.discs[next].radius;
    const double squared = dot(apart, apart);
    if (squared <= reach * reach && squared > 0) break;
  }
  return next;
}

}  // namespace

void PairStage::prepare(const State& state) {
  if (shape_version_ != state.shape_version) take_in(state);
}

CAROM_NOINLINE void PairStage::take_in(const State& state) {
  const uint32_t count = state.discs.size();
  shape_version_ = 0;
  maker_.prepare(state.discs);
  if (count <= kMostWithoutGrid) {
    circles_.resize(count);
  } else {
    turns_.resize(count);
    neighbours_.resize(count);
    plan_grid(is_crowd_);
  }
  shape_version_ = state.shape_version;
}

void PairStage::run(State& state, Activity& activity) {
  state_ = &state;
  activity_ = &activity;
  if (state.discs.size() <= kMostWithoutGrid) {
    collide_all_pairs();
  } else {
    collide_through_grid();
  }
}

void PairStage::count_contact(const Disc& a, const Disc& b) {
  ++contact_count_;
  if (a.inv_mass + b.inv_mass == 0) [[unlikely]] {
    activity_->fixed_pair[0] = a.id;
    activity_->fixed_pair[1] = b.id;
  }
}

// Returns whether `b` changed.
bool PairStage::collide(uint32_t a, uint32_t b) {
  Disc& disc_a = state_->discs[a];
  Disc& disc_b = state_->discs[b];
  if (!can_collide(disc_a.filter, disc_b.filter)) return false;
  Vec2& at_a = state_->positions[a];
  Vec2& at_b = state_->positions[b];
  const Motion a_before = {at_a, disc_a.velocity};
  const Motion b_before = {at_b, disc_b.velocity};
  Impact impact;
  if (!collide_discs(at_a, disc_a, at_b, disc_b, impact)) return false;

  Activity& activity = *activity_;
  count_contact(disc_a, disc_b);
  activity.note(a_before.differs_from(at_a, disc_a.velocity), a);
  const bool changed = b_before.differs_from(at_b, disc_b.velocity);
  activity.note(changed, b);
  if (activity.recording) {
    activity.note(true, a);
    activity.contacts.push({to_point(impact.normal), impact.closing_speed(), DiscId{disc_a.id}, disc_b.id,
                            disc_a.filter.group, disc_b.filter.group});
  }
  return changed;
}

// The same, with less to do for discs that are known to have changed.
CAROM_INLINE bool PairStage::collide_inline(uint32_t a, uint32_t b) {
  const Activity& activity = *activity_;
  if (activity.recording || !activity.changed.has(a) || !activity.changed.has(b)) return collide(a, b);
  Disc& disc_a = state_->discs[a];
  Disc& disc_b = state_->discs[b];
  if (!can_collide(disc_a.filter, disc_b.filter)) return false;
  Vec2& at_b = state_->positions[b];
  const Motion before = {at_b, disc_b.velocity};
  Impact impact;
  if (!collide_discs(state_->positions[a], disc_a, at_b, disc_b, impact)) return false;
  count_contact(disc_a, disc_b);
  return before.differs_from(at_b, disc_b.velocity);
}

CAROM_INLINE void PairStage::collide_all_pairs() {
  maker_.make_all(state_->positions, circles_);
  // Two sleeping discs change nothing.
  const uint32_t* const awake = activity_->awake.words();
  const uint64_t due = circles_.find_overlapping(awake[0] | uint64_t{awake[1]} << 32);
  if (due != 0) take_turns_without_grid(due);
}

CAROM_NOINLINE void PairStage::take_turns_without_grid(uint64_t due) {
  const Array<Vec2>& positions = state_->positions;
  for (; due != 0; due &= due - 1) {
    const uint32_t a = std::countr_zero(due);
    for (uint64_t hits = circles_.overlaps_after(a, circles_[a]); hits != 0;) {
      const uint32_t b = std::countr_zero(hits);
      const bool has_moved = collide(a, b);
      hits = circles_.overlaps_after(b, maker_.circle(a, positions[a]));
      if (!has_moved) continue;
      const Circle circle = maker_.circle(b, positions[b]);
      const uint64_t met = circles_.overlaps_after(a, circle);
      // The earlier disc of each pair gets the turn.
      due |= (met & ((uint64_t{1} << b) - 1)) | static_cast<uint64_t>(met >> b > 1) << b;
      circles_.set(b, circle);
    }
  }
}

CAROM_NOINLINE void PairStage::collide_through_grid() {
  const uint32_t count = state_->discs.size();
  // If memory runs out on the way, the next step starts afresh.
  shape_version_ = 0;
  const bool few_awake = activity_->awake_count < count / 6;
  // In a crowd, finding out who needs a turn costs more than it saves.
  const bool is_crowd = !few_awake && contact_count_ > (is_crowd_ ? count / 2 : count / 8 * 5);
  if (is_crowd != is_crowd_) plan_grid(is_crowd);
  grid_.watch(state_->positions.data());
  if (!(few_awake && grid_is_current_ && !grid_.is_worn() && move_awake_discs())) grid_.build();
  grid_is_current_ = true;

  search_budget_ = grid_.effort + 16 * uint64_t{count};
  if (is_crowd) {
    turns_.add_everyone();
  } else if (few_awake) {
    activity_->awake.for_each([&](uint32_t disc) { grid_.add_pairs_of(disc, 0, turns_, search_budget_); });
  } else {
    grid_.add_all_pairs(turns_, search_budget_);
  }
  contact_count_ = 0;
  take_turns();
  shape_version_ = state_->shape_version;
}

void PairStage::plan_grid(bool is_crowd) {
  is_crowd_ = is_crowd;
  grid_is_current_ = false;
  grid_.plan(maker_.radii(), turns_.first_partner.size(), is_crowd);
}

bool PairStage::move_awake_discs() {
  bool fits = true;
  activity_->awake.for_each([&](uint32_t disc) { fits &= grid_.move(disc); });
  return fits;
}

// WebAssembly has no prefetch. But in so short a loop, the CPU waits for the memory of many turns at once.
// Returns the first disc that it has left out.
uint32_t PairStage::fetch_turns(uint32_t a) {
  const uint32_t count = state_->discs.size();
  if (turns_.for_everyone) return count;
  uint32_t discs[2 * kTurnsInAFetch];
  uint32_t* last = discs;
  for (; last != discs + 2 * kTurnsInAFetch && a < count; a = turns_.next(a + 1)) {
    *last++ = a;
    *last++ = turns_.first_partner[a];
  }
  uint32_t sum = 0;
  for (const uint32_t* disc = discs; disc != last; ++disc) {
    const Disc& record = state_->discs[*disc];
    sum += load<uint32_t>(&record) + record.id + load<uint32_t>(&state_->positions[*disc]);
  }
  fetched_sum_ = sum + grid_.fetch(discs, last);
  return a;
}

void PairStage::take_turns() {
  const uint32_t count = state_->discs.size();
  uint32_t fetched = count > kMostInCache ? 0 : count;
  for (uint32_t a = turns_.next(0); a < count; a = turns_.next(a + 1)) {
    if (a >= fetched) fetched = fetch_turns(a);
    const uint32_t partner = std::exchange(turns_.first_partner[a], Turns::kNoPartner);
    if (turns_.for_everyone) {
      search_and_collide(a, a + 1);
      continue;
    }
    const bool has_moved = collide_inline(a, partner);
    // Asked before the grid is written to, since loading four lanes waits for a store to one of them.
    const bool is_done = grid_.is_clear<false>(a, partner + 1);
    if (has_moved && !grid_.is_clear<true>(partner, a + 1)) follow(partner, a + 1);
    if (!is_done) search_and_collide(a, partner + 1);
  }
  turns_.clear();
}

// For a disc that a contact has changed.
CAROM_NOINLINE void PairStage::follow(uint32_t disc, uint32_t first_disc) {
  if (!turns_.for_everyone) grid_.add_pairs_of(disc, first_disc, turns_, search_budget_);
  grid_.move(disc);
}

// Collides `a` with the discs from `next` on.
void PairStage::search_and_collide(uint32_t a, uint32_t next) {
  const Vec2* const positions = state_->positions.data();
  const uint32_t count = state_->discs.size();
  // In a jam, where search after search has been in vain, only a few turns try again.
  const uint32_t failures = std::exchange(failed_searches_, 0);
  const uint32_t most_tests = failures >= kJamTurns && failures % kJamTurns != 0 ? 0 : count - a + 256;

  // In groups of four. Once it has tested more than there are later discs, it goes on through the whole list instead.
  for (uint32_t tested = 0; tested < most_tests;) {
    const Vec2 start = positions[a];
    const uint64_t effort = grid_.effort;
    const double slack = grid_.find_neighbours(a, next, neighbours_);
    if (neighbours_.count == 0) return;
    if (neighbours_.is_full()) break;
    tested += 4 * (neighbours_.count + static_cast<uint32_t>(grid_.effort - effort));

    for (Vec2 moved{}; dot(moved, moved) <= slack * slack && tested < most_tests; tested += neighbours_.count / 4) {
      const uint32_t b = neighbours_.first_found(grid_.probe(a, next));
      if (b == kNotFound) return;
      if (collide_inline(a, b)) follow(b, a + 1);
      next = b + 1;
      moved = positions[a] - start;
    }
  }

  failed_searches_ = failures + 1;
  while ((next = next_contact(*state_, a, next)) < count) {
    if (collide(a, next)) follow(next, a + 1);
    ++next;
  }
}

void PairStage::validate() const {
  if (state_ == nullptr || state_->discs.size() <= kMostWithoutGrid) return;
  CAROM_ASSERT(!turns_.for_everyone && turns_.next(0) == state_->discs.size());
  for (const uint32_t partner : turns_.first_partner) CAROM_ASSERT(partner == Turns::kNoPartner);
  if (grid_is_current_) grid_.validate();
}

}  // namespace carom::discs
