#include "world/motion/solver/blocks.h"

#include <utility>

namespace carom::world {
namespace {

// Larger blocks move last, since each of their moves looks along their whole front.
constexpr uint32_t kSmallBlock = 16;
constexpr uint32_t kRootDegree = 1U << 30;

}  // namespace

void BlockMerger::reserve(uint32_t count) {
  members_.reserve(count);
  fronts_.reserve(2 * count);
  stack_.reserve(count);
  tight_.reserve(count);
  shares_.reserve(count);
  strongest_.reserve(2 * count);
}

int32_t BlockMerger::wish(uint32_t block) const {
  const Member& head = members_[block];
  return clamp(best_shift(head.excess, head.weight), -head.room[0], head.room[1]);
}

// Strongest first, to within a factor of two.
void BlockMerger::sort_by_force() {
  constexpr uint32_t kRanks = 65;
  const auto rank = [this](uint32_t i) {
    const auto force = static_cast<uint64_t>(constraints_[i].multiplier);
    return force == 0 ? kRanks - 1 : static_cast<uint32_t>(__builtin_clzll(force));
  };
  uint32_t starts[kRanks] = {};
  for (uint32_t i = 0; i < fronts_.size(); ++i) ++starts[rank(i)];
  const uint32_t pressed = fronts_.size() - starts[kRanks - 1];
  strongest_.resize_for_overwrite(fronts_.size());
  uint32_t total = 0;
  for (uint32_t i = 0; pressed != 0 && i < kRanks; ++i) total += std::exchange(starts[i], total);
  for (uint32_t i = 0; pressed != 0 && i < fronts_.size(); ++i) strongest_[starts[rank(i)]++] = i;
  strongest_.resize_for_overwrite(pressed);
}

inline void BlockMerger::add_to_tree(uint32_t index) {
  for (const uint32_t end : constraints_[index].var) {
    ++members_[end].tree_degree;
    members_[end].tree_edges ^= index;
  }
}

// Of the vars that a force joins. Each block is held together by a maximum spanning tree (Kruskal), so that a change in
// the forces seldom turns one of its constraints into a pull.
void BlockMerger::form_blocks() {
  Member* const members = members_.data();
  for (uint32_t i = 0; i < members_.size(); ++i) {
    const PushProblem::Var& var = vars_[i];
    members[i] = {var.excess, var.weight, 0, {var.limit[0] + var.at, var.limit[1] - var.at}, {kNone, kNone}, i, i, 1,
                  false,      0,          0};
  }
  const auto find_root = [members](uint32_t var) {
    while (members[var].block != var) var = members[var].block = members[members[var].block].block;
    return var;
  };
  sort_by_force();
  for (const uint32_t i : strongest_) {
    const uint32_t a = find_root(constraints_[i].var[0]);
    const uint32_t b = find_root(constraints_[i].var[1]);
    if (a == b) continue;
    members[max(a, b)].block = min(a, b);
    add_to_tree(i);
  }
  for (uint32_t i = 0; !strongest_.empty() && i < members_.size(); ++i) {
    Member& member = members[i];
    Member& head = members[member.block = members[member.block].block];
    if (&head == &member) continue;
    head.excess += member.excess;
    head.weight += member.weight;
    head.room[0] = min(head.room[0], member.room[0]);
    head.room[1] = min(head.room[1], member.room[1]);
    ++head.size;
    member.next = std::exchange(head.next, i);
  }
  for (uint32_t i = 0; i < fronts_.size(); ++i) {
    const auto [behind, ahead] = constraints_[i].var;
    const uint32_t blocks[2] = {members_[behind].block, members_[ahead].block};
    if (blocks[0] == blocks[1] || vars_[behind].weight == 0 || vars_[ahead].weight == 0) continue;
    for (Way way = 0; way < 2; ++way) fronts_[i].next[way] = std::exchange(members_[blocks[1 - way]].front[way], i);
  }
}

void BlockMerger::merge(uint32_t index) {
  const PushProblem::Constraint& constraint = constraints_[index];
  add_to_tree(index);
  uint32_t kept = members_[constraint.var[0]].block;
  uint32_t joining = members_[constraint.var[1]].block;
  if (members_[kept].size < members_[joining].size) std::swap(kept, joining);
  Member& large = members_[kept];
  Member& small = members_[joining];
  const int32_t offset = small.shift - large.shift;
  uint32_t member = joining;
  do {
    members_[member].block = kept;
    vars_[member].at += offset;
    vars_[member].excess -= int64_t{2} * offset * vars_[member].weight;
    member = members_[member].next;
  } while (member != joining);
  std::swap(large.next, small.next);
  large.size += small.size;
  large.waiting |= small.waiting;
  large.weight += small.weight;
  large.excess += small.excess;
  for (Way way = 0; way < 2; ++way) {
    large.room[way] = min(large.room[way], small.room[way]);
    uint32_t* end = &small.front[way];
    while (*end != kNone) end = &fronts_[*end].next[way];
    *end = large.front[way];
    large.front[way] = small.front[way];
  }
}

// Moves a block as far as is free, and merges it with those that it then presses on. Returns a block that has to get
// out of its way first, if there is one.
uint32_t BlockMerger::advance(uint32_t block, int32_t wanted) {
  const Way way = wanted > 0 ? 1 : 0;
  const int32_t sign = sign_of_way(way);
  Member& head = members_[block];
  int32_t free = abs(wanted);
  tight_.clear();
  for (uint32_t* at = &head.front[way]; *at != kNone;) {
    const PushProblem::Constraint& constraint = constraints_[*at];
    const uint32_t other = members_[constraint.var[way]].block;
    if (other == block) {
      *at = fronts_[*at].next[way];
      continue;
    }
    const int32_t slack = constraint.gap - vars_[constraint.var[0]].at + vars_[constraint.var[1]].at +
                          sign * (members_[other].shift - head.shift);
    if (slack < free) tight_.clear();
    if (slack <= free) {
      free = slack;
      tight_.push(*at);
    }
    at = &fronts_[*at].next[way];
  }
  head.shift += sign * free;
  head.excess -= int64_t{2} * sign * free * head.weight;
  head.room[way] -= free;
  head.room[1 - way] += free;

  uint32_t first = kNone;
  for (const uint32_t i : tight_) {
    const uint32_t own = members_[block].block;
    const uint32_t other = members_[constraints_[i].var[way]].block;
    if (other == own) continue;
    const int32_t left = sign * wish(own);
    if (left <= 0) return kNone;
    // Blocks that wait for each other are interlocked.
    if (sign * wish(other) < left || members_[other].waiting) {
      merge(i);
    } else {
      first = other;
    }
  }
  return first;
}

void BlockMerger::settle(uint32_t first) {
  const uint32_t largest = 2 * max(members_[first].size, kSmallBlock);
  stack_.push(first);
  while (!stack_.empty()) {
    const uint32_t block = members_[stack_.back()].block;
    const bool deferred = stack_.size() == 1 && members_[block].size > largest;
    const int32_t wanted = deferred ? 0 : wish(block);
    members_[block].waiting = wanted != 0;
    if (wanted == 0) {
      stack_.pop();
      continue;
    }
    const uint32_t ahead = advance(block, wanted);
    if (ahead != kNone) stack_.push(ahead);
  }
}

// Peels each tree from its leaves, so that each member is left with its share of the block's excess. In a block that a
// limit holds, the members that are at one take it all.
void BlockMerger::spread_forces() {
  const uint32_t count = members_.size();
  bool any_held = false;
  for (uint32_t i = 0; i < count; ++i) {
    const Member& head = members_[members_[i].block];
    PushProblem::Var& var = vars_[i];
    var.at += head.shift;
    var.excess -= int64_t{2} * head.shift * var.weight;
    if (members_[i].block != i || head.size == 1) continue;
    shares_[i] = static_cast<double>(head.excess) / head.weight;
    any_held |= abs(head.excess) > head.weight;
  }
  const auto is_held = [this](uint32_t i, double share) {
    return share > 1 ? vars_[i].at == vars_[i].limit[1] : share < -1 && -vars_[i].at == vars_[i].limit[0];
  };
  for (uint32_t i = 0; any_held && i < count; ++i) {
    Member& head = members_[members_[i].block];
    if (head.size == 1 || head.waiting || !is_held(i, shares_[members_[i].block])) continue;
    head.waiting = true;
    members_[i].tree_degree += kRootDegree;
  }
  for (uint32_t i = 0; i < count; ++i) {
    for (uint32_t leaf = i; members_[leaf].tree_degree == 1;) {
      Member& branch = members_[leaf];
      PushProblem::Var& var = vars_[leaf];
      PushProblem::Constraint& constraint = constraints_[branch.tree_edges];
      const double share = shares_[branch.block];
      int64_t passed = var.excess - (abs(share) > 1 ? 0 : static_cast<int64_t>(share * var.weight));
      if (any_held && is_held(leaf, share) && (passed > 0) == (share > 0)) passed = 0;
      const uint32_t stem = constraint.var[0] ^ constraint.var[1] ^ leaf;
      constraint.multiplier += constraint.var[0] == leaf ? passed : -passed;
      var.excess -= passed;
      vars_[stem].excess += passed;
      branch.tree_degree = 0;
      --members_[stem].tree_degree;
      members_[stem].tree_edges ^= branch.tree_edges;
      leaf = stem;
    }
  }
  // A constraint cannot pull. What it would have carried stays at its two ends.
  for (uint32_t i = 0; i < fronts_.size(); ++i) {
    PushProblem::Constraint& constraint = constraints_[i];
    if (constraint.multiplier >= 0) continue;
    vars_[constraint.var[0]].excess += constraint.multiplier;
    vars_[constraint.var[1]].excess -= constraint.multiplier;
    constraint.multiplier = 0;
  }
}

void BlockMerger::run(PushProblem& problem) {
  vars_ = problem.vars.data();
  constraints_ = problem.constraints.data();
  members_.resize_for_overwrite(problem.vars.size());
  shares_.resize_for_overwrite(problem.vars.size());
  fronts_.resize_for_overwrite(problem.constraints.size());
  stack_.clear();
  form_blocks();
  for (uint32_t largest = kSmallBlock, most = 0;; largest *= 4) {
    for (uint32_t i = 0; i < members_.size(); ++i) {
      const Member& head = members_[i];
      if (head.block != i || abs(head.excess) <= head.weight) continue;
      if (head.size <= largest) settle(i);
      most = max(most, members_[members_[i].block].size);
    }
    if (most <= largest) break;
  }
  spread_forces();
}

}  // namespace carom::world
