#include <initializer_list>

#include "world/motion/pass.h"
#include "world/tiles/probe.h"

// An entity in probe mode that is alone moves as if there were no blocks, and is then moved back out by its points.
// Near others it is swept like any other, since they could leave it no way back.
namespace carom::world {
namespace {

bool is_in_blocks(const World& world, uint32_t entity, const int32_t* offset) {
  bool inside = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity))
    inside |= tile_cast(world, hitbox, shifted(world.box_of(hitbox), offset[kX], offset[kY])).depth(kUp) > 0;
  return inside;
}

// Whether it could have come here from that offset, along one axis and then the other.
bool is_reachable(World& world, uint32_t entity, const int32_t* from) {
  for (Axis first = 0; first < 2; ++first) {
    int32_t offset[2] = {from[kX], from[kY]};
    bool free = true;
    for (const Axis axis : {first, 1 - first}) {
      const int32_t distance = abs(offset[axis]);
      const Obstacle obstacle = look_ahead(world, entity, offset, side_toward(axis, -offset[axis]), distance);
      free &= obstacle.distance >= distance || obstacle.walkable;
      offset[axis] = 0;
    }
    if (free) return true;
  }
  return false;
}

// Adds to `shift` what the points ask for. Returns whether some are still in.
bool apply_points(World& world, uint32_t entity, bool pushes, int32_t* shift) {
  bool crushed = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const ProbeResult result =
        probe_correct(world.tiles, blockers_of(world, hitbox),
                      shifted(world.box_of(hitbox), pushes ? 0 : shift[kX], pushes ? 0 : shift[kY]));
    crushed |= result.crushed;
    for (Axis axis = 0; axis < 2; ++axis) {
      shift[axis] += result.shift[axis];
      const Side side = side_toward(axis, result.shift[axis]);
      if (pushes) apply_shove(world, side, plan_shove(world, entity, side, abs(result.shift[axis]), kNone, true));
    }
  }
  return crushed;
}

void move_by(World& world, uint32_t entity, const int32_t* shift) {
  for (Axis axis = 0; axis < 2; ++axis) displace(world, entity, side_toward(axis, shift[axis]), abs(shift[axis]));
}

// For one that began the step out of the blocks. The points go by which rows and columns are free, which can mislead.
// So where they would take it through a block, leave it in one or throw it far, it makes a swept move instead.
void correct_alone(World& world, uint32_t entity, const int32_t* back, int32_t* shift) {
  const Profile& profile = world.profiles[entity];
  bool sound = !apply_points(world, entity, false, shift) && !is_in_blocks(world, entity, shift);
  if (sound && (shift[kX] | shift[kY]) == 0) return;
  const int32_t from[2] = {back[kX] - shift[kX], back[kY] - shift[kY]};
  for (Axis axis = 0; axis < 2; ++axis) sound &= abs(from[axis]) <= max(abs(back[axis]), int32_t{profile.slip});
  if (sound) {
    move_by(world, entity, shift);
    if (is_reachable(world, entity, from)) return;
  }
  move_by(world, entity, sound ? from : back);
  for (Axis axis = 0; axis < 2; ++axis) {
    const Side side = side_toward(axis, -back[axis]);
    shift[axis] = back[axis] + sign_of(side) * slide(world, entity, side, abs(back[axis]));
  }
}

}  // namespace

void correct_probe(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  if (!is_in_blocks(world, entity, kNoOffset) && world.activity.alone_have_moved) return;
  const Mover& mover = world.activity.movers[entity];
  const int32_t back[2] = {mover.start[kX] - body.position[kX], mover.start[kY] - body.position[kY]};
  int32_t shift[2] = {0, 0};
  if (world.activity.alone_have_moved) {
    if (apply_points(world, entity, true, shift)) crush(body, false, shift[kX] != 0 ? kX : kY);
  } else if (!is_in_blocks(world, entity, back)) {
    // One that was put into blocks may have far to go, which waits until the others have moved.
    correct_alone(world, entity, back, shift);
  }
  for (Axis axis = 0; axis < 2; ++axis) {
    if (shift[axis] != 0) react_to_tile(world, entity, side_toward(axis, -shift[axis]), abs(shift[axis]));
  }
}

}  // namespace carom::world
