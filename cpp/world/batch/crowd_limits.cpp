#include "world/batch/block_grid.h"
#include "world/stages.h"

// What holds the crowd's members back: tiles, and entities that are no members.
namespace carom::world {
namespace {

using Member = CrowdSolver::Member;

inline void expel(World& world, Member& member) {
  member.failed = 1;
  world.scratch.crowd.any_failed = true;
}

void limit_by_tiles(World& world, Member& member, Axis axis) {
  const uint32_t hitbox = world.state.bodies[member.entity].first_hitbox;
  const uint32_t groups = blockers_of(world, hitbox);
  const Rect& box = world.box_of(hitbox);
  const LayerGrid* grid = nullptr;
  const int32_t reach = member.radius + 1;
  if (!find_only_grid(world.tiles, groups, grown(box, 2 * reach + 2), grid)) expel(world, member);
  if (grid == nullptr || member.failed != 0) return;
  const BoxOnGrid on_grid(world.tiles, *grid, box);
  if (reach > grid->longest_move || (world.tiles.has_near_shapes && on_grid.touching() >= kNearShapeCell)) {
    expel(world, member);
    return;
  }
  int32_t blocked = 0;
  member.low = on_grid.clip(axis, false, -reach, blocked);
  member.high = on_grid.clip(axis, true, reach, blocked);
  member.at = clamp(member.goal, member.low, member.high);
}

// A wall limits the member, and anything else within its radius takes it out of the crowd.
void meet_outsider(World& world, Member& member, uint32_t other, Axis axis) {
  const Rect& box = world.box_of(world.state.bodies[member.entity].first_hitbox);
  const Hitbox& theirs = world.state.hitboxes[other];
  const Way way = box[axis] < world.box_of(other)[axis] ? 1 : 0;
  const int32_t distance = gap(box, world.box_of(other), axis + 2 * way);
  if (distance < 0 || distance > member.radius) return;
  const Body& outsider = world.state.bodies[theirs.owner];
  if (is_wall(outsider) && theirs.one_way == kNoSide && !has(outsider, kTricky)) {
    member.low = way == 0 ? max(member.low, -distance) : member.low;
    member.high = way == 1 ? min(member.high, distance) : member.high;
    member.at = clamp(member.goal, member.low, member.high);
  } else {
    expel(world, member);
  }
}

}  // namespace

void limit_members(World& world, Axis axis) {
  Scratch& scratch = world.scratch;
  Array<Member>& members = scratch.crowd.members;
  if (world.tiles.groups_in_use != 0) {
    for (Member& member : members) {
      if ((scratch.tallies[member.entity] & kNearTiles) != 0) limit_by_tiles(world, member, axis);
    }
  }
  for (const Pair& pair : scratch.facing)
    meet_outsider(world, members[scratch.tallies[pair.slot[0]] & kTallyNumber], pair.slot[1], axis);
}

}  // namespace carom::world
