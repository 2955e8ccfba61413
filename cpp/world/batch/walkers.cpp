#include "world/batch/batch.h"
#include "world/batch/walker_lanes.h"
#include "world/motion/climb.h"

// The whole move of an entity that is alone with the tiles. It changes nothing until it knows that it can finish.
namespace carom::world {
namespace {

class Walker {
 public:
  Walker(World& world, uint32_t entity)
      : world_(world),
        entity_(entity),
        body_(world.state.bodies[entity]),
        profile_(world.profiles[entity]),
        touched_(world.activity.movers[entity].start_touching),
        cast_(tile_cast(world, profile_.hitbox, world.box_of(profile_.hitbox))),
        start_(cast_.box) {}

  // Spares each cast finding the pieces of tiles again.
  void gather_shapes(const Rect& region) {
    Array<TileShape>& nearby = world_.batch.nearby;
    nearby.clear();
    cast_.for_each_shape(region, kSolidCells, [&nearby](const TileShape& shape) { nearby.push(shape); });
    cast_.nearby = &nearby;
  }

  bool walk() {
    if (!move_along(kX) || !move_along(kY)) return false;
    const bool has_landed = stopped_[kY] && !cast_.slides && !cast_.foot_center;
    const uint32_t known_touches = has_landed ? bit(side_toward(kY, body_.velocity[kY])) : 0;
    for (Axis axis = 0; axis < 2; ++axis) {
      body_.position[axis] += cast_.box[axis] - start_[axis];
      body_.remainder[axis] = stopped_[axis] ? 0 : (body_.remainder[axis] + body_.velocity[axis]) % kSpeedPerLength;
      if (stopped_[axis]) body_.velocity[axis] = 0;
    }
    world_.broadphase.boxes[profile_.hitbox] = cast_.box;
    Mover& mover = world_.activity.movers[entity_];
    mover.touching = cast_.touching(sides_left(body_), known_touches);
    mover.status |= kBatched | (climbed_ ? kClimbed : 0);
    return true;
  }

 private:
  [[nodiscard]] bool has_habit(uint8_t habits) const { return (profile_.habits & habits) != 0; }
  [[nodiscard]] bool is_grounded() const {
    const Side down = cast_.down;
    return profile_.pull[kY] != 0 && (touched_ & bit(down)) != 0 && sign_of(down) * body_.velocity[kY] >= 0;
  }
  void shift(Side side, int32_t distance) { cast_.box = moved(cast_.box, side, distance); }

  // Raises it if it climbs, and then leaves in `obstacle` what it meets there. Returns how far.
  int32_t climb(Side side, int32_t reach, Obstacle& obstacle) {
    const bool grounded = is_grounded();
    if (obstacle.walkable ? has_habit(kBounces) && !grounded : !has_habit(kSteps) || !grounded) return 0;
    const Side up = opposite(cast_.down);
    TileCast raised = cast_;
    Obstacle last = obstacle;
    const auto look = [&](int32_t lift) {
      const Rect box = moved(cast_.box, up, lift);
      if (box[kUp] == raised.box[kUp]) return last;
      raised.box = box;
      return last = raised.nearest_obstacle(side, reach);
    };
    int32_t lift = plan_lift(profile_, grounded ? profile_.step_height : 0, reach, look);
    if (lift > 0) lift = min(lift, cast_.nearest_obstacle(up, lift).distance);
    obstacle = look(lift);
    shift(up, lift);
    return lift;
  }

  void keep_to_ground(int32_t lift, int32_t run) {
    int32_t descent = 0;
    if (run != 0 || lift != 0 || tried_lift_) {
      const Traits& traits = world_.traits_of(entity_);
      descent = descent_along(traits.max_slope, run);
      if (!is_grounded() || cast_.nearby == nullptr || !cast_.is_near_slope(run, lift + descent)) descent = 0;
      if (has_habit(kSnaps) && is_grounded() && run != 0) descent = max(descent, to_length(traits.snap_down));
    }
    if (lift + descent == 0) return;
    ground_ = cast_.nearest_obstacle(cast_.down, lift + descent + 1);
    const int32_t drop = ground_.distance;
    const int32_t lowered = drop <= lift + descent ? drop : lift;
    shift(cast_.down, lowered);
    ground_.distance -= lowered;
    climbed_ = lift > 0 || lowered > 0;
  }

  // Whether being stopped there has consequences, which are left to the general rules.
  [[nodiscard]] bool is_eventful(Side side, const Obstacle& wall) const {
    const Axis axis = axis_of(side);
    const bool touched = (touched_ & bit(side)) != 0;
    if (wall.slanted && (!has_gravity(world_) || has(body_, kSlides))) return true;
    if (has_habit(kBounces) && !(side == cast_.down && wall.distance == 0 && rests_without_bouncing(world_, entity_)))
      return true;
    const bool pressed = touched && (cast_.box[axis] == start_[axis] || (climbed_ && side == cast_.down));
    return !pressed && listens(world_, entity_, bit(kHitEvent));
  }

  bool move_along(Axis axis) {
    const int32_t velocity = body_.velocity[axis];
    if (velocity == 0) return true;
    const Side side = side_toward(axis, velocity);
    const int32_t reach = abs((body_.remainder[axis] + velocity) / kSpeedPerLength);
    const bool stands = side == cast_.down && ground_.distance == 0 && !cast_.foot_center;
    Obstacle obstacle = stands ? ground_ : cast_.nearest_obstacle(side, reach);
    int32_t lift = 0;
    if (obstacle.distance <= reach) {
      const Side down = ground_side(world_, entity_);
      if (has_habit(kSlips) && (down == kNoSide || side == opposite(down))) return false;
      tried_lift_ = obstacle.walkable;
      if (axis == kX) lift = climb(side, reach, obstacle);
    }
    const int32_t distance = min(obstacle.distance, reach);
    shift(side, distance);
    stopped_[axis] = obstacle.distance <= reach;
    if (stopped_[axis] && is_eventful(side, obstacle)) return false;
    if (axis == kX && has_gravity(world_)) keep_to_ground(lift, sign_of(side) * distance);
    return true;
  }

  World& world_;
  const uint32_t entity_;
  Body& body_;
  const Profile& profile_;
  const uint32_t touched_;
  TileCast cast_;
  const Rect start_;
  Obstacle ground_;  // As keep_to_ground() has left it.
  bool stopped_[2] = {false, false};
  bool tried_lift_ = false;
  bool climbed_ = false;
};

inline bool move_walker(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  const Profile& profile = world.profiles[entity];
  if (profile.hitbox == kNone || has(body, kExceptions)) return false;
  const Rect& box = world.box_of(profile.hitbox);
  if (!is_well_inside(box, load<I32x4>(body.position))) return false;
  const uint32_t groups = world.derived.blocks[profile.group];
  if ((groups & world.tiles.groups_in_use) != 0) {
    const Rect region = grown(box, safe_margins(profile, body.velocity));
    const uint32_t kinds = world.tiles.occupancy.kinds_in(region, groups);
    if ((kinds & (kSolidCells | kForeignCell)) != 0) {
      if (has(body, kProbes)) return false;
      Walker walker(world, entity);
      if ((kinds & (kShapedCell | kForeignCell)) != 0) walker.gather_shapes(region);
      return walker.walk();
    }
  }
  move_freely(body, world.broadphase.boxes[profile.hitbox]);
  world.activity.movers[entity].status |= kBatched;
  return true;
}

}  // namespace

void move_walkers(World& world) {
  Array<uint32_t>& alone = world.motion.alone;
  uint32_t count = alone.size();
  if (count >= 4 && !world.tiles.occupancy.kinds.empty()) count = WalkerLanes(world).walk(alone.data(), count);
  uint32_t left = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (!move_walker(world, alone[i])) alone[left++] = alone[i];
  }
  alone.resize_for_overwrite(left);
}

}  // namespace carom::world
