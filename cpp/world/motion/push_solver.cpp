#include "world/motion/push_solver.h"

#include <utility>

// Vars that press on each other form rigid blocks, each held together by a tree of links. A block moves toward the
// mean of its goals until it meets another, and then merges with it. A link that turns out to pull is cut.
namespace carom::world {
namespace {

// Only a jam of many hundreds uses these up.
constexpr int64_t kSolverWorkPerItem = 48;
constexpr int64_t kSolverWorkBase = 20000;
constexpr uint32_t kSolverRounds = 24;

}  // namespace

void PushSolver::reserve(uint32_t count) {
  vars.reserve(count);
  links.reserve(2 * count);
  stack_.reserve(count);
  tight_.reserve(count);
  heap_.reserve(count);
}

void PushSolver::prepare() {
  for (Var& var : vars) {
    var.first_link[0] = var.first_link[1] = kNone;
    var.limit[0] = var.limit[1] = kFar;
  }
  forked_ = false;
  for (uint32_t i = 0; i < links.size(); ++i) {
    Link& link = links[i];
    link.in_tree = 0;
    if (!is_free(link)) continue;
    for (Way way = 0; way < 2; ++way) {
      uint32_t& first = vars[link.var[1 - way]].first_link[way];
      forked_ |= first != kNone;
      link.next[way] = first;
      first = i;
    }
  }
}

void PushSolver::clear_bounds() {
  for (Var& var : vars) {
    var.bound[0] = var.bound[1] = kFar;
    var.source[0] = var.source[1] = kNone;
  }
}

void PushSolver::close_bounds() {
  for (Way way = 0; way < 2; ++way) {
    for (uint32_t i = 0; i < vars.size(); ++i) {
      if (vars[i].bound[way] < kFar && vars[i].first_link[1 - way] != kNone) heap_.push(vars[i].bound[way], i);
    }
    while (!heap_.empty()) {
      const auto [bound, ahead] = heap_.pop();
      if (bound != vars[ahead].bound[way]) continue;
      for (uint32_t i = vars[ahead].first_link[1 - way]; i != kNone; i = links[i].next[1 - way]) {
        Var& behind = vars[links[i].var[1 - way]];
        if (bound + links[i].gap >= behind.bound[way]) continue;
        behind.bound[way] = bound + links[i].gap;
        behind.source[way] = vars[ahead].source[way];
        heap_.push(behind.bound[way], links[i].var[1 - way]);
      }
    }
  }
}

void PushSolver::adopt_bounds() {
  for (Var& var : vars) {
    const int32_t low = clamp(max(var.bound[0], min(-var.bound[1], 0)), -var.limit[1], var.limit[0]);
    const int32_t high = clamp(max(var.bound[1], min(-var.bound[0], 0)), -var.limit[0], var.limit[1]);
    var.limit[0] = low;
    var.limit[1] = high;
  }
}

// Stacks and pyramids end here: their limits alone keep them apart.
bool PushSolver::try_goals() {
  for (Var& var : vars) var.at = clamp(var.goal, -var.limit[0], var.limit[1]);
  for (const Link& link : links) {
    if (vars[link.var[0]].at - vars[link.var[1]].at > link.gap && is_free(link)) return false;
  }
  return true;
}

inline int32_t PushSolver::wish(uint32_t block) const {
  const Var& var = vars[block];
  return clamp(nearest(var.total_goal / var.total_mass), -var.shift_limit[0], var.shift_limit[1]) - var.shift;
}

void PushSolver::form_blocks() {
  for (uint32_t i = 0; i < vars.size(); ++i) {
    Var& var = vars[i];
    var.block = i;
    var.next_member = i;
    var.total_mass = var.mass;
    var.total_goal = var.mass * (var.goal - var.at);
    var.shift = 0;
    var.size = 1;
    var.waiting = 0;
    for (Way way = 0; way < 2; ++way) {
      var.shift_limit[way] = var.limit[way] - sign_of_way(way) * var.at;
      var.front[way] = var.first_link[way];
    }
  }
  for (Link& link : links) {
    link.next_front[0] = link.next[0];
    link.next_front[1] = link.next[1];
  }
  for (Link& link : links) {
    if (link.in_tree != 0) merge(link);
  }
}

void PushSolver::merge(Link& link) {
  uint32_t kept = vars[link.var[0]].block;
  uint32_t joining = vars[link.var[1]].block;
  if (vars[kept].size < vars[joining].size) std::swap(kept, joining);
  Var& large = vars[kept];
  Var& small = vars[joining];
  const int32_t offset = small.shift - large.shift;
  uint32_t member = joining;
  do {
    vars[member].block = kept;
    vars[member].at += offset;
    member = vars[member].next_member;
  } while (member != joining);
  std::swap(large.next_member, small.next_member);
  large.size += small.size;
  large.waiting |= small.waiting;
  large.total_mass += small.total_mass;
  large.total_goal += small.total_goal - small.total_mass * offset;
  for (Way way = 0; way < 2; ++way) {
    large.shift_limit[way] = min(large.shift_limit[way], small.shift_limit[way] - sign_of_way(way) * offset);
    uint32_t* end = &small.front[way];
    while (*end != kNone) end = &links[*end].next_front[way];
    *end = large.front[way];
    large.front[way] = small.front[way];
  }
  link.in_tree = 1;
}

// Moves a block as far as is free, and merges it with those that it then presses on. Returns a block that has to get
// out of its way first, if there is one.
uint32_t PushSolver::advance(uint32_t block, int32_t wanted) {
  const Way way = wanted > 0 ? 1 : 0;
  const int32_t sign = sign_of_way(way);
  int32_t free = abs(wanted);
  tight_.clear();
  for (uint32_t* at = &vars[block].front[way]; *at != kNone; --budget_) {
    Link& link = links[*at];
    if (vars[link.var[way]].block == block) {
      *at = link.next_front[way];
      continue;
    }
    const int32_t slack = link.gap - position(link.var[0]) + position(link.var[1]);
    if (slack < free) tight_.clear();
    if (slack <= free) {
      free = slack;
      tight_.push(*at);
    }
    at = &link.next_front[way];
  }
  vars[block].shift += sign * free;

  uint32_t first = kNone;
  for (const uint32_t i : tight_) {
    const uint32_t own = vars[block].block;
    const uint32_t other = vars[links[i].var[way]].block;
    const int32_t left = sign * wish(own);
    if (left <= 0) return kNone;
    if (other == own) continue;
    // Blocks that wait for each other are interlocked.
    if (sign * wish(other) < left || vars[other].waiting != 0) {
      merge(links[i]);
    } else {
      first = other;
    }
  }
  return first;
}

bool PushSolver::settle_blocks() {
  for (uint32_t start = 0; start < vars.size(); ++start) {
    if (vars[start].mass == 0) continue;
    stack_.clear();
    stack_.push(start);
    while (!stack_.empty()) {
      const uint32_t block = vars[stack_.back()].block;
      const int32_t wanted = wish(block);
      vars[block].waiting = wanted != 0 ? 1 : 0;
      if (wanted == 0) {
        stack_.pop();
        continue;
      }
      if (--budget_ < 0) return false;
      const uint32_t first = advance(block, wanted);
      if (first != kNone) stack_.push(first);
    }
  }
  return true;
}

// Peels each tree from its leaves toward the member that a limit holds, and cuts off each branch that pulls away.
// Expects `at` to hold the positions. Reuses the totals of a var for its branch.
bool PushSolver::split_blocks() {
  for (Var& var : vars) var.tree_degree = var.tree_links = 0;
  for (uint32_t i = 0; i < links.size(); ++i) {
    if (links[i].in_tree == 0) continue;
    for (const uint32_t end : links[i].var) {
      ++vars[end].tree_degree;
      vars[end].tree_links ^= i;
    }
  }
  bool cut = false;
  for (uint32_t block = 0; block < vars.size(); ++block) {
    if (vars[block].block != block || vars[block].size < 2) continue;
    const double mass = vars[block].total_mass;
    double mean = vars[block].total_goal / mass - vars[block].shift;
    const Way way = mean > 0 ? 1 : 0;
    uint32_t root = block;
    bool held = false;
    uint32_t member = block;
    do {
      Var& var = vars[member];
      if (!held && sign_of_way(way) * var.at == var.limit[way]) {
        held = true;
        root = member;
      }
      var.total_mass = var.mass;
      var.total_goal = var.mass * (var.goal - var.at);
      member = var.next_member;
    } while (member != block);
    if (held) mean = 0;
    do {
      for (uint32_t leaf = member; leaf != root && vars[leaf].tree_degree == 1;) {
        Var& branch = vars[leaf];
        Link& link = links[branch.tree_links];
        const Way away = link.var[1] == leaf ? 1 : 0;
        leaf = link.var[1 - away];
        branch.tree_degree = 0;
        --vars[leaf].tree_degree;
        vars[leaf].tree_links ^= branch.tree_links;
        const double pull = sign_of_way(away) * (branch.total_goal - mean * branch.total_mass);
        if (pull > (held ? branch.total_mass : min(branch.total_mass, mass - branch.total_mass))) {
          link.in_tree = 0;
          cut = true;
        } else {
          vars[leaf].total_mass += branch.total_mass;
          vars[leaf].total_goal += branch.total_goal;
        }
      }
      member = vars[member].next_member;
    } while (member != block);
  }
  return cut;
}

// For when the work has run out: each var ends midway between the most and the least that its block's wish could be
// made without closing a gap too far. Both of those keep every gap, so their mean does too.
void PushSolver::compromise() {
  for (uint32_t i = 0; i < vars.size(); ++i) {
    Var& var = vars[i];
    if (var.mass == 0) continue;
    var.bound[1] = position(i) + wish(var.block);
    var.bound[0] = -var.bound[1];
  }
  close_bounds();
  double mass = 0;
  double lost = 0;
  for (Var& var : vars) {
    if (var.mass == 0) continue;
    var.at = (var.bound[1] - var.bound[0]) >> 1;
    mass += var.mass;
    lost += var.mass * (var.goal - var.at);
  }
  // Moving all alike gives back the momentum, and changes no gap.
  const int32_t shift = nearest(lost / mass);
  for (Var& var : vars) var.at = clamp(var.at + shift, -var.limit[0], var.limit[1]);
}

void PushSolver::solve() {
  if (try_goals()) return;
  for (Var& var : vars) var.at = clamp(0, -var.limit[0], var.limit[1]);
  budget_ = kSolverWorkBase + kSolverWorkPerItem * (vars.size() + links.size());
  for (uint32_t round = 0; round < kSolverRounds && budget_ > 0; ++round) {
    form_blocks();
    if (!settle_blocks()) {
      compromise();
      return;
    }
    for (Var& var : vars) var.at += vars[var.block].shift;
    budget_ -= 4 * (vars.size() + links.size());
    // In a plain chain nothing can pull.
    if (!forked_ || !split_blocks()) return;
  }
}

}  // namespace carom::world
