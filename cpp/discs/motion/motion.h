#pragma once

// The stages that move discs without a contact. Neither has scratch.

#include "discs/state/state.h"

namespace carom::discs {

// Explicit Euler for the awake discs: each moves, and then takes its gravity and damping. With `finds_rest` it also
// notes which of them that did not change; otherwise it takes all as changed, which is cheaper.
void integrate(State& state, Activity& activity, bool finds_rest);

// Gauss-Seidel: solves every joint in order, and then once more.
void solve_joints(State& state, Activity& activity);

}  // namespace carom::discs
