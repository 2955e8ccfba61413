#include <bit>

#include "core/attributes.h"
#include "discs/disc_world.h"
#include "discs/joints.h"

namespace carom {
namespace {

constexpr uint32_t kStepsPerCensus = 16;

CAROM_INLINE void advance(Vec2& at, Disc& disc) {
  const Vec2 velocity = disc.velocity;
  at += velocity;
  disc.velocity = disc.damping * (velocity + disc.gravity);
}

// Of one word. Stores to one cache line are quicker side by side.
CAROM_INLINE void advance_all(Vec2* at, Disc* discs) {
  for (const Vec2* const end = at + 32; at != end; at += 4, discs += 4) {
    const Vec2 velocities[4] = {discs[0].velocity, discs[1].velocity, discs[2].velocity, discs[3].velocity};
    for (uint32_t i = 0; i < 4; ++i) at[i] += velocities[i];
    for (uint32_t i = 0; i < 4; ++i) discs[i].velocity = discs[i].damping * (velocities[i] + discs[i].gravity);
  }
}

// Advances the discs of these bits, and returns the bits of those that it changed.
CAROM_NOINLINE uint32_t advance_and_compare(Vec2* positions, Disc* discs, uint32_t bits) {
  uint32_t changed = 0;
  for (; bits != 0; bits &= bits - 1) {
    const uint32_t i = std::countr_zero(bits);
    const Motion before = {positions[i], discs[i].velocity};
    advance(positions[i], discs[i]);
    if (before.differs_from(positions[i], discs[i].velocity)) changed |= 1U << i;
  }
  return changed;
}

}  // namespace

void DiscWorld::step() {
  close_gaps();
  skip_step();
  if (state_.discs.empty()) return;
  if (settled_scenery_ != state_.scenery.version) [[unlikely]] {
    settled_scenery_ = state_.scenery.version;
    wake_all();
  }
  pairs_.prepare(state_);
  walls_.prepare(state_);
  const bool continuous = state_.continuous != 0;
  if (continuous) sweep_.begin(state_, walls_.index());

  integrate();
  if (activity_.awake_count == 0) return;
  if (continuous) sweep_.stop_at_walls_and_discs(state_, walls_.index());
  pairs_.run(state_, activity_);
  if (continuous) sweep_.stop_pushes_at_walls(state_, walls_.index());
  const uint32_t between_discs = activity_.contacts.size();
  walls_.run(state_, activity_);
  if (continuous) sweep_.stop_pushes_at_walls(state_, walls_.index());
  if (!state_.scenery.joints.empty()) {
    solve_joints(state_, activity_);
    if (continuous) sweep_.stop_pushes_at_walls(state_, walls_.index());
  }

  if (between_discs != 0) order_contacts(between_discs);
  activity_.awake.assign(activity_.changed);
}

void DiscWorld::skip_step() {
  state_.tick += 1;
  activity_.contacts.clear();
}

void DiscWorld::integrate() {
  // Looking for discs that have come to rest costs more than moving them, so most steps take all awake ones as changed.
  const bool is_census = steps_taken_++ % kStepsPerCensus == 0;
  const uint32_t* const awake = activity_.awake.words();
  uint32_t* const changed = activity_.changed.words();
  uint32_t awake_count = 0;
  for (uint32_t word = 0, end = activity_.awake.word_count(); word < end; ++word) {
    Vec2* const positions = &state_.positions[word * 32];
    Disc* const discs = &state_.discs[word * 32];
    uint32_t bits = changed[word] = awake[word];
    awake_count += std::popcount(bits);
    if (is_census) [[unlikely]] {
      changed[word] = advance_and_compare(positions, discs, bits);
    } else if (bits == UINT32_MAX) {
      advance_all(positions, discs);
    } else {
      for (; bits != 0; bits &= bits - 1) advance(positions[std::countr_zero(bits)], discs[std::countr_zero(bits)]);
    }
  }
  activity_.awake_count = awake_count;
}

// Merges the contacts with walls into those between discs, as if each disc had met its walls in its own turn.
CAROM_COLD void DiscWorld::order_contacts(uint32_t between_discs) {
  Array<Contact>& contacts = activity_.contacts;
  const uint32_t count = contacts.size();
  uint32_t with_walls = count - between_discs;
  contacts.reserve(count + with_walls);
  Contact* const spare = contacts.end();
  std::memcpy(spare, contacts.data() + between_discs, with_walls * sizeof(Contact));
  while (with_walls != 0) {
    Contact& last = contacts[between_discs + with_walls - 1];
    const bool disc_is_last = between_discs != 0 && contacts[between_discs - 1].disc > spare[with_walls - 1].disc;
    last = disc_is_last ? contacts[--between_discs] : spare[--with_walls];
  }
}

}  // namespace carom
