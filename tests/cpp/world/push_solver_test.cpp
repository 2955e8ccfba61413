#include "world/motion/push_solver.h"

#include "world/scene.h"

namespace carom::world {
namespace {

// Var i lies behind var j, but for a few links that close loops.
void fill(PushSolver& solver, Random& random, int vars, int links, int span) {
  solver.vars.resize(vars);
  for (PushSolver::Var& var : solver.vars) {
    var.mass = random.pick({0.5, 1.0, 1.0, 3.0});
    var.goal = random.between(-4000, 4000);
  }
  for (int i = 0; i < links; ++i) {
    uint32_t behind = random.between(0, vars - 2);
    uint32_t ahead = random.between(static_cast<int>(behind) + 1, min<int>(behind + span, vars - 1));
    if (random.chance(0.03)) std::swap(behind, ahead);
    solver.links.push({{behind, ahead}, random.pick({0, 0, 1}) * random.between(0, 2000), {}, {}, 0});
  }
  solver.prepare();
  solver.clear_bounds();
  for (PushSolver::Var& var : solver.vars) {
    if (random.chance(0.1)) var.bound[random.between(0, 1)] = random.between(0, 1000);
  }
  solver.close_bounds();
  solver.adopt_bounds();
}

void expect_feasible(const PushSolver& solver) {
  for (const PushSolver::Link& link : solver.links) {
    ASSERT_LE(solver.vars[link.var[0]].at - solver.vars[link.var[1]].at, link.gap);
  }
  for (const PushSolver::Var& var : solver.vars) ASSERT_EQ(var.at, clamp(var.at, -var.limit[0], var.limit[1]));
}

// Hildreth's method: slow, but it shares nothing with the solver.
std::vector<double> least_squares(const PushSolver& solver) {
  std::vector<double> free;
  for (const PushSolver::Var& var : solver.vars) free.push_back(var.goal);
  const auto at = [&](uint32_t i) { return clamp<double>(free[i], -solver.vars[i].limit[0], solver.vars[i].limit[1]); };
  std::vector<double> forces(solver.links.size());
  for (int round = 0; round < 1500; ++round) {
    for (uint32_t i = 0; i < solver.links.size(); ++i) {
      const auto [behind, ahead] = solver.links[i].var;
      const double give = 1 / solver.vars[behind].mass + 1 / solver.vars[ahead].mass;
      const double change = max((at(behind) - at(ahead) - solver.links[i].gap) / give, -forces[i]);
      forces[i] += change;
      free[behind] -= change / solver.vars[behind].mass;
      free[ahead] += change / solver.vars[ahead].mass;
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
    for (int i = 0; i < vars; ++i) ASSERT_NEAR(solver.vars[i].at, expected[i], 3) << "seed " << seed << ", var " << i;
  }
}

TEST(push_solver, keeps_every_gap_when_a_jam_uses_up_its_work) {
  for (uint32_t seed = 0; seed < 3; ++seed) {
    Random random(seed);
    PushSolver solver;
    fill(solver, random, 5000, 30000, 200);
    solver.solve();
    ASSERT_NO_FATAL_FAILURE(expect_feasible(solver)) << seed;
  }
}

}  // namespace
}  // namespace carom::world
