#include "world/motion/solver/small_problem.h"

namespace carom::world {
namespace {

inline I32x4 lanes_in(uint32_t members, I32x4 bits) { return (bits & static_cast<int32_t>(members)) != 0; }

inline int32_t largest_lane(I32x4 lanes) {
  lanes = lane_max(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return lane_max(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2))[0];
}

}  // namespace

// Peels the block's tree from its leaves, toward a member that a limit holds if there is one.
bool SmallProblem::only_pushes(const Block& block) const {
  const double mean = block.force / block.weight;
  const Way way = mean > 0 ? 1 : 0;
  const bool held = block.room[way] == 0;
  double forces[kMost];
  uint32_t edges[kMost];
  uint32_t root = __builtin_ctz(block.members);
  for (uint32_t left = block.members; left != 0; left &= left - 1) {
    const uint32_t var = __builtin_ctz(left);
    forces[var] = weight[var] * (2 * goal[var] - at[var] - (held ? 0 : mean));
    edges[var] = 0;
    root = held && sign_of_way(way) * at[var] == 2 * limit[way][var] ? var : root;
  }
  for (uint32_t left = block.tree; left != 0; left &= left - 1) {
    for (const auto& side : ends) edges[side[__builtin_ctz(left)]] |= left & -left;
  }
  // Far more than the rounding of those products.
  const double doubt = block.weight * 0x1p-20;
  for (uint32_t left = block.members; left != 0; left &= left - 1) {
    for (uint32_t leaf = __builtin_ctz(left); leaf != root && __builtin_popcount(edges[leaf]) == 1;) {
      const uint32_t link = __builtin_ctz(edges[leaf]);
      if ((ends[0][link] == leaf ? forces[leaf] : -forces[leaf]) < doubt) return false;
      const uint32_t stem = ends[0][link] ^ ends[1][link] ^ leaf;
      forces[stem] += forces[leaf];
      edges[stem] ^= edges[leaf];
      edges[leaf] = 0;
      leaf = stem;
    }
  }
  return true;
}

// As PushSolver::break_ties() does, unless two such blocks are flush.
bool SmallProblem::round_ties() {
  int32_t middles[kMost] = {};
  uint32_t flush_ties = 0;
  for (uint32_t i = 0; i < link_count; ++i)
    flush_ties |= at[ends[0][i]] & static_cast<uint32_t>(overlap_[i] >= 0) &
                  static_cast<uint32_t>(block_of_[ends[0][i]] != block_of_[ends[1][i]]);
  for (uint32_t var = 0; var < var_count; ++var) middles[block_of_[var]] += at[var];
  for (uint32_t var = 0; var < var_count; ++var) at[var] = (at[var] - (middles[block_of_[var]] >> 31)) >> 1;
  return flush_ties == 0;
}

bool SmallProblem::solve() {
  constexpr auto kScale = static_cast<int32_t>(kMost);
  const uint32_t vars = var_count;
  const uint32_t lanes = max(vars, link_count);
  for (uint32_t var = 0; var < vars; ++var) {
    const int32_t place = clamp(goal[var], -limit[0][var], limit[1][var]);
    at[var] = 2 * place;
    blocks_[var] = {weight[var],
                    2 * weight[var] * (goal[var] - place),
                    {2 * (limit[0][var] + place), 2 * (limit[1][var] - place)},
                    bit(var),
                    0};
    block_of_[var] = var;
  }
  for (uint32_t i = 0; i < kMost; i += 4) store(overlap_ + i, splat(-kFar));
  int32_t worst = 0;
  for (uint32_t i = 0; i < link_count; ++i) {
    worst = max(worst, overlap_[i] = (at[ends[0][i]] - at[ends[1][i]] - 2 * gap[i]) * kScale + static_cast<int32_t>(i));
    end_bits_[0][i] = bit(ends[0][i]);
    end_bits_[1][i] = bit(ends[1][i]);
  }
  uint32_t joined[2] = {0, 0};  // The vars that have a link of a tree each way.
  uint32_t forks = 0;
  int32_t parity = 0;
  while (worst >= kScale) {
    const uint32_t link = worst % kMost;
    const int32_t overlap = worst / kScale;
    const uint32_t behind = ends[0][link];
    const uint32_t first = block_of_[behind];
    Block& block = blocks_[first];
    const Block& ahead = blocks_[block_of_[ends[1][link]]];
    // The block ahead is moved by the overlap, and then both by `move`.
    const int32_t rooms[2] = {min(block.room[0], ahead.room[0] + overlap), min(block.room[1], ahead.room[1] - overlap)};
    if (&block == &ahead || -rooms[0] > rooms[1]) return false;
    const double total = block.weight + ahead.weight;
    const double force = block.force + ahead.force - ahead.weight * overlap;
    const int32_t move =
        clamp(doubled_rounding((at[behind] * total + force) / (2 * total)) - at[behind], -rooms[0], rooms[1]);
    const uint32_t joining = ahead.members;
    const uint32_t members = block.members | joining;
    block = {
        total, force - total * move, {rooms[0] + move, rooms[1] - move}, members, block.tree | ahead.tree | bit(link)};
    forks |= (joined[1] & end_bits_[0][link]) | (joined[0] & end_bits_[1][link]);
    joined[1] |= end_bits_[0][link];
    joined[0] |= end_bits_[1][link];
    parity |= at[behind] + move;

    const auto moves_of = [=](I32x4 bits) {
      return (lanes_in(members, bits) & move) + (lanes_in(joining, bits) & overlap);
    };
    I32x4 worst_lanes{};
    I32x4 bits{1, 2, 4, 8};
    for (uint32_t i = 0; i < lanes; i += 4, bits <<= 4) {
      store(at + i, load<I32x4>(at + i) + moves_of(bits));
      store(block_of_ + i, select(lanes_in(members, bits), splat(first), load<U32x4>(block_of_ + i)));
      const I32x4 closing = moves_of(load<I32x4>(end_bits_[0] + i)) - moves_of(load<I32x4>(end_bits_[1] + i));
      const I32x4 overlaps = load<I32x4>(overlap_ + i) + closing * kScale;
      store(overlap_ + i, overlaps);
      worst_lanes = lane_max(worst_lanes, overlaps);
    }
    worst = largest_lane(worst_lanes);
  }
  while (forks != 0) {
    const Block& block = blocks_[block_of_[__builtin_ctz(forks)]];
    if (!only_pushes(block)) return false;
    forks &= ~block.members;
  }
  if ((parity & 1) != 0) return round_ties();
  for (uint32_t i = 0; i < vars; i += 4) store(at + i, load<I32x4>(at + i) >> 1);
  return true;
}

}  // namespace carom::world
