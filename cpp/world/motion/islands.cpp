#include "core/sort.h"
#include "world/stages.h"

// The second half of a pass. Nodes joined by gaps form a cluster, which is solved by itself: first for positions, then
// for the velocities of what ends up flush.
namespace carom::world {
namespace {

// After so many rounds of stopping each other, all the infinite masses of a cluster stay where they are.
constexpr uint32_t kClashRounds = 32;

class Cluster {
 public:
  Cluster(World& world, Axis axis)
      : world_(world), nodes_(world.scratch.nodes), solver_(world.scratch.solver), axis_(axis) {}

  void solve(uint32_t first_gap) {
    gather(first_gap);
    solve_stage(true);
    for (PushSolver::Var& var : solver_.vars) {
      Node& node = nodes_[var.node];
      // Only this far was the way searched. The limits of two linked nodes differ by no more than their gap.
      node.shift = clamp(var.at, -max(node.scanned[0], 0), max(node.scanned[1], 0));
      var.goal = has(node, kStopped) ? 0 : node.velocity;
    }
    uint32_t flush = 0;
    for (PushSolver::Link link : solver_.links) {
      if (node_of(link.var[0]).shift - node_of(link.var[1]).shift != link.gap) continue;
      link.gap = 0;
      solver_.links[flush++] = link;
    }
    solver_.links.resize_for_overwrite(flush);
    solve_stage(false);
    int32_t fastest[2] = {0, 0};
    for (const PushSolver::Var& var : solver_.vars) {
      fastest[0] = min(fastest[0], nodes_[var.node].velocity);
      fastest[1] = max(fastest[1], nodes_[var.node].velocity);
    }
    for (const PushSolver::Var& var : solver_.vars) {
      nodes_[var.node].leaving = var.at;
      nodes_[var.node].wanted[0] = fastest[0];
      nodes_[var.node].wanted[1] = fastest[1];
    }
  }

 private:
  Node& node_of(uint32_t var) { return nodes_[solver_.vars[var].node]; }
  Body& body_of(uint32_t var) { return world_.state.bodies[node_of(var).entity]; }

  void gather(uint32_t first_gap) {
    solver_.vars.clear();
    solver_.links.clear();
    flags_ = 0;
    for (uint32_t i = first_gap; i != kNone; i = world_.scratch.gaps[i].next) {
      const Gap& gap = world_.scratch.gaps[i];
      solver_.links.resize_for_overwrite(solver_.links.size() + 1);
      solver_.links.back().gap = gap.size;
      for (Way way = 0; way < 2; ++way) {
        Node& node = nodes_[gap.node[way]];
        if (!has(node, kGathered)) {
          node.flags |= kGathered;
          node.parent = solver_.vars.size();
          const Body& body = world_.state.bodies[node.entity];
          flags_ |= body.flags;
          solver_.vars.resize_for_overwrite(node.parent + 1);
          PushSolver::Var& var = solver_.vars.back();
          var.mass = has(body, kInfinite) ? 0 : finite_mass(body);
          var.goal = node.goal;
          var.node = gap.node[way];
        }
        solver_.links.back().var[way] = node.parent;
      }
    }
  }

  // How far the walls let a var go; for velocities, 0 where it is against one.
  int32_t room_of(uint32_t var, Way way) {
    const Node& node = node_of(var);
    if (positions_) return node.room[way];
    return sign_of_way(way) * node.shift == node.room[way] ? 0 : kFar;
  }

  void bound_by_walls() {
    solver_.clear_bounds();
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      for (Way way = 0; way < 2; ++way) solver_.vars[i].bound[way] = room_of(i, way);
    }
  }

  void bound_by_infinite_masses(bool unstoppable) {
    for (const PushSolver::Link& link : solver_.links) {
      for (Way way = 0; way < 2; ++way) {
        const PushSolver::Var& ahead = solver_.vars[link.var[way]];
        PushSolver::Var& behind = solver_.vars[link.var[1 - way]];
        const int32_t bound = link.gap + sign_of_way(way) * ahead.goal;
        if (ahead.mass > 0 || is_unstoppable(body_of(link.var[way])) != unstoppable || bound >= behind.bound[way])
          continue;
        behind.bound[way] = bound;
        behind.source[way] = link.var[way];
      }
    }
  }

  void find_clashes() {
    Array<Clash>& clashes = world_.scratch.clashes;
    clashes.clear();
    const auto add = [&](uint32_t var, uint32_t behind, uint32_t ahead, int32_t excess) {
      if (excess <= 0) return;
      clashes.push(
          {1 - excess / (static_cast<double>(goal_of(behind)) - goal_of(ahead)), {behind, ahead}, var, excess});
    };
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      const PushSolver::Var& var = solver_.vars[i];
      if (var.mass == 0) {
        add(i, i, var.source[1], var.goal - var.bound[1]);
        add(i, var.source[0], i, -var.goal - var.bound[0]);
      } else if (positions_) {
        // For velocities this would be a box that was wedged exactly, which is no crush.
        add(i, var.source[0], var.source[1], -var.bound[0] - var.bound[1]);
      }
    }
  }

  int32_t goal_of(uint32_t source) { return source == kNone ? 0 : solver_.vars[source].goal; }
  bool is_halted(uint32_t source) { return source == kNone || has(node_of(source), kStopped); }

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
      solver_.vars[clash.source[way]].goal = positions_ ? stops[way] : 0;
      node_of(clash.source[way]).flags |= kStopped;
    }
  }

  // Takes the earliest clash of each infinite mass. Returns whether there was any.
  bool settle_clashes(bool last_round) {
    Array<Clash>& clashes = world_.scratch.clashes;
    find_clashes();
    sort(clashes.begin(), clashes.end(), [](const Clash& a, const Clash& b) {
      return a.time != b.time ? a.time < b.time : a.var != b.var ? a.var < b.var : a.source[0] < b.source[0];
    });
    // Until the solver runs, a var's `block` is free to hold the first clash that it has a part in.
    for (PushSolver::Var& var : solver_.vars) var.block = kNone;
    for (uint32_t i = 0; i < clashes.size(); ++i) {
      Clash& clash = clashes[i];
      uint32_t first = i;
      for (const uint32_t source : clash.source) {
        if (source == kNone) continue;
        first = min(first, solver_.vars[source].block);
        solver_.vars[source].block = min(solver_.vars[source].block, i);
      }
      if (first == i) {
        stop(clash);
        clash.excess = 0;
      }
      const Clash& taken = clashes[first];
      const bool squeezed =
          taken.excess == 0 && taken.source[0] == clash.source[0] && taken.source[1] == clash.source[1];
      if (squeezed && solver_.vars[clash.var].mass > 0) crush(body_of(clash.var), false, axis_);
    }
    if (!last_round || clashes.empty()) return !clashes.empty();
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      if (solver_.vars[i].mass > 0 || is_unstoppable(body_of(i))) continue;
      solver_.vars[i].goal = 0;
      node_of(i).flags |= kStopped;
    }
    return true;
  }

  void yield_to_unstoppables() {
    solver_.clear_bounds();
    bound_by_infinite_masses(true);
    solver_.close_bounds();
    for (uint32_t i = 0; i < solver_.vars.size() && positions_; ++i) {
      const PushSolver::Var& var = solver_.vars[i];
      if (var.mass == 0 || min(var.bound[0], var.limit[0]) + min(var.bound[1], var.limit[1]) >= 0) continue;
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

  void solve_stage(bool positions) {
    positions_ = positions;
    solver_.prepare();
    const bool infinite = (flags_ & kInfinite) != 0;
    for (uint32_t round = 1;; ++round) {
      bound_by_walls();
      if (infinite) bound_by_infinite_masses(false);
      solver_.close_bounds();
      if (!infinite || !settle_clashes(round >= kClashRounds)) break;
    }
    solver_.adopt_bounds();
    if (infinite && (flags_ & kUnstoppable) != 0) yield_to_unstoppables();
    if ((flags_ & kUnpushableX << axis_) != 0) hold_unpushables();
    for (PushSolver::Var& var : solver_.vars) {
      if (var.mass > 0) continue;
      var.limit[0] = -var.goal;
      var.limit[1] = var.goal;
    }
    solver_.solve();
  }

  World& world_;
  Array<Node>& nodes_;
  PushSolver& solver_;
  const Axis axis_;
  uint32_t flags_ = 0;  // Of all its entities.
  bool positions_ = true;
};

inline uint32_t cluster_of(Node* nodes, uint32_t node) {
  while (nodes[node].parent != node) node = nodes[node].parent = nodes[nodes[node].parent].parent;
  return node;
}

}  // namespace

void solve_clusters(World& world, Axis axis) {
  Array<Gap>& gaps = world.scratch.gaps;
  Node* const nodes = world.scratch.nodes.data();
  for (const Gap& gap : gaps) {
    const uint32_t a = cluster_of(nodes, gap.node[0]);
    const uint32_t b = cluster_of(nodes, gap.node[1]);
    nodes[max(a, b)].parent = min(a, b);
    nodes[gap.node[0]].flags |= kLinked;
    nodes[gap.node[1]].flags |= kLinked;
  }
  Array<uint32_t>& roots = world.scratch.rescans;
  roots.clear();
  for (uint32_t i = gaps.size(); i-- > 0;) {
    const uint32_t root = cluster_of(nodes, gaps[i].node[0]);
    if (nodes[root].first_gap == kNone) roots.push(root);
    gaps[i].next = nodes[root].first_gap;
    nodes[root].first_gap = i;
  }
  Cluster cluster(world, axis);
  for (const uint32_t root : roots) cluster.solve(nodes[root].first_gap);
}

}  // namespace carom::world
