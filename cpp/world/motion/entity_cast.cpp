#include "world/stages.h"

// Exact moves of one entity, which can make no overlap.
namespace carom::world {

Obstacle look_ahead(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t reach,
                    bool through_tiles) {
  const Body& body = world.state.bodies[entity];
  const Axis axis = axis_of(side);
  world.scratch.ahead.clear();
  Obstacle wall;
  int32_t edge = room_in_world(body.position[axis] + offset[axis], side);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box = shifted(world.box_of(hitbox), offset[kX], offset[kY]);
    edge = min(edge, room_in_world(box[side], side));
    if (!through_tiles && !is_unstoppable(body)) {
      wall.take_nearer(tile_cast(world, hitbox, box).nearest_obstacle(side, reach));
    }
    for (const uint32_t other : sorted_around(world, hitbox, stretched(box, side, reach), blockers_of(world, hitbox))) {
      const int32_t distance = gap(box, world.box_of(other), side);
      if (distance < 0 || shared(box, world.box_of(other), 1 - axis) <= 0 || !stops(world, hitbox, other, side))
        continue;
      const uint32_t owner = world.state.hitboxes[other].owner;
      const Body& ahead = world.state.bodies[owner];
      if (pass_through(body, ahead)) continue;
      world.scratch.ahead.push({owner, distance});
      if (!is_immovable(ahead) && !is_unpushable(ahead, axis)) continue;
      const Side down = foot_side(world, entity);
      wall.take_nearer({distance, -gap(box, world.box_of(other), down), false});
    }
  }
  if (edge <= reach) wall.take_nearer({edge, kFar, false});
  return wall;
}

int32_t free_distance(World& world, uint32_t entity, Side side, int32_t reach) {
  int32_t free = min(reach, look_ahead(world, entity, kNoOffset, side, reach).distance);
  for (const Spacing& ahead : world.scratch.ahead) free = min(free, ahead.distance);
  return free;
}

int32_t slide(World& world, uint32_t entity, Side side, int32_t reach) {
  const int32_t distance = free_distance(world, entity, side, reach);
  displace(world, entity, side, distance);
  return distance;
}

// Finds the least slack between the entity and each thing in its way, nearest first.
int32_t plan_shove(World& world, uint32_t entity, Side side, int32_t reach, uint32_t firm, bool through_tiles) {
  Scratch& scratch = world.scratch;
  scratch.shoved.clear();
  scratch.shove_queue.clear();
  scratch.shove_queue.push(0, entity);
  while (!scratch.shove_queue.empty()) {
    const auto [slack, pushed] = scratch.shove_queue.pop();
    if (slack >= reach) break;
    if (has(scratch.movers[pushed], kMarked)) continue;
    if (pushed != entity && (pushed == firm || is_unpushable(world.state.bodies[pushed], axis_of(side)))) {
      reach = slack;
      break;
    }
    scratch.movers[pushed].status |= kMarked;
    scratch.shoved.push({pushed, slack});
    const Obstacle wall = look_ahead(world, pushed, kNoOffset, side, reach - slack, through_tiles && pushed == entity);
    reach = min(reach, slack + wall.distance);
    for (const Spacing& ahead : scratch.ahead) scratch.shove_queue.push(slack + ahead.distance, ahead.entity);
    if (!scratch.stepping && scratch.work > scratch.work_limit) reach = 0;
  }
  for (const Spacing& shoved : scratch.shoved) scratch.movers[shoved.entity].status &= ~kMarked;
  return reach;
}

void apply_shove(World& world, Side side, int32_t distance) {
  const Array<Spacing>& shoved = world.scratch.shoved;
  // The farthest first, so that none is ever inside another.
  for (uint32_t i = shoved.size(); i-- > 0;)
    displace(world, shoved[i].entity, side, max(distance - shoved[i].distance, 0));
}

}  // namespace carom::world
