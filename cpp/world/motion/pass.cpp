#include "world/stages.h"

namespace carom::world {
namespace {

void unstretch(World& world) {
  for (const Node& node : world.scratch.nodes) place_boxes(world, node.entity);
}

// Whether it stands, and is not jumping.
bool is_grounded(const World& world, uint32_t entity) {
  const Mover& mover = world.scratch.movers[entity];
  const Side down = ground_side(world, entity);
  if (axis_of(down) != kY || sign_of(down) * world.state.bodies[entity].velocity[kY] < 0) return false;
  return has(mover, kGrounded) || (!has(mover, kAirborne) && (mover.start_touching & bit(down)) != 0);
}

// Raises each climber by all that its move could need, with whatever is on it. The move is then an ordinary one.
void lift_climbers(World& world) {
  Scratch& scratch = world.scratch;
  const auto note = [&scratch](uint32_t entity, int32_t start) {
    if (has(scratch.movers[entity], kLifted)) return;
    scratch.movers[entity].status |= kLifted | kClimbed;
    scratch.lifted.push({entity, start});
  };
  for (const Node& node : scratch.nodes) {
    for (Way way = 0; way < 2 && has(node, kClimbs); ++way) {
      if (node.wanted[way] < 0 || has(world.state.bodies[node.entity], kInfinite)) continue;
      const int32_t lift = lift_needed(world, node.entity, 2 * way, node.wanted[way], is_grounded(world, node.entity));
      const Side up = opposite(foot_side(world, node.entity));
      const int32_t room = plan_shove(world, node.entity, up, lift, kNone, false);
      for (const Spacing& shoved : scratch.shoved) {
        if (shoved.distance >= room) continue;
        wake(world, shoved.entity);
        note(shoved.entity, world.state.bodies[shoved.entity].position[kY]);
      }
      apply_shove(world, up, room);
    }
  }
}

// The lowest go first, to make room for those on top of them.
void return_to_ground(World& world) {
  Scratch& scratch = world.scratch;
  for (const Node& node : scratch.nodes) {
    if (!world.tiles.has_slopes || node.shift == 0 || has(scratch.movers[node.entity], kLifted)) continue;
    const Body& body = world.state.bodies[node.entity];
    if (!has(body, kInfinite) && is_grounded(world, node.entity)) scratch.lifted.push({node.entity, body.position[kY]});
  }
  scratch.shove_queue.clear();
  for (uint32_t i = 0; i < scratch.lifted.size(); ++i) {
    const uint32_t entity = scratch.lifted[i].entity;
    scratch.shove_queue.push(-foot_level(world, entity, foot_side(world, entity)), i);
  }
  while (!scratch.shove_queue.empty()) {
    const auto [entity, start] = scratch.lifted[scratch.shove_queue.pop().item];
    Mover& mover = scratch.movers[entity];
    const int32_t shift = mover.node == kNone ? 0 : scratch.nodes[mover.node].shift;
    const bool stands = keep_to_ground(world, entity, start, shift, is_grounded(world, entity));
    mover.status = (mover.status & ~(kLifted | kGrounded)) | (stands ? kGrounded : kAirborne);
    const Side down = foot_side(world, entity);
    const int32_t drop = sign_of(down) * (world.state.bodies[entity].position[kY] - start);
    if (drop <= 0) continue;
    mover.status |= kClimbed;
    lower_riders(world, entity, down, drop);
  }
}

inline void solve_alone(const Body& body, Node& node) {
  node.shift = clamp(node.goal, -node.room[0], node.room[1]);
  const bool blocked = node.velocity > 0 ? node.shift == node.room[1] : -node.shift == node.room[0];
  node.leaving = blocked ? 0 : node.velocity;
  if (blocked && node.velocity != 0 && has(body, kInfinite)) node.flags |= kStopped;
}

// For a node that something was in the way of.
void take_contact(World& world, const Node& node, Axis axis) {
  Scratch& scratch = world.scratch;
  Body& body = world.state.bodies[node.entity];
  Mover& mover = scratch.movers[node.entity];
  body.remainder[axis] = 0;
  if (node.leaving != node.velocity) {
    const int32_t own = body.velocity[axis];
    const int32_t given = mover.ride == kNone ? 0 : scratch.rides[mover.ride].given_velocity;
    // A wall that holds a rider back does not send it the other way.
    body.velocity[axis] = clamp(node.leaving - given, min(min(own, 0), node.leaving), max(max(own, 0), node.leaving));
    if (body.traits != 0 || world.derived.gravity[axis] != 0) {
      const Side down = ground_side(world, node.entity);
      if (down == side_toward(axis, node.velocity - node.leaving)) {
        mover.status |= kLanded | kGrounded;
        scratch.any_landed |= body.velocity[axis] != 0;
      }
    }
  }
  if (has(node, kStopped)) body.velocity[1 - axis] = body.remainder[1 - axis] = 0;
  if (scratch.now < kInstants && !is_slow(body)) schedule(world, node.entity);
}

inline bool met_something(const Node& node) {
  return node.shift != node.goal || node.leaving != node.velocity || has(node, kStopped);
}

inline void commit(World& world, const Node& node, Axis axis) {
  Scratch& scratch = world.scratch;
  Body& body = world.state.bodies[node.entity];
  Mover& mover = scratch.movers[node.entity];
  const bool met = met_something(node);
  body.remainder[axis] = node.remainder;
  if (met) {
    if (scratch.logs_paths) log_waypoint(world, node.entity, mover.done[axis]);
    take_contact(world, node, axis);
  }
  body.position[axis] += node.shift;
  note_passed(world, node.entity);
  mover.done[axis] = max<int32_t>(mover.done[axis], scratch.now);
  if (met && scratch.logs_paths) log_waypoint(world, node.entity, scratch.now);
  place_boxes(world, node.entity);
}

}  // namespace

void dismiss_nodes(World& world) {
  for (const Node& node : world.scratch.nodes) world.scratch.movers[node.entity].node = kNone;
}

void react(World& world, const Node& node, Axis axis) {
  for (Way way = 0; way < 2; ++way) {
    // One that was pushed arrives as fast as the fastest that may have pushed it.
    const bool pushed = has(node, kLinked) && sign_of_way(way) * node.shift > max(sign_of_way(way) * node.goal, 0);
    report_hits(world, node.entity, axis + 2 * way, pushed ? node.wanted[way] : node.velocity);
  }
  bounce(world, node.entity, axis, node.leaving - node.velocity);
}

void run_pass(World& world, const Array<uint32_t>& entities, Axis axis) {
  Scratch& scratch = world.scratch;
  scratch.lifted.clear();
  for (bool first = true;; first = false) {
    enlist_due(world, entities, axis);
    if (scratch.nodes.empty()) return;
    for (uint32_t i = 0; i < scratch.nodes.size() && first && world.derived.any_slip; ++i) {
      const Node& node = scratch.nodes[i];
      if (node.goal != 0) slip_past_corner(world, node.entity, side_toward(axis, node.goal), abs(node.goal));
    }
    if (!scan_nodes(world, axis, first && axis == kX)) break;
    unstretch(world);
    lift_climbers(world);
    dismiss_nodes(world);
  }
  solve_clusters(world, axis);

  bool unsettles = false;
  for (Node& node : scratch.nodes) {
    if (!has(node, kLinked)) solve_alone(world.state.bodies[node.entity], node);
    unsettles |= node.shift != 0 && has(scratch.movers[node.entity], kSupporting);
  }
  if (unsettles) {
    unstretch(world);
    for (const Node& node : scratch.nodes) {
      if (node.shift != 0) wake_neighbours(world, node.entity);
    }
  }
  for (const Node& node : scratch.nodes) commit(world, node, axis);

  for (const Node& node : scratch.nodes) {
    if (!met_something(node) && !has(node, kLinked)) continue;
    if (world.derived.any_bounce || listens(world, node.entity, bit(kHitEvent))) react(world, node, axis);
  }
  if (axis == kX && (world.tiles.has_slopes || !scratch.lifted.empty())) return_to_ground(world);
  if (!scratch.rides.empty()) follow_carriers(world, axis);
  dismiss_nodes(world);
}

}  // namespace carom::world
