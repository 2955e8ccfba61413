#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/state/disc_set.h"
#include "discs/state/vec2.h"

namespace carom::discs {

// What a stage can change of a disc.
struct Motion {
  Vec2 at;
  Vec2 velocity;

  [[nodiscard]] bool differs_from(Vec2 new_at, Vec2 new_velocity) const {
    return any_lane(changed_bits(at, new_at) | changed_bits(velocity, new_velocity));
  }
};

// What the stages of a step tell each other. None of it is state: with every disc awake, a step gives the same bits.
//
// If a whole step changed no bit of a disc, the next will not either, until something else changes it. Such a disc is
// asleep, and the stages pass it by. That also keeps the CPU off the subnormal speeds that damping leaves for ever.
struct Activity {
  // Changed by the last step, by the game since, or by this step so far.
  DiscSet awake;
  // Changed by this step, or not known to be unchanged.
  DiscSet changed;
  uint32_t awake_count = 0;

  // While contacts are recorded, a disc that has one stays awake, so that it is reported on every step.
  bool recording = false;
  Array<Contact> contacts;
  // The ids of two discs that have met although neither can be pushed, which turns both NaN.
  uint32_t fixed_pair[2] = {};

  void note(bool has_changed, uint32_t disc) {
    if (!has_changed) return;
    awake.add(disc);
    changed.add(disc);
  }
};

}  // namespace carom::discs
