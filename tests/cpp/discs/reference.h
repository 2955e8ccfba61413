#pragma once

#include <cstdint>
#include <vector>

#include "discs/state/state.h"

namespace carom::test {

using discs::State;

struct Meeting {
  uint32_t disc;
  uint32_t other;

  bool operator==(const Meeting&) const = default;
};

// One step as docs/disc-rules.md words it: every pair and every wall, in plain doubles. It shares no code with the
// fast step. Returns the contacts in order.
std::vector<Meeting> reference_step(State& state);

}  // namespace carom::test
