#include "world/motion/pass.h"

// Exact moves of one entity, which can make no overlap.
namespace carom::world {

Obstacle look_ahead(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t reach,
                    bool through_tiles) {
  MotionScratch& scratch = world.motion;
  const Body& body = world.state.bodies[entity];
  const Axis axis = axis_of(side);
  scratch.ahead.clear();
  Obstacle wall;
  int32_t edge = room_in_world(body.position[axis] + offset[axis], side);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box =
        shifted(placed_box(world.state.hitboxes[hitbox].offset, body.position, body.flags), offset[kX], offset[kY]);
    edge = min(edge, room_in_world(box[side], side));
    const uint32_t blockers = blockers_of(world, hitbox);
    if (blockers == 0) continue;
    if (!through_tiles && !is_unstoppable(body))
      wall.take_nearer(tile_cast(world, hitbox, box).nearest_obstacle(side, reach));
    scratch.work += sorted_blockers_in(world, hitbox, stretched(box, side, reach), scratch.neighbours).size();
    for (const uint32_t other : scratch.neighbours) {
      const uint32_t owner = world.broadphase.owners[other];
      const Body& ahead = world.state.bodies[owner];
      const Obstacle obstacle = obstacle_between(world, hitbox, box, other, side, reach);
      if (obstacle.distance > reach || pass_through(body, ahead)) continue;
      scratch.ahead.push({owner, obstacle.distance});
      if (is_immovable(ahead) || is_unpushable(ahead, axis)) wall.take_nearer(obstacle);
    }
  }
  if (edge <= reach) wall.take_nearer({edge, kFar});
  return wall;
}

void displace(World& world, uint32_t entity, Side side, int32_t distance) {
  if (distance == 0) return;
  Activity& activity = world.activity;
  if (activity.stepping) {
    wake(world, entity);
    wake_neighbours(world, entity);
    unbatch(world, entity);
    if (!activity.has_regions) activity.movers[entity].status &= ~kAlone;
    log_waypoint(world, entity, activity.now);
  } else {
    mark_dirty(world, entity);
  }
  world.state.bodies[entity].position[axis_of(side)] += sign_of(side) * distance;
  place_boxes(world, entity);
  if (activity.stepping) {
    log_waypoint(world, entity, activity.now);
  } else {
    mark_dirty(world, entity);
  }
}

int32_t free_distance(World& world, uint32_t entity, Side side, int32_t reach) {
  int32_t free = min(reach, look_ahead(world, entity, kNoOffset, side, reach).distance);
  for (const Spacing& ahead : world.motion.ahead) free = min(free, ahead.distance);
  return free;
}

int32_t slide(World& world, uint32_t entity, Side side, int32_t reach) {
  const int32_t distance = free_distance(world, entity, side, reach);
  displace(world, entity, side, distance);
  return distance;
}

// Finds the least slack between the entity and each thing in its way, nearest first.
int32_t plan_shove(World& world, uint32_t entity, Side side, int32_t reach, uint32_t firm, bool through_tiles) {
  MotionScratch& scratch = world.motion;
  scratch.shoved.clear();
  scratch.shove_queue.clear();
  scratch.shove_queue.push(0, entity);
  while (!scratch.shove_queue.empty()) {
    const auto [slack, pushed] = scratch.shove_queue.pop();
    if (slack >= reach) break;
    if (has(world.activity.movers[pushed], kVisited)) continue;
    if (pushed != entity && (pushed == firm || is_unpushable(world.state.bodies[pushed], axis_of(side)))) {
      reach = slack;
      break;
    }
    world.activity.movers[pushed].status |= kVisited;
    scratch.shoved.push({pushed, slack});
    const Obstacle wall = look_ahead(world, pushed, kNoOffset, side, reach - slack, through_tiles && pushed == entity);
    reach = min(reach, slack + wall.distance);
    for (const Spacing& ahead : scratch.ahead) scratch.shove_queue.push(slack + ahead.distance, ahead.entity);
    if (!world.activity.stepping && scratch.work > scratch.work_limit) reach = 0;
  }
  for (const Spacing& shoved : scratch.shoved) world.activity.movers[shoved.entity].status &= ~kVisited;
  return reach;
}

void apply_shove(World& world, Side side, int32_t distance) {
  const Array<Spacing>& shoved = world.motion.shoved;
  // The farthest first, so that none is ever inside another.
  for (uint32_t i = shoved.size(); i-- > 0;)
    displace(world, shoved[i].entity, side, max(distance - shoved[i].distance, 0));
}

}  // namespace carom::world
