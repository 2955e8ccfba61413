#include "world/balls/parts.h"

// Finds what the awake balls may meet in this step, and wakes what they reach.
namespace carom::world::balls {
namespace {

// So many are quicker to try one by one.
constexpr uint32_t kFewObstacles = 8;

void list_obstacles(World& world, uint32_t entity) {
  BallStep& step = world.balls;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if ((blockers_of(world, hitbox) & step.groups) == 0) continue;
    const Body& body = world.state.bodies[entity];
    const Rect bounds = grown(swept(world, hitbox, {}, free_way(body)), has(body, kInfinite) ? 0 : kBoxLeeway);
    const double reach = 0.5 * max(bounds.size(kX), bounds.size(kY)) + 1;
    const Point centre = rounded(centre_of(bounds));
    const bool in_grid = reach <= kLargestReach && step.giants.size() >= kFewObstacles;
    (in_grid ? step.obstacles : step.giants).push({bounds, hitbox});
    if (in_grid) step.obstacle_reaches.push({centre.x, centre.y, static_cast<float>(reach)});
  }
}

// With few things at rest, it is quicker for each to find the balls near it than for each ball to ask the broad phase.
void list_the_rest(World& world) {
  BallStep& step = world.balls;
  const Array<uint32_t>& solids = world.activity.solids;
  const Array<Body>& bodies = world.state.bodies;
  step.obstacles.clear();
  step.obstacle_reaches.clear();
  step.giants.clear();
  step.any_wall_moves = false;
  step.any_carrier = world.tiles.has_surfaces;
  step.lists_all = bodies.size() <= 5 * (step.ball_count + solids.size());
  step.any_sleeper = !step.lists_all;
  for (uint32_t i = 0; i < (step.lists_all ? bodies.size() : solids.size()); ++i) {
    const uint32_t entity = step.lists_all ? i : solids[i];
    const Body& body = bodies[entity];
    if ((body.flags & (kBall | kAsleep)) == kBall || !has(body, kPhysical)) continue;
    list_obstacles(world, entity);
    step.any_sleeper |= (body.flags & (kAsleep | kInfinite)) == kAsleep;
    step.any_wall_moves |= has(body, kInfinite) && is_moving(body);
    step.any_carrier |= carries(body) && is_moving(body);
  }
  step.ball_grid.build(step.reaches);
  step.obstacle_grid.build(step.obstacle_reaches);

  const bool all_near = !step.lists_all || step.obstacles.size() > step.ball_count;
  mark_balls_near_tiles(world, all_near);
  if (all_near) return;
  step.found.clear();
  for (const Array<Obstacle>* const list : {&step.giants, &step.obstacles}) {
    for (const Obstacle& obstacle : *list) step.ball_grid.search(obstacle.bounds, step.found, kLeeway);
  }
  for (const uint32_t ball : step.found) step.members[ball].flags |= kNearSurface;
}

// Wakes the sleeping balls that an entity may reach and, if it is a ball, the sleeping boxes. Queues them in `marks`.
void wake_around(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const bool round = has(body, kBall);
  const Vec2 way = free_way(body);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups == 0) continue;
    const double radius = 0.5 * world.box_of(hitbox).size(kX);
    const Rect area = grown(swept(world, hitbox, {}, way), static_cast<int32_t>(kTouch));
    for (const uint32_t other : hitboxes_near(world, area, groups, Seeking::kSleepers)) {
      const uint32_t owner = world.state.hitboxes[other].owner;
      const Body& sleeper = world.state.bodies[owner];
      if ((sleeper.flags & (kAsleep | kInfinite)) != kAsleep || ignores(world, body, sleeper)) continue;
      // Less than makes them one island, or two piles could keep waking each other.
      const Rect& box = world.box_of(other);
      const double apart = length_of(centre_of(box) - centre_of(world.box_of(hitbox)) - way * 0.5);
      if (has(sleeper, kBall) ? round && apart > radius + 0.5 * (box.size(kX) + length_of(way)) + 2 * kTouch : !round)
        continue;
      wake(world, owner);
      world.balls.marks.push(owner);
    }
  }
}

bool wake_reached(World& world) {
  BallStep& step = world.balls;
  if (!step.any_sleeper) return false;
  step.marks.clear();
  for (const Member& ball : step.members) {
    if (has(ball, kNearSurface)) wake_around(world, ball.entity);
  }
  for (uint32_t i = 0, count = world.activity.solids.size(); i < count; ++i) {
    const uint32_t entity = world.activity.solids[i];
    if (is_moving(world.state.bodies[entity]) || spins(world, entity)) wake_around(world, entity);
  }
  for (uint32_t i = 0; i < step.marks.size(); ++i) wake_around(world, step.marks[i]);
  return !step.marks.empty();
}

}  // namespace

bool survey(World& world) {
  BallStep& step = world.balls;
  Activity& activity = world.activity;
  step.groups = world.broadphase.groups_in_use >> kBallGroups;
  const bool any_joints = !world.state.balls.joints.empty();
  if (step.groups == 0 && !any_joints) return false;
  const uint32_t in_order = activity.awake_balls.size();
  wake_joined(world);
  if (activity.awake_balls.empty() && activity.solids.empty() && (!any_joints || activity.drifters.empty()))
    return false;
  pull_springs(world);
  step.member_of.resize(world.state.bodies.size());
  step.bonds.clear();
  step.queue.clear();
  step.strays.clear();
  step.stray_boxes.clear();
  step.stray_balls = 0;
  for (;; wake_joined(world)) {
    if (activity.awake_balls.size() > in_order) sort(activity.awake_balls.begin(), activity.awake_balls.end());
    list_balls(world);
    step.sleeping_balls = -step.ball_count;
    for (uint32_t groups = step.groups; groups != 0; groups &= groups - 1)
      step.sleeping_balls += world.broadphase.group_sizes[kBallGroups + __builtin_ctz(groups)];
    list_the_rest(world);
    if (!wake_reached(world)) break;
  }
  enlist_joined(world);
  return true;
}

}  // namespace carom::world::balls
