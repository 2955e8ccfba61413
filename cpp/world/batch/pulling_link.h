#pragma once

#include <cstdint>

#include "world/batch/crowd_solver.h"

namespace carom::world {

constexpr int32_t kLargestCrowdBlock = 16;

// Of the links that hold a block together, the one that pulls hardest, or null if all push.
CrowdSolver::Link* find_pulling_link(CrowdSolver::Member* block);

}  // namespace carom::world
