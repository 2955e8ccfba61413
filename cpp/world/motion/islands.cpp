#include "core/sort.h"
#include "world/motion/pass.h"
#include "world/motion/solver/union_find.h"

// The second half of a pass. Nodes joined by separations form an island, which is solved by itself: first for
// positions, then for the velocities of what ends up flush.
namespace carom::world {
namespace {

// An island with so many nodes is a jam, and starts from the forces of the last step.
constexpr uint32_t kSmallestJam = 12;

class Island {
 public:
  Island(World& world, Axis axis) : world_(world), scratch_(world.motion), solver_(world.motion.solver), axis_(axis) {}

  void solve(uint32_t first) {
    gather(scratch_.separations.data(), first);
    if (solve_both_stages(false)) return;
    sort_separations(first);
    gather(scratch_.sorted_island.data(), 0);
    solve_both_stages(true);
  }

 private:
  Node& node_of(uint32_t var) { return scratch_.nodes[solver_.vars[var].node]; }
  const Body& body_of(const Node& node) { return world_.state.bodies[node.entity]; }

  // By their entities, which gives the vars an order that follows from the state.
  void sort_separations(uint32_t first) {
    Array<Separation>& sorted = scratch_.sorted_island;
    for (const PushSolver::Var& var : solver_.vars) scratch_.nodes[var.node].var = kNone;
    sorted.clear();
    for (uint32_t i = first; i != kNone; i = scratch_.separations[i].next) sorted.push(scratch_.separations[i]);
    const Node* const nodes = scratch_.nodes.data();
    sort(sorted.begin(), sorted.end(), [nodes](const Separation& a, const Separation& b) {
      const Way way = a.node[0] != b.node[0] ? 0 : 1;
      return a.node[way] != b.node[way] ? nodes[a.node[way]].entity < nodes[b.node[way]].entity : a.gap < b.gap;
    });
    for (uint32_t i = 0; i < sorted.size(); ++i) sorted[i].next = i + 1 < sorted.size() ? i + 1 : kNone;
  }

  void gather(const Separation* separations, uint32_t first) {
    solver_.vars.clear();
    solver_.constraints.clear();
    flags_ = 0;
    double heaviest = 0;
    for (uint32_t i = first; i != kNone; i = separations[i].next) {
      for (const uint32_t index : separations[i].node) {
        Node& node = scratch_.nodes[index];
        if (node.var != kNone) continue;
        node.var = solver_.vars.size();
        solver_.vars.resize_for_overwrite(node.var + 1);
        solver_.vars.back().node = index;
        const Body& body = body_of(node);
        flags_ |= body.flags;
        heaviest = max(heaviest, has(body, kInfinite) ? 0 : finite_mass(body));
      }
      const auto [behind, ahead] = separations[i].node;
      solver_.constraints.push({0, {scratch_.nodes[behind].var, scratch_.nodes[ahead].var}, {}, separations[i].gap});
    }
    const double scale = heaviest > 0 ? weight_scale(heaviest, solver_.vars.size()) : 0;
    for (PushSolver::Var& var : solver_.vars) {
      const Node& node = scratch_.nodes[var.node];
      var.weight = has(body_of(node), kInfinite) ? 0 : weight_of(finite_mass(body_of(node)), scale);
      var.goal = node.goal;
      var.limit[0] = node.room[0];
      var.limit[1] = node.room[1];
    }
  }

  uint32_t key_of(uint32_t var) { return body_of(node_of(var)).first_hitbox; }

  void recall_forces() {
    Array<WarmStart>& starts = scratch_.warm_starts[axis_];
    if (starts.size() < world_.state.hitboxes.size()) starts.resize(world_.state.hitboxes.size());
    for (PushSolver::Constraint& constraint : solver_.constraints) {
      const WarmStart& start = starts[key_of(constraint.var[0])];
      const uint32_t ahead = key_of(constraint.var[1]);
      float force = 0;
      for (uint32_t i = 0; i < WarmStart::kKept; ++i) force += start.ahead[i] == ahead ? start.force[i] : 0;
      constraint.multiplier = static_cast<int64_t>(min(double{force} * solver_.vars[constraint.var[0]].weight, 0x1p52));
    }
  }

  void remember_forces() {
    for (uint32_t i = 0; i < solver_.vars.size(); ++i) {
      WarmStart& start = scratch_.warm_starts[axis_][key_of(i)] = {};
      uint32_t kept = 0;
      for (uint32_t at = solver_.vars[i].first[1]; at != kNone && kept < WarmStart::kKept;
           at = solver_.constraints[at].next[1]) {
        const PushSolver::Constraint& constraint = solver_.constraints[at];
        start.ahead[kept] = key_of(constraint.var[1]);
        start.force[kept] = static_cast<float>(constraint.multiplier) / static_cast<float>(solver_.vars[i].weight);
        kept += constraint.multiplier > 0 ? 1 : 0;
      }
    }
  }

  bool solve_stage(bool for_positions, bool sorted) {
    solver_.link();
    if ((flags_ & (kInfinite | kUnpushableX << axis_)) != 0 &&
        !limit_by_firm_masses(world_, axis_, flags_, for_positions, sorted))
      return false;
    solver_.solve();
    return true;
  }

  bool solve_both_stages(bool sorted) {
    const bool is_jam = solver_.vars.size() >= kSmallestJam && world_.activity.now == kInstants;
    if (is_jam) recall_forces();
    if (!solve_stage(true, sorted)) return false;
    if (is_jam) remember_forces();
    int32_t fastest[2] = {0, 0};
    for (PushSolver::Var& var : solver_.vars) {
      Node& node = scratch_.nodes[var.node];
      // Only this far was the way searched. The reaches of two nodes differ by no more than their gap.
      var.at = node.shift = clamp(var.at, -max(node.reach[0], 0), max(node.reach[1], 0));
      var.goal = has(node, kStopped) ? 0 : node.velocity;
      for (Way way = 0; way < 2; ++way) var.limit[way] = is_at_wall(node, way) ? 0 : kFar;
      fastest[0] = min(fastest[0], node.velocity);
      fastest[1] = max(fastest[1], node.velocity);
    }
    uint32_t flush = 0;
    for (PushSolver::Constraint constraint : solver_.constraints) {
      const bool is_flush = solver_.slack(constraint) == 0;
      constraint.gap = 0;
      // The forces between velocities are much like those between moves.
      constraint.multiplier = min<int64_t>(constraint.multiplier, int64_t{1} << 52) * kSpeedPerLength;
      solver_.constraints[flush] = constraint;
      flush += is_flush ? 1 : 0;
    }
    solver_.constraints.resize_for_overwrite(flush);
    if (!solve_stage(false, sorted)) return false;
    for (const PushSolver::Var& var : solver_.vars) {
      Node& node = scratch_.nodes[var.node];
      node.leaving = var.at;
      node.fastest[0] = fastest[0];
      node.fastest[1] = fastest[1];
    }
    return true;
  }

  World& world_;
  MotionScratch& scratch_;
  PushSolver& solver_;
  const Axis axis_;
  uint32_t flags_ = 0;  // Of all its bodies.
};

}  // namespace

void solve_islands(World& world, Axis axis) {
  Array<Separation>& separations = world.motion.separations;
  Node* const nodes = world.motion.nodes.data();
  for (const Separation& separation : separations) {
    const uint32_t a = find_root(nodes, separation.node[0]);
    const uint32_t b = find_root(nodes, separation.node[1]);
    nodes[max(a, b)].parent = min(a, b);
    for (const uint32_t node : separation.node) nodes[node].flags |= kConstrained;
  }
  Array<uint32_t>& roots = world.motion.islands;
  roots.clear();
  for (uint32_t i = separations.size(); i-- > 0;) {
    const uint32_t root = find_root(nodes, separations[i].node[0]);
    if (nodes[root].first_separation == kNone) roots.push(root);
    separations[i].next = nodes[root].first_separation;
    nodes[root].first_separation = i;
  }
  Island island(world, axis);
  for (const uint32_t root : roots) island.solve(nodes[root].first_separation);
}

}  // namespace carom::world
