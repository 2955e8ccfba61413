#include "world/batch/block_grid.h"
#include "world/stages.h"

namespace carom::world {

bool walk(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  int32_t velocity[2] = {body.velocity[kX] + world.derived.gravity[kX], body.velocity[kY] + world.derived.gravity[kY]};
  if (body.traits != 0 || world.tiles.has_surfaces) {
    // Friction needs to know what it stands on.
    if (has(body, kDirty)) return false;
    apply_traits(world, entity, body.touching, velocity);
  }
  const int32_t vx = velocity[kX];
  const int32_t vy = velocity[kY];
  const uint32_t hitbox = body.first_hitbox;
  const uint32_t groups = world.derived.blocks[world.index.entries[hitbox].group];
  const uint32_t heard = world.listening[entity] | world.world_listening;
  const int32_t longer = max(abs(vx), abs(vy));
  const int32_t reach = longer / kSpeedPerLength + 2;
  const Rect box = world.index.boxes[hitbox];
  const LayerGrid* grid = nullptr;
  if (((groups & world.index.groups_in_use) | (heard & bit(kHitEvent))) != 0 || longer > kLongestMicroStep ||
      min(abs(vx), abs(vy)) > kWidestDetour || max(abs(body.position[kX]), abs(body.position[kY])) > kInnerWorld ||
      !find_only_grid(world.tiles, groups, grown(box, reach), grid) || grid == nullptr || reach > grid->longest_move) {
    return false;
  }

  BoxOnGrid on_grid(world.tiles, *grid, box);
  int32_t moves[2];
  int32_t carry[2];
  const auto move_along = [&](Axis axis) __attribute__((always_inline)) {
    const int32_t travel = body.remainder[axis] + velocity[axis];
    int32_t blocked = 0;
    moves[axis] = on_grid.clip(axis, velocity[axis] > 0, travel / kSpeedPerLength, blocked);
    blocked &= -static_cast<int32_t>(velocity[axis] != 0);
    on_grid.shift(axis, moves[axis]);
    carry[axis] = travel % kSpeedPerLength & ~blocked;
    velocity[axis] &= ~blocked;
  };
  move_along(kX);
  move_along(kY);
  const uint32_t touching = on_grid.touching();
  if (touching >= kNearShapeCell) return false;

  if (world.scratch.logs_paths) {
    Mover& mover = world.scratch.movers[entity];
    mover.start[kX] = body.position[kX];
    mover.start[kY] = body.position[kY];
    mover.status = kActive;
    world.scratch.strays.push(entity);
  }
  if (heard != 0 && touching != body.touching) notify_touches(world, entity, body.touching, touching);
  const bool still = (body.velocity[kX] | body.velocity[kY] | velocity[kX] | velocity[kY] | moves[kX] | moves[kY]) == 0;
  const I32x4 motion{body.position[kX] + moves[kX], body.position[kY] + moves[kY], velocity[kX], velocity[kY]};
  store(body.position, motion);
  body.remainder[kX] = static_cast<int16_t>(carry[kX]);
  body.remainder[kY] = static_cast<int16_t>(carry[kY]);
  body.touching = touching;
  body.flags = (body.flags & ~kDirty) | (still ? kAsleep : 0);
  world.index.boxes[hitbox] = shifted(box, moves[kX], moves[kY]);
  store(&world.positions[2 * entity], to_doubles(motion) * (1.0 / kPixel));
  return true;
}

}  // namespace carom::world
