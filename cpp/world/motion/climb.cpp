#include <initializer_list>

#include "world/stages.h"

// Slopes, low ledges and clipped corners.
namespace carom::world {
namespace {

// Slopes and ledges in one micro-step.
constexpr uint32_t kMostClimbs = 64;
constexpr double kSteepestDescent = 64;

bool is_near_slope(const World& world, uint32_t entity, int32_t shift, Side down, int32_t below) {
  bool found = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    Rect feet = stretched(world.box_of(hitbox), side_toward(kX, -shift), abs(shift));
    feet[opposite(down)] = feet[down] - sign_of(down);
    feet[down] += sign_of(down) * below;
    world.tiles.for_each_shape(feet, blockers_of(world, hitbox), kShapedCell,
                               [&](const TileShape& shape) { found |= shape.is_slope() && shape.face() != down; });
  }
  return found;
}

}  // namespace

int32_t lift_needed(World& world, uint32_t entity, Side side, int32_t reach, bool grounded) {
  const int32_t step_height = grounded ? min(to_length(world.traits_of(entity).step_height), kFar / 128) : 0;
  const int32_t up = -sign_of(foot_side(world, entity));
  int32_t lift = 0;
  int32_t foot_of_wall = 0;
  int32_t reached = -1;
  for (uint32_t climbs = 0; climbs < kMostClimbs && lift < kFar / 128; ++climbs) {
    const int32_t offset[2] = {0, up * lift};
    const Obstacle obstacle = look_ahead(world, entity, offset, side, reach);
    if (obstacle.distance > reach) break;
    if (obstacle.distance > reached) foot_of_wall = lift;
    reached = obstacle.distance;
    const int32_t rise = min(obstacle.rise, kFar / 64);
    if (!obstacle.walkable && (rise <= 0 || lift + rise - foot_of_wall > step_height)) return foot_of_wall;
    lift += rise;
  }
  return lift;
}

bool keep_to_ground(World& world, uint32_t entity, int32_t start, int32_t shift, bool grounded) {
  const Side down = foot_side(world, entity);
  const int32_t lift = max(sign_of(down) * (start - world.state.bodies[entity].position[kY]), 0);
  const double steepest = min(world.traits_of(entity).max_slope, kSteepestDescent);
  int32_t descent = static_cast<int32_t>(abs(shift) * steepest) + 2;
  if (!grounded || !is_near_slope(world, entity, shift, down, lift + descent)) descent = 0;
  if (lift + descent == 0) return grounded && free_distance(world, entity, down, 1) == 0;
  const int32_t drop = free_distance(world, entity, down, lift + descent + 1);
  const bool stands = drop <= lift + descent;
  displace(world, entity, down, stands ? drop : lift);
  return stands;
}

void slip_past_corner(World& world, uint32_t entity, Side side, int32_t reach) {
  const int32_t most = min(to_length(world.traits_of(entity).corner_slip), kFar / 64);
  if (most == 0 || has(world.state.bodies[entity], kInfinite)) return;
  const Side down = ground_side(world, entity);
  if (down != kNoSide && side != opposite(down)) return;
  const int32_t distance = look_ahead(world, entity, kNoOffset, side, reach).distance;
  if (distance > reach) return;
  const Axis across = 1 - axis_of(side);
  int32_t inside[2] = {0, 0};
  inside[axis_of(side)] = sign_of(side) * (distance + 1);
  for (const Side aside : {across, opposite(across)}) {
    const int32_t nudge = way_out(world, entity, inside, aside, most);
    if (nudge == 0 || nudge > most || free_distance(world, entity, aside, nudge) < nudge) continue;
    int32_t offset[2] = {0, 0};
    offset[across] = sign_of(aside) * nudge;
    if (look_ahead(world, entity, offset, side, reach).distance <= reach) continue;
    displace(world, entity, aside, nudge);
    return;
  }
}

}  // namespace carom::world
