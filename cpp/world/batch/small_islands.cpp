#include <utility>

#include "world/batch/crowd.h"
#include "world/motion/solver/small_problem.h"
#include "world/motion/solver/union_find.h"

// Most islands of a crowd are two or three boxes. Those are solved here, with no nodes.
namespace carom::world {
namespace {

// As a gap between velocities, more than any two members' differ by.
constexpr int32_t kApart = 4 * kLongestMicroStep;

// Chains the facing pairs of each island.
void find_islands(World& world) {
  BatchScratch& scratch = world.batch;
  Prescan* const prescans = world.motion.prescans.data();
  for (const Facing& facing : scratch.facing)
    prescans[find_root(prescans, facing.entity[1])].parent = find_root(prescans, facing.entity[0]);
  scratch.islands.reserve(scratch.facing.size() + 1);
  uint32_t* root = scratch.islands.data();
  for (uint32_t i = 0; i < scratch.facing.size(); ++i) {
    Facing& facing = scratch.facing[i];
    uint32_t& first = prescans[*root = find_root(prescans, facing.entity[0])].island;
    root += first == kNone ? 1 : 0;
    facing.next = first;
    first = i;
  }
  scratch.islands.resize_for_overwrite(root - scratch.islands.data());
  for (uint32_t& island : scratch.islands) island = std::exchange(prescans[island].island, kNone);
}

class IslandSolver {
 public:
  IslandSolver(World& world, Axis axis)
      : world_(world),
        axis_(axis),
        bodies_(world.state.bodies.data()),
        movers_(world.activity.movers.data()),
        prescans_(world.motion.prescans.data()),
        facing_(world.batch.facing.data()),
        watched_(((world.activity.habits & kBounces) | (world.activity.heard & bit(kHitEvent))) != 0) {}

  void solve(uint32_t first) {
    const uint32_t second = facing_[first].next;
    if (second == kNone ? solve_two(facing_[first])
                        : facing_[second].next == kNone && solve_three(facing_[second], facing_[first]))
      return;
    if (solve_few(first)) return;
    for (uint32_t i = first; i != kNone; i = facing_[i].next) {
      const auto [behind, ahead] = facing_[i].entity;
      world_.motion.separations.push(
          {{enlist(world_, behind, axis_), enlist(world_, ahead, axis_)}, facing_[i].gap, kNone});
    }
  }

  // For a member that is in no island, but may come to a wall.
  void solve_one(uint32_t entity) {
    const int32_t velocity = bodies_[entity].velocity[axis_];
    const Way way = velocity > 0 ? 1 : 0;
    const int32_t room = room_of(entity, way);
    if (room == kFar) return;
    if (watched_ && is_eventful(entity, way, room)) {
      enlist(world_, entity, axis_);
    } else {
      world_.batch.outcomes.push_reserved({entity, sign_of_way(way) * room, 0});
    }
    prescans_[entity].island = 0;
  }

 private:
  [[nodiscard]] int32_t goal_of(const Body& body) const {
    return (body.remainder[axis_] + body.velocity[axis_]) / kSpeedPerLength;
  }
  [[nodiscard]] int32_t room_of(uint32_t entity, Way way) const {
    const Prescan& prescan = prescans_[entity];
    return prescan.room[way] <= prescan.wanted[way] ? prescan.room[way] : kFar;
  }
  [[nodiscard]] bool is_special(uint32_t entity) const {
    return (~movers_[entity].node | (bodies_[entity].flags & kUnpushableX << axis_)) != 0;
  }
  // Whether meeting something so far that way could make it bounce, or give it a `hit`.
  [[nodiscard]] bool is_eventful(uint32_t entity, Way way, int32_t distance) const {
    const bool is_new = distance > 0 || (movers_[entity].start_touching & bit(axis_ + 2 * way)) == 0;
    return (world_.profiles[entity].habits & kBounces) != 0 || (is_new && listens(world_, entity, bit(kHitEvent)));
  }
  [[nodiscard]] bool is_eventful(const Facing& facing) const {
    return watched_ && (is_eventful(facing.entity[0], 1, facing.gap) || is_eventful(facing.entity[1], 0, facing.gap));
  }

  [[nodiscard]] bool is_free(uint32_t entity) const {
    return !is_special(entity) && (prescans_[entity].room[0] & prescans_[entity].room[1]) == kFar;
  }

  void weigh(const uint32_t* entities, uint32_t count, double* weights) const {
    double heaviest = 0;
    for (uint32_t i = 0; i < count; ++i) heaviest = max(heaviest, weights[i] = finite_mass(bodies_[entities[i]]));
    const double scale = weight_scale(heaviest, count);
    for (uint32_t i = 0; i < count; ++i) weights[i] = weight_of(weights[i], scale);
  }

  bool solve_three(const Facing& rear, const Facing& front) {
    const uint32_t entities[3] = {rear.entity[0], rear.entity[1], front.entity[1]};
    const auto [a, b, c] = entities;
    if (b != front.entity[0] || !is_free(a) || !is_free(b) || !is_free(c) || is_eventful(rear) || is_eventful(front))
      return false;
    double weights[3] = {1, 1, 1};
    if (bodies_[a].mass != bodies_[b].mass || bodies_[b].mass != bodies_[c].mass) weigh(entities, 3, weights);
    int32_t gaps[2] = {rear.gap, front.gap};
    int32_t shifts[3] = {goal_of(bodies_[a]), goal_of(bodies_[b]), goal_of(bodies_[c])};
    int32_t velocities[3] = {bodies_[a].velocity[axis_], bodies_[b].velocity[axis_], bodies_[c].velocity[axis_]};
    solve_triple(weights, gaps, shifts);
    for (uint32_t i = 0; i < 2; ++i) gaps[i] = shifts[i] - shifts[i + 1] == gaps[i] ? 0 : kApart;
    solve_triple(weights, gaps, velocities);
    for (uint32_t i = 0; i < 3; ++i) {
      world_.batch.outcomes.push_reserved({entities[i], shifts[i], velocities[i]});
      prescans_[entities[i]].island = 0;
    }
    return true;
  }

  bool solve_two(const Facing& facing) {
    const auto [a, b] = facing.entity;
    if (!is_free(a) || !is_free(b) || is_eventful(facing)) return false;
    double weights[2] = {1, 1};
    if (bodies_[a].mass != bodies_[b].mass) weigh(facing.entity, 2, weights);
    int32_t shifts[2] = {goal_of(bodies_[a]), goal_of(bodies_[b])};
    int32_t velocities[2] = {bodies_[a].velocity[axis_], bodies_[b].velocity[axis_]};
    solve_pair(weights, facing.gap, shifts);
    solve_pair(weights, shifts[0] - shifts[1] == facing.gap ? 0 : kApart, velocities);
    world_.batch.outcomes.push_reserved({a, shifts[0], velocities[0]});
    world_.batch.outcomes.push_reserved({b, shifts[1], velocities[1]});
    prescans_[a].island = prescans_[b].island = 0;
    return true;
  }

  bool gather(uint32_t first) {
    SmallProblem& problem = problem_;
    uint32_t count = 0;
    problem.link_count = 0;
    for (uint32_t i = first; i != kNone; i = facing_[i].next) {
      if (problem.link_count == SmallProblem::kMost || count > SmallProblem::kMost - 2 || is_eventful(facing_[i]))
        return false;
      const uint32_t link = problem.link_count++;
      problem.gap[link] = facing_[i].gap;
      for (Way way = 0; way < 2; ++way) {
        uint32_t& place = prescans_[entities_[count] = facing_[i].entity[way]].island;
        problem.ends[way][link] = place = min(place, count);
        count += place == count ? 1 : 0;
      }
    }
    problem.var_count = count;
    weigh(entities_, count, problem.weight);
    bool plain = true;
    for (uint32_t var = 0; var < count; ++var) {
      const uint32_t entity = entities_[var];
      problem.goal[var] = goal_of(bodies_[entity]);
      plain &= !is_special(entity);
      for (Way way = 0; way < 2; ++way) {
        const int32_t room = problem.limit[way][var] = room_of(entity, way);
        plain &= !watched_ || room == kFar || !is_eventful(entity, way, room);
      }
    }
    return plain;
  }

  bool solve_few(uint32_t first) {
    SmallProblem& problem = problem_;
    if (!gather(first) || !problem.solve()) return false;
    Outcome* const outcomes = world_.batch.outcomes.end();
    for (uint32_t var = 0; var < problem.var_count; ++var) {
      outcomes[var] = {entities_[var], problem.at[var], 0};
      problem.goal[var] = bodies_[entities_[var]].velocity[axis_];
      for (Way way = 0; way < 2; ++way)
        problem.limit[way][var] = sign_of_way(way) * problem.at[var] == problem.limit[way][var] ? 0 : kFar;
    }
    uint32_t flush = 0;
    for (uint32_t i = 0; i < problem.link_count; ++i) {
      const uint32_t behind = problem.ends[0][flush] = problem.ends[0][i];
      const uint32_t ahead = problem.ends[1][flush] = problem.ends[1][i];
      flush += problem.at[behind] - problem.at[ahead] == std::exchange(problem.gap[i], 0) ? 1 : 0;
    }
    problem.link_count = flush;
    if (!problem.solve()) return false;
    for (uint32_t var = 0; var < problem.var_count; ++var) outcomes[var].leaving = problem.at[var];
    world_.batch.outcomes.resize_for_overwrite(world_.batch.outcomes.size() + problem.var_count);
    return true;
  }

  World& world_;
  const Axis axis_;
  const Body* const bodies_;
  const Mover* const movers_;
  Prescan* const prescans_;
  const Facing* const facing_;
  const bool watched_;
  uint32_t entities_[SmallProblem::kMost];
  SmallProblem problem_;
};

}  // namespace

void solve_crowd(World& world, Axis axis) {
  BatchScratch& scratch = world.batch;
  scratch.outcomes.clear();
  scratch.outcomes.reserve(scratch.crowd.size());
  find_islands(world);
  IslandSolver solver(world, axis);
  for (const uint32_t first : scratch.islands) solver.solve(first);
  for (const uint32_t entity : scratch.hindered) {
    if (world.motion.prescans[entity].island == kNone && world.activity.movers[entity].node == kNone)
      solver.solve_one(entity);
  }
}

}  // namespace carom::world
