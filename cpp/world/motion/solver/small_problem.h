#pragma once

#include <cstdint>

#include "world/geometry.h"

namespace carom::world {

// PushSolver's problem for a few vars, by pooling adjacent violators from the goals (Ayer et al., 1955). That is exact
// for a chain, and for a fork it is checked. Places are doubled, and odd where a block is midway between two units.
// The weights add up to less than 2^30 and the goals are under kLargestGoal, so that doubles hold every sum exactly.
struct SmallProblem {
  static constexpr uint32_t kMost = 16;  // Of vars, and of links.
  static constexpr int32_t kLargestGoal = 1 << 21;

  // Leaves the answer in `at`. Returns false if it cannot vouch for it.
  bool solve();

  uint32_t var_count = 0;
  uint32_t link_count = 0;
  double weight[kMost] = {};
  int32_t goal[kMost] = {};
  int32_t limit[2][kMost] = {};
  int32_t at[kMost] = {};
  // Of each link: the var behind, the var ahead, and the gap between them.
  uint32_t ends[2][kMost] = {};
  int32_t gap[kMost] = {};

 private:
  struct Block {
    double weight;
    double force;      // The sum of weight times how far each member is short of its goal.
    int32_t room[2];   // How far it can move each way.
    uint32_t members;  // A bit for each.
    uint32_t tree;     // A bit for each link that holds it together.
  };

  [[nodiscard]] bool only_pushes(const Block& block) const;
  bool round_ties();

  Block blocks_[kMost];
  uint32_t block_of_[kMost] = {};
  uint32_t end_bits_[2][kMost] = {};
  int32_t overlap_[kMost] = {};  // Of each link, times kMost, plus its index.
};

// The sum of the two whole numbers nearest to it, which are the same unless it lies midway.
inline int32_t doubled_rounding(double place) {
  // Halves go to the even number, so with 1 added they go the other way.
  return static_cast<int32_t>(__builtin_bit_cast(uint64_t, place + kNoFraction) +
                              __builtin_bit_cast(uint64_t, place + (kNoFraction + 1)) - 1);
}

// The same for two vars with no limits. `moves` holds the goals of the one behind and the one ahead, and then the
// answer.
inline void solve_pair(const double* weights, int32_t gap, int32_t* moves) {
  const int32_t overlap = moves[0] - moves[1] - gap;
  const int32_t doubled = 2 * moves[1] + doubled_rounding(max(overlap, 0) * weights[0] / (weights[0] + weights[1]));
  moves[1] = (doubled + (doubled + gap < 0 ? 1 : 0)) >> 1;
  moves[0] = min(moves[0], moves[1] + gap);
}

// The same for three in a row, by the min-max formula of isotonic regression. `gaps` lie between neighbours.
inline void solve_triple(const double* weights, const int32_t* gaps, int32_t* moves) {
  const int32_t offsets[3] = {gaps[0], 0, -gaps[1]};
  const int32_t places[3] = {moves[0] - offsets[0], moves[1], moves[2] - offsets[2]};
  const double behind = weights[0] * (places[0] - places[1]);
  const double ahead = weights[2] * (places[2] - places[1]);
  const int32_t middle = 2 * places[1];
  const int32_t first_two = middle + doubled_rounding(behind / (weights[0] + weights[1]));
  const int32_t last_two = middle + doubled_rounding(ahead / (weights[1] + weights[2]));
  const int32_t all = middle + doubled_rounding((behind + ahead) / (weights[0] + weights[1] + weights[2]));
  const int32_t centre = max(min(first_two, all), min(middle, last_two));
  const int32_t doubled[3] = {min(2 * places[0], centre), centre, max(2 * places[2], centre)};
  // Only those that are flush with the middle one can be midway.
  const int32_t sum = centre + (doubled[0] == centre ? centre + 2 * offsets[0] : 0) +
                      (doubled[2] == centre ? centre + 2 * offsets[2] : 0);
  for (uint32_t i = 0; i < 3; ++i) moves[i] = ((doubled[i] - (sum >> 31)) >> 1) + offsets[i];
}

}  // namespace carom::world
