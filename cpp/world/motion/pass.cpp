#include "world/motion/pass.h"

// A pass is one micro-step along one axis: find what may meet, lift what climbs, solve, move, react, and lower.
namespace carom::world {
namespace {

// A lift may bring a climber to another that must then climb too.
constexpr uint32_t kMostLifts = 8;

void dismiss_nodes(World& world) {
  for (const Node& node : world.motion.nodes) world.activity.movers[node.entity].node = kNone;
  world.motion.nodes.clear();
  world.motion.separations.clear();
}

void solve_unconstrained(const Body& body, Node& node) {
  node.shift = clamp(node.goal, -node.room[0], node.room[1]);
  const bool blocked = is_at_wall(node, node.velocity > 0 ? 1 : 0);
  node.leaving = blocked ? 0 : node.velocity;
  if (blocked && node.velocity != 0 && has(body, kInfinite)) node.flags |= kStopped;
}

// For a node that something was in the way of.
void take_contact(World& world, const Node& node, Axis axis) {
  Body& body = world.state.bodies[node.entity];
  Mover& mover = world.activity.movers[node.entity];
  body.remainder[axis] = 0;
  if (node.leaving != node.velocity) {
    const int32_t own = body.velocity[axis];
    const int32_t given = mover.ride == kNone ? 0 : world.motion.rides[mover.ride].given_velocity;
    // A wall that holds a rider back does not send it the other way.
    body.velocity[axis] = clamp(node.leaving - given, min(min(own, 0), node.leaving), max(max(own, 0), node.leaving));
    if (ground_side(world, node.entity) == side_toward(axis, node.velocity - node.leaving))
      note_landing(world, node.entity, axis);
  }
  if (has(node, kStopped)) body.velocity[1 - axis] = body.remainder[1 - axis] = 0;
  if (world.activity.now < kInstants) schedule(world, node.entity);
}

void commit(World& world, const Node& node, Axis axis) {
  Body& body = world.state.bodies[node.entity];
  Mover& mover = world.activity.movers[node.entity];
  const bool met = node.shift != node.goal || node.leaving != node.velocity || has(node, kStopped);
  const bool logs = met && (world.activity.now < kInstants || has(mover, kFast));
  if (logs) log_waypoint(world, node.entity, mover.done[axis]);
  body.remainder[axis] = node.remainder;
  if (met) take_contact(world, node, axis);
  body.position[axis] += node.shift;
  mover.done[axis] = max<int32_t>(mover.done[axis], world.activity.now);
  if (logs) log_waypoint(world, node.entity, world.activity.now);
  // Within its safe region, its proxy still covers it.
  const uint32_t hitbox = world.profiles[node.entity].hitbox;
  if (world.activity.has_regions && hitbox != kNone) {
    Rect& box = world.broadphase.boxes[hitbox];
    box = moved(box, axis + 2, node.shift);
    if (contains(world.broadphase.regions[hitbox], box)) return;
  }
  place_boxes(world, node.entity);
}

}  // namespace

void note_landing(World& world, uint32_t entity, Axis axis) {
  Body& body = world.state.bodies[entity];
  world.activity.movers[entity].status |= kLanded | kGrounded;
  body.flags &= ~kDropping;
  world.motion.any_landed |= body.velocity[axis] != 0;
}

void run_pass(World& world, const Array<uint32_t>& entities, Axis axis, const Shortcut* shortcut) {
  MotionScratch& scratch = world.motion;
  if (entities.empty()) return;
  if ((world.activity.habits & kSlips) != 0) slip_past_corners(world, entities, axis, shortcut);
  scratch.lifted.clear();
  scratch.held.clear();
  for (uint32_t lifts = 0;; ++lifts) {
    if (shortcut != nullptr) shortcut->prescan(world, axis);
    enlist_due(world, entities, axis);
    const bool climbs = find_separations(world, axis, axis == kX && lifts < kMostLifts);
    if (shortcut != nullptr) shortcut->solve(world, axis);
    if (!climbs) break;
    lift_climbers(world);
    dismiss_nodes(world);
  }
  solve_islands(world, axis);
  for (Node& node : scratch.nodes) {
    if (!has(node, kConstrained)) solve_unconstrained(world.state.bodies[node.entity], node);
    if (node.shift != 0 && has(world.activity.movers[node.entity], kSupporting)) wake_neighbours(world, node.entity);
  }
  if (shortcut != nullptr) shortcut->commit(world, axis);
  for (const Node& node : scratch.nodes) commit(world, node, axis);
  react(world, axis);
  if (axis == kX && has_gravity(world)) return_to_ground(world);
  if (!scratch.rides.empty()) follow_carriers(world, axis);
  dismiss_nodes(world);
}

}  // namespace carom::world
