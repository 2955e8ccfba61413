#include "world/motion/solver/push_solver.h"

#include "core/assert.h"

namespace carom::world {
namespace {

// A search is given up at this length in the first round, and at twice that in each later one. So some round is the
// last, and until then the next merging of blocks does the far-reaching work.
constexpr uint32_t kFirstSearchLength = 256;
constexpr int64_t kEndlessForce = int64_t{1} << 61;

}  // namespace

void PushSolver::reserve(uint32_t count) {
  vars.reserve(count);
  constraints.reserve(2 * count);
  merger_.reserve(count);
  visits_.reserve(count);
  marks_.reserve(count);
  tied_.reserve(count);
  stack_.reserve(count);
}

bool PushSolver::try_goals() {
  for (Var& var : vars) var.at = clamp(var.goal, -var.limit[0], var.limit[1]);
  for (const Constraint& constraint : constraints) {
    if (slack(constraint) < 0 && is_free(constraint)) return false;
  }
  return true;
}

// Follows try_goals().
bool PushSolver::try_pooling() {
  if (!tries_pooling || max(vars.size(), constraints.size()) > SmallProblem::kMost) return false;
  int32_t sizes = 0;
  small_.var_count = vars.size();
  small_.link_count = 0;
  for (uint32_t i = 0; i < vars.size(); ++i) {
    small_.weight[i] = vars[i].weight;
    small_.goal[i] = vars[i].goal;
    for (Way way = 0; way < 2; ++way) small_.limit[way][i] = vars[i].limit[way];
    sizes |= abs(vars[i].goal) | abs(vars[i].at);
  }
  for (const Constraint& constraint : constraints) {
    for (Way way = 0; way < 2; ++way) small_.ends[way][small_.link_count] = constraint.var[way];
    sizes |= small_.gap[small_.link_count] = constraint.gap;
    small_.link_count += is_free(constraint) ? 1 : 0;
  }
  if (sizes >= SmallProblem::kLargestGoal || !small_.solve()) return false;
  for (uint32_t i = 0; i < vars.size(); ++i) vars[i].at = small_.at[i];
  return true;
}

void PushSolver::start() {
  for (Var& var : vars) {
    if (var.weight != 0) var.at = clamp(0, -var.limit[0], var.limit[1]);
    var.excess = int64_t{2} * var.weight * (var.goal - var.at);
  }
  const int64_t most = (kEndlessForce >> 2) / constraints.size();
  for (Constraint& constraint : constraints) {
    const bool tight = slack(constraint) == 0 && is_free(constraint);
    constraint.multiplier = tight ? min(constraint.multiplier, most) : 0;
    vars[constraint.var[0]].excess -= constraint.multiplier;
    vars[constraint.var[1]].excess += constraint.multiplier;
  }
  marks_.assign(vars.size(), 0);
  search_ = 0;
}

// How much more force it can take before it would rather move that way. Below 0 if it has too much.
int64_t PushSolver::capacity(const Var& var, Way way) const {
  return sign_of_way(way) * var.at == var.limit[way] ? kEndlessForce : var.weight - sign_of_way(way) * var.excess;
}

// Hands the surplus of the first visited var down the tree of the search.
void PushSolver::augment(Way way, int64_t surplus) {
  const int32_t sign = sign_of_way(way);
  for (uint32_t i = visits_.size(); i-- > 1;) {
    Visit& visit = visits_[i];
    const Constraint& constraint = constraints[visit.constraint];
    visit.demand = min(visit.demand, constraint.var[way] == visit.var ? surplus : constraint.multiplier);
    visits_[visit.parent].demand = min(visits_[visit.parent].demand + visit.demand, surplus);
  }
  for (uint32_t i = 1; i < visits_.size(); ++i) {
    Visit& visit = visits_[i];
    Visit& parent = visits_[visit.parent];
    const int64_t given = min(visit.demand, parent.demand);
    visit.demand = 0;
    if (given == 0) continue;
    Constraint& constraint = constraints[visit.constraint];
    constraint.multiplier += constraint.var[way] == visit.var ? given : -given;
    parent.demand -= given;
    visit.demand = given - clamp<int64_t>(capacity(vars[visit.var], way), 0, given);
    vars[parent.var].excess -= sign * given;
    vars[visit.var].excess += sign * given;
  }
}

// No force leads into or out of the visited vars, and together they have too much.
void PushSolver::move_visited(Way way) {
  const int32_t sign = sign_of_way(way);
  int64_t excess = 0;
  int64_t weight = 0;
  int32_t distance = kFar;
  for (const Visit& visit : visits_) {
    const Var& var = vars[visit.var];
    excess += var.excess;
    weight += var.weight;
    distance = min(distance, var.limit[way] - sign * var.at);
    for (uint32_t i = var.first[way]; i != kNone; i = constraints[i].next[way]) {
      if (marks_[constraints[i].var[way]] != search_) distance = min(distance, slack(constraints[i]));
    }
  }
  distance = min(distance, sign * best_shift(excess, weight));
  CAROM_ASSERT(distance > 0);
  for (const Visit& visit : visits_) {
    vars[visit.var].at += sign * distance;
    vars[visit.var].excess -= int64_t{2} * sign * distance * vars[visit.var].weight;
  }
}

// Searches breadth first for vars that can take its surplus. Returns false if the search grows too long.
bool PushSolver::discharge(uint32_t source, Way way, uint32_t longest_search) {
  for (int64_t surplus = 0; (surplus = -capacity(vars[source], way)) > 0;) {
    marks_[source] = ++search_;
    visits_.resize_for_overwrite(vars.size());
    Visit* const visits = visits_.data();
    visits[0] = {0, source, 0, 0};
    uint32_t count = 1;
    int64_t found = 0;
    const auto reach = [&](uint32_t var, uint32_t parent, uint32_t constraint) {
      marks_[var] = search_;
      const int64_t room = clamp<int64_t>(capacity(vars[var], way), 0, surplus);
      visits[count++] = {room, var, parent, constraint};
      found = min(found + room, surplus);
    };
    uint32_t next = 0;
    for (; next < count && found < surplus && count <= longest_search; ++next) {
      const Var& var = vars[visits[next].var];
      for (uint32_t i = var.first[way]; i != kNone; i = constraints[i].next[way]) {
        const uint32_t ahead = constraints[i].var[way];
        if (marks_[ahead] != search_ && slack(constraints[i]) == 0) reach(ahead, next, i);
      }
      for (uint32_t i = var.first[1 - way]; i != kNone; i = constraints[i].next[1 - way]) {
        const uint32_t behind = constraints[i].var[1 - way];
        if (marks_[behind] != search_ && constraints[i].multiplier > 0) reach(behind, next, i);
      }
    }
    visits_.resize_for_overwrite(count);
    if (found < surplus && next < count) return false;
    if (found > 0) {
      augment(way, surplus);
    } else {
      move_visited(way);
    }
  }
  return true;
}

// Returns whether no var has too much force any more.
bool PushSolver::discharge_all(uint32_t longest_search) {
  const uint32_t last_search = search_ + longest_search + vars.size();
  for (bool clean = false; !clean;) {
    clean = true;
    bool stalled = false;
    for (uint32_t i = 0; i < vars.size(); ++i) {
      const Var& var = vars[i];
      if (abs(var.excess) <= var.weight) continue;
      const Way way = var.excess > 0 ? 1 : 0;
      if (capacity(var, way) >= 0) continue;
      clean = false;
      stalled |= !discharge(i, way, longest_search);
      if (search_ > last_search) return false;
    }
    if (stalled) return false;
  }
  return true;
}

// Lists and marks the vars that could all move a unit that way at no cost.
void PushSolver::find_tied(Way way) {
  const uint32_t tied = ++search_;
  tied_.clear();
  stack_.clear();
  for (uint32_t i = 0; i < vars.size(); ++i) {
    if (vars[i].weight == 0 || capacity(vars[i], way) != 0) continue;
    marks_[i] = tied;
    stack_.push(tied_.push(i));
  }
  while (!stack_.empty()) {
    const uint32_t index = stack_.pop();
    if (marks_[index] != tied) continue;
    bool bound = false;
    for (Way side = 0; side < 2; ++side) {
      for (uint32_t i = vars[index].first[side]; i != kNone; i = constraints[i].next[side]) {
        const Constraint& constraint = constraints[i];
        bound |=
            marks_[constraint.var[side]] != tied && (side == way ? slack(constraint) == 0 : constraint.multiplier > 0);
      }
    }
    if (!bound) continue;
    marks_[index] = 0;
    for (Way side = 0; side < 2; ++side) {
      for (uint32_t i = vars[index].first[side]; i != kNone; i = constraints[i].next[side])
        stack_.push(constraints[i].var[side]);
    }
  }
}

// A block whose best place lies midway between two units takes the one that is nearer to where it is, so that left and
// right round alike. If that is a tie too, it takes the lower.
void PushSolver::break_ties() {
  bool any_tied = false;
  for (const Var& var : vars) any_tied |= abs(var.excess) == var.weight;
  if (!any_tied) return;
  find_tied(0);
  for (const uint32_t i : tied_) {
    if (marks_[i] != search_) continue;
    --vars[i].at;
    vars[i].excess += int64_t{2} * vars[i].weight;
  }
  find_tied(1);
  for (const uint32_t first : tied_) {
    if (marks_[first] != search_) continue;
    marks_[first] = 0;
    stack_.clear();
    stack_.push(first);
    int64_t middle = 0;
    for (uint32_t next = 0; next < stack_.size(); ++next) {
      const Var& var = vars[stack_[next]];
      middle += 2 * var.at + 1;
      for (Way side = 0; side < 2; ++side) {
        for (uint32_t i = var.first[side]; i != kNone; i = constraints[i].next[side]) {
          const uint32_t other = constraints[i].var[side];
          if (marks_[other] != search_ || slack(constraints[i]) != 0) continue;
          marks_[other] = 0;
          stack_.push(other);
        }
      }
    }
    // Until all are decided, the slack between two blocks must stay as it is.
    for (const uint32_t i : stack_) vars[i].excess = middle < 0 ? kEndlessForce : 0;
  }
  for (const uint32_t i : tied_) vars[i].at += vars[i].excess == kEndlessForce ? 1 : 0;
}

void PushSolver::solve() {
  if (try_goals() || try_pooling()) {
    for (Constraint& constraint : constraints) constraint.multiplier = 0;
    return;
  }
  start();
  for (uint32_t longest_search = kFirstSearchLength;; longest_search = min(2 * longest_search, bit(30))) {
    merger_.run(*this);
    if (discharge_all(longest_search)) break;
  }
  break_ties();
}

}  // namespace carom::world
