#include <bit>

#include "core/attributes.h"
#include "discs/motion/motion.h"

namespace carom::discs {
namespace {

void advance(Vec2& at, Disc& disc) {
  const Vec2 velocity = disc.velocity;
  at += velocity;
  disc.velocity = disc.damping * (velocity + disc.gravity);
}

// Of one word. Stores to one cache line are quicker side by side.
void advance_all(Vec2* at, Disc* discs) {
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

void integrate(State& state, Activity& activity, bool finds_rest) {
  const uint32_t* const awake = activity.awake.words();
  uint32_t* const changed = activity.changed.words();
  uint32_t awake_count = 0;
  for (uint32_t word = 0, end = activity.awake.word_count(); word < end; ++word) {
    Vec2* const positions = &state.positions[word * 32];
    Disc* const discs = &state.discs[word * 32];
    uint32_t bits = changed[word] = awake[word];
    awake_count += std::popcount(bits);
    if (finds_rest) [[unlikely]] {
      changed[word] = advance_and_compare(positions, discs, bits);
    } else if (bits == UINT32_MAX) {
      advance_all(positions, discs);
    } else {
      for (; bits != 0; bits &= bits - 1) advance(positions[std::countr_zero(bits)], discs[std::countr_zero(bits)]);
    }
  }
  activity.awake_count = awake_count;
}

}  // namespace carom::discs
