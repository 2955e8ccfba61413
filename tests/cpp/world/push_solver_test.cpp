#include "world/motion/solver/push_solver.h"

#include <algorithm>
#include <vector>

#include "world/motion/solver/small_problem.h"
#include "world/scene.h"

namespace carom::world {
namespace {

// Var i lies behind var j, but for a few constraints that close loops.
void fill(PushSolver& solver, Random& random, int vars, int constraints, int span, int range = 4000) {
  // Pooling would answer the small problems, and has a test of its own.
  solver.tries_pooling = false;
  solver.vars.resize(vars);
  for (PushSolver::Var& var : solver.vars) {
    var.weight = random.pick({1, 2, 2, 6}) << 10;
    var.goal = random.between(-range, range);
    for (int32_t& limit : var.limit) limit = random.chance(0.05) ? random.between(0, range / 4) : kFar;
  }
  for (int i = 0; i < constraints; ++i) {
    uint32_t behind = random.between(0, vars - 2);
    uint32_t ahead = random.between(static_cast<int>(behind) + 1, min<int>(behind + span, vars - 1));
    if (random.chance(0.03)) std::swap(behind, ahead);
    solver.constraints.push({0, {behind, ahead}, {}, random.pick({0, 0, 1}) * random.between(0, range / 2)});
  }
  solver.link();
}

std::vector<int32_t> answer_of(const PushSolver& solver) {
  std::vector<int32_t> answer;
  for (const PushSolver::Var& var : solver.vars) answer.push_back(var.at);
  return answer;
}

void expect_feasible(const PushSolver& solver) {
  for (const PushSolver::Constraint& each : solver.constraints) {
    ASSERT_LE(solver.vars[each.var[0]].at - solver.vars[each.var[1]].at, each.gap);
  }
  for (const PushSolver::Var& var : solver.vars) ASSERT_EQ(var.at, clamp(var.at, -var.limit[0], var.limit[1]));
}

// Hildreth's method: slow, but it shares nothing with the solver.
std::vector<double> least_squares(const PushSolver& solver) {
  std::vector<double> free;
  for (const PushSolver::Var& var : solver.vars) free.push_back(var.goal);
  const auto at = [&](uint32_t i) { return clamp<double>(free[i], -solver.vars[i].limit[0], solver.vars[i].limit[1]); };
  std::vector<double> forces(solver.constraints.size());
  for (int round = 0; round < 3000; ++round) {
    for (uint32_t i = 0; i < solver.constraints.size(); ++i) {
      const auto [behind, ahead] = solver.constraints[i].var;
      const double give = 1.0 / solver.vars[behind].weight + 1.0 / solver.vars[ahead].weight;
      const double change = max((at(behind) - at(ahead) - solver.constraints[i].gap) / give, -forces[i]);
      forces[i] += change;
      free[behind] -= change / solver.vars[behind].weight;
      free[ahead] += change / solver.vars[ahead].weight;
    }
  }
  for (uint32_t i = 0; i < free.size(); ++i) free[i] = at(i);
  return free;
}

TEST(push_solver, finds_the_least_squares_answer_through_forks_joins_and_loops) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    PushSolver solver;
    const int vars = random.between(2, 14);
    fill(solver, random, vars, random.between(1, 2 * vars), 4);
    const std::vector<double> expected = least_squares(solver);
    solver.solve();
    ASSERT_NO_FATAL_FAILURE(expect_feasible(solver)) << seed;
    for (int i = 0; i < vars; ++i) ASSERT_NEAR(solver.vars[i].at, expected[i], 0.6) << "seed " << seed << ", var " << i;
  }
}

TEST(push_solver, gives_one_answer_whatever_its_hints_and_the_order_of_its_constraints) {
  for (uint32_t seed = 0; seed < 20 * scene_count(); ++seed) {
    Random random(seed);
    PushSolver solver;
    const int vars = random.pick({3, 6, 20, 100});
    // A small range makes many ties.
    fill(solver, random, vars, random.between(1, 2 * vars), 6, random.pick({3, 8, 4000}));
    solver.solve();
    ASSERT_NO_FATAL_FAILURE(expect_feasible(solver)) << seed;
    const std::vector<int32_t> expected = answer_of(solver);
    std::reverse(solver.constraints.begin(), solver.constraints.end());
    for (PushSolver::Constraint& each : solver.constraints)
      each.multiplier = int64_t{random.between(0, 3)} << random.between(0, 40);
    solver.link();
    solver.solve();
    ASSERT_EQ(answer_of(solver), expected) << seed;
  }
}

TEST(push_solver, solves_a_free_pair_as_it_does_any_problem) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    PushSolver solver;
    fill(solver, random, 2, 0, 1, 6);
    for (PushSolver::Var& var : solver.vars) var.limit[0] = var.limit[1] = kFar;
    solver.constraints.push({0, {0, 1}, {}, random.between(0, 4)});
    solver.link();
    solver.solve();
    const double weights[2] = {1.0 * solver.vars[0].weight, 1.0 * solver.vars[1].weight};
    std::vector<int32_t> moves{solver.vars[0].goal, solver.vars[1].goal};
    solve_pair(weights, solver.constraints[0].gap, moves.data());
    ASSERT_EQ(moves, answer_of(solver));
  }
}

TEST(push_solver, solves_three_in_a_row_as_it_does_any_problem) {
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    PushSolver solver;
    fill(solver, random, 3, 0, 1, 6);
    for (PushSolver::Var& var : solver.vars) var.limit[0] = var.limit[1] = kFar;
    const int32_t gaps[2] = {random.between(0, 3), random.between(0, 3)};
    for (uint32_t var = 0; var < 2; ++var) solver.constraints.push({0, {var, var + 1}, {}, gaps[var]});
    solver.link();
    solver.solve();
    std::vector<double> weights;
    std::vector<int32_t> moves;
    for (const PushSolver::Var& var : solver.vars) {
      weights.push_back(var.weight);
      moves.push_back(var.goal);
    }
    solve_triple(weights.data(), gaps, moves.data());
    ASSERT_EQ(moves, answer_of(solver));
  }
}

TEST(push_solver, agrees_with_every_answer_that_the_small_solver_vouches_for) {
  Random random(1);
  uint32_t vouched = 0;
  for (uint32_t i = 0; i < 300 * scene_count(); ++i) {
    PushSolver solver;
    const int vars = random.between(2, 9);
    fill(solver, random, vars, random.between(1, vars + 2), 3, random.pick({4, 12, 4000}));
    SmallProblem small;
    small.var_count = vars;
    small.link_count = 0;
    for (int var = 0; var < vars; ++var) {
      small.weight[var] = solver.vars[var].weight;
      small.goal[var] = solver.vars[var].goal;
      for (Way way = 0; way < 2; ++way) small.limit[way][var] = solver.vars[var].limit[way];
    }
    for (const PushSolver::Constraint& each : solver.constraints) {
      for (Way way = 0; way < 2; ++way) small.ends[way][small.link_count] = each.var[way];
      small.gap[small.link_count++] = each.gap;
    }
    if (!small.solve()) continue;
    ++vouched;
    solver.solve();
    ASSERT_EQ(std::vector(small.at, small.at + vars), answer_of(solver)) << i;
  }
  EXPECT_GT(vouched, 250 * scene_count());
}

TEST(push_solver, keeps_every_gap_in_a_large_tangle) {
  Random random(1);
  PushSolver solver;
  fill(solver, random, 2000, 12000, 200);
  solver.solve();
  expect_feasible(solver);
}

}  // namespace
}  // namespace carom::world
