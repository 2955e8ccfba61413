#include "core/sort.h"
#include "world/motion/pass.h"

// What cannot be pushed is not solved for: it sets limits for the rest of its island. Where those limits cross,
// infinite masses stop each other, and what is between them is crushed.
namespace carom::world {
namespace {

// After so many rounds of stopping each other, all the infinite masses of an island stay where they are.
constexpr uint32_t kClashRounds = 32;

class FirmMasses {
 public:
  FirmMasses(World& world, Axis axis, bool for_positions)
      : world_(world), solver_(world.motion.solver), axis_(axis), for_positions_(for_positions) {}

  bool limit(uint32_t flags, bool sorted) {
    const bool infinite = (flags & kInfinite) != 0;
    for (uint32_t round = 1;; ++round) {
      bound_by_walls();
      if (infinite) bound_by_infinite_masses(false);
      solver_.close_bounds();
      if (!infinite || !find_clashes()) break;
      if (!sorted) return false;
      settle_clashes(round >= kClashRounds);
    }
    for (PushSolver::Var& var : solver_.vars) var.limit[0] = var.limit[1] = kFar;
    solver_.adopt_bounds();
    if (infinite && (flags & kUnstoppable) != 0) yield_to_unstoppables();
    if ((flags & kUnpushableX << axis_) != 0) hold_unpushables();
    for (PushSolver::Var& var : solver_.vars) {
      if (var.weight != 0) continue;
      var.limit[0] = -var.goal;
      var.limit[1] = var.goal;
    }
    return true;
  }

 private:
  Node& node_of(uint32_t var) { return world_.motion.nodes[solver_.vars[var].node]; }
  Body& body_of(uint32_t var) { return world_.state.bodies[node_of(var).entity]; }
  int32_t goal_of(uint32_t source) { return source == kNone ? 0 : solver_.vars[source].goal; }
  bool is_halted(uint32_t source) { return source == kNone || has(node_of(source), kStopped); }

  void bound_by_walls() {
    solver_.clear_bounds();
    for (PushSolver::Var& var : solver_.vars) {
      for (Way way = 0; way < 2; ++way) var.bound[way] = var.limit[way];
    }
  }

  void bound_by_infinite_masses(bool unstoppable) {
    for (const PushSolver::Constraint& constraint : solver_.constraints) {
      for (Way way = 0; way < 2; ++way) {
        const PushSolver::Var& ahead = solver_.vars[constraint.var[way]];
        PushSolver::Var& behind = solver_.vars[constraint.var[1 - way]];
        const int32_t bound = constraint.gap + sign_of_way(way) * ahead.goal;
        if (ahead.weight != 0 || is_unstoppable(body_of(constraint.var[way])) != unstoppable ||
            bound >= behind.bound[way])
          continue;
        behind.bound[way] = bound;
        behind.source[way] = constraint.var[way];
      }
    }
  }

  bool find_clashes() {
    Array<Clash>& clashes = world_.motion.clashes;
    clashes.clear();
    const auto add = [&](uint32_t var, uint32_t behind, uint32_t ahead, int32_t excess) {
      if (excess <= 0) return;
      clashes.push(
          {1 - excess / (static_cast<double>(goal_of(behind)) - goal_of(ahead)), {behind, ahead}, var, excess});
    };
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      const PushSolver::Var& var = solver_.vars[i];
      if (var.weight == 0) {
        add(i, i, var.source[1], var.goal - var.bound[1]);
        add(i, var.source[0], i, -var.goal - var.bound[0]);
      } else if (for_positions_) {
        // For velocities this would be a box that was wedged exactly, which is no crush.
        add(i, var.source[0], var.source[1], -var.bound[0] - var.bound[1]);
      }
    }
    return !clashes.empty();
  }

  // Stops both where they meet.
  void stop(const Clash& clash) {
    const int32_t goals[2] = {goal_of(clash.source[0]), goal_of(clash.source[1])};
    const int32_t slack = goals[0] - goals[1] - clash.excess;
    int32_t behind = nearest(goals[0] * clash.time);
    if (is_halted(clash.source[0]) != is_halted(clash.source[1])) {
      behind = is_halted(clash.source[0]) ? goals[0] : goals[1] + slack;
    }
    const auto on_way = [](int32_t shift, int32_t goal) { return clamp(shift, min(goal, 0), max(goal, 0)); };
    const int32_t ahead = on_way(on_way(behind, goals[0]) - slack, goals[1]);
    const int32_t stops[2] = {on_way(ahead + slack, goals[0]), ahead};
    for (Way way = 0; way < 2; ++way) {
      if (clash.source[way] == kNone) continue;
      solver_.vars[clash.source[way]].goal = for_positions_ ? stops[way] : 0;
      node_of(clash.source[way]).flags |= kStopped;
    }
  }

  // Takes the earliest clash of each infinite mass.
  void settle_clashes(bool last_round) {
    Array<Clash>& clashes = world_.motion.clashes;
    Array<uint32_t>& firsts = world_.motion.first_clashes;
    sort(clashes.begin(), clashes.end(), [](const Clash& a, const Clash& b) {
      return a.time != b.time ? a.time < b.time : a.var != b.var ? a.var < b.var : a.source[0] < b.source[0];
    });
    firsts.assign(solver_.vars.size(), kNone);
    for (uint32_t i = 0; i < clashes.size(); ++i) {
      Clash& clash = clashes[i];
      uint32_t first = i;
      for (const uint32_t source : clash.source) {
        if (source == kNone) continue;
        first = min(first, firsts[source]);
        firsts[source] = min(firsts[source], i);
      }
      if (first == i) {
        stop(clash);
        clash.excess = 0;
      }
      const Clash& taken = clashes[first];
      const bool squeezed =
          taken.excess == 0 && taken.source[0] == clash.source[0] && taken.source[1] == clash.source[1];
      if (squeezed && solver_.vars[clash.var].weight != 0) crush(body_of(clash.var), false, axis_);
    }
    for (uint32_t i = 0; last_round && i < solver_.vars.size(); ++i) {
      if (solver_.vars[i].weight != 0 || is_unstoppable(body_of(i))) continue;
      solver_.vars[i].goal = 0;
      node_of(i).flags |= kStopped;
    }
  }

  void yield_to_unstoppables() {
    solver_.clear_bounds();
    bound_by_infinite_masses(true);
    solver_.close_bounds();
    for (uint32_t i = 0; i < solver_.vars.size() && for_positions_; ++i) {
      const PushSolver::Var& var = solver_.vars[i];
      if (var.weight == 0 || min(var.bound[0], var.limit[0]) + min(var.bound[1], var.limit[1]) >= 0) continue;
      crush(body_of(i), false, axis_);
      body_of(i).flags |= kOverrun;
    }
    solver_.adopt_bounds();
  }

  // An unpushable entity may be halted, but not moved back or hurried on.
  void hold_unpushables() {
    solver_.clear_bounds();
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      PushSolver::Var& var = solver_.vars[i];
      if (!is_unpushable(body_of(i), axis_)) continue;
      var.bound[0] = max(-var.goal, 0);
      var.bound[1] = max(var.goal, 0);
    }
    solver_.close_bounds();
    solver_.adopt_bounds();
  }

  World& world_;
  PushSolver& solver_;
  const Axis axis_;
  const bool for_positions_;
};

}  // namespace

bool limit_by_firm_masses(World& world, Axis axis, uint32_t flags, bool for_positions, bool sorted) {
  return FirmMasses(world, axis, for_positions).limit(flags, sorted);
}

}  // namespace carom::world
