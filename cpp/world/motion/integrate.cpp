#include "world/motion/pass.h"

// Who takes part in the step, and what gravity, damping and friction do to them.
namespace carom::world {
namespace {

void accelerate(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  Mover& mover = world.activity.movers[entity];
  const uint32_t touching = mover.start_touching;
  if (touching != 0 && is_on_surface(world, entity)) mover.status |= kOnSurface;
  const Traits& traits = world.traits_of(entity);
  const Profile& profile = world.profiles[entity];
  for (Axis axis = 0; axis < 2; ++axis) {
    double velocity = traits.damping * (body.velocity[axis] + profile.pull[axis]);
    const Side ground = side_toward(1 - axis, profile.pull[1 - axis]);
    if (profile.pull[1 - axis] != 0 && (touching & bit(ground)) != 0 && velocity != 0) {
      const Touch* const under = has(mover, kOnSurface) ? widest_touch(gather_touches(world, entity, ground)) : nullptr;
      const double friction = under != nullptr && under->friction >= 0 ? under->friction : to_speed(traits.friction);
      velocity -= clamp(velocity, -friction, friction);
    }
    double most = profile.top_speed[axis];
    if (has(body, kProbes)) most = min(most, world.tiles.smallest_tile * (kSpeedPerLength / 2.0));
    body.velocity[axis] = static_cast<int32_t>(clamp(velocity, -most, most));
  }
  world.activity.any_fast |= !is_slow(body);
}

void activate(World& world, uint32_t entity) {
  Activity& activity = world.activity;
  Body& body = world.state.bodies[entity];
  Mover& mover = activity.movers[entity];
  const uint32_t habits = world.profiles[entity].habits;
  (has(body, kBall) ? activity.awake_balls : has(body, kPhysical) ? activity.solids : activity.drifters).push(entity);
  if (!is_moving(body)) activity.still.push(entity);
  mover.start[kX] = body.position[kX];
  mover.start[kY] = body.position[kY];
  mover.status = is_moving(body) ? kActive | kStirred : kActive;
  mover.start_touching =
      has(body, kDirty) && !has(body, kStuck) ? find_touching(world, entity, body.touching) : body.touching;
  mover.status |= (has(body, kAsleep) ? kSupporting : 0) | (has(body, kBall) ? kFast : 0);
  if (activity.now == 0 && !has(body, kInfinite | kStuck) && (habits & kUnbounded) == 0) mover.status |= kAlone;
  body.flags &= ~(kAsleep | kDirty);
  activity.flags |= body.flags;
  activity.habits |= habits;
  activity.heard |= world.listening[entity];
  if (!has(body, kStuck)) accelerate(world, entity);
}

// activate() for a run of entities that are awake and unchanged, passing over those that sleep on. Returns the first
// that is neither. It calls nothing, so that its values stay in registers: those that need more than gravity and their
// speed limits are left in MotionScratch::dragged.
uint32_t activate_plain(World& world, uint32_t entity) {
  Activity& activity = world.activity;
  Body* const bodies = world.state.bodies.data();
  const Profile* const profiles = world.profiles.data();
  Mover* const movers = activity.movers.data();
  const uint32_t* const listening = world.listening.data();
  uint32_t* solid = activity.solids.end();
  uint32_t* drifter = activity.drifters.end();
  uint32_t* ball = activity.awake_balls.end();
  uint32_t* still = activity.still.end();
  uint32_t* dragged = world.motion.dragged.end();
  const uint32_t rubbed_sides = world.tiles.has_surfaces ? 15 : 0;
  uint32_t flags = 0;
  uint32_t habits = 0;
  uint32_t heard = 0;
  I32x4 fast{};
  for (const uint32_t count = world.state.bodies.size(); entity < count; ++entity) {
    Body& body = bodies[entity];
    const bool moving = load<uint64_t>(body.velocity) != 0;
    if (has(body, kAsleep | kDirty | kStuck | kInfinite)) {
      if (moving || (body.flags & (kAsleep | kDirty | kCrushed | kStuck)) != kAsleep) break;
      continue;
    }
    const Profile& profile = profiles[entity];
    if ((profile.habits & kUnbounded) != 0) break;
    const I32x4 motion = load<I32x4>(body.position);
    const I32x4 limits = load<I32x4>(profile.pull);
    const I32x4 pulled = motion + __builtin_shufflevector(limits, limits, 0, 1, 0, 1);
    const I32x4 limited = lane_min(lane_max(pulled, -limits), limits);
    if (((profile.habits & kDragged) | (body.touching & rubbed_sides)) != 0) {
      *dragged++ = entity;
    } else {
      store(body.position, __builtin_shufflevector(motion, limited, 0, 1, 6, 7));
    }
    const I32x4 speed = lane_abs(__builtin_shufflevector(limited, limited, 2, 3, 3, 2));
    fast = lane_max(fast, lane_min(speed, __builtin_shufflevector(speed, speed, 0, 1, 0, 1)));
    Mover& mover = movers[entity];
    store(mover.start, load<uint64_t>(body.position));
    mover.status = moving ? kActive | kAlone | kStirred : kActive | kAlone;
    mover.start_touching = body.touching;
    flags |= body.flags;
    habits |= profile.habits;
    heard |= listening[entity];
    if (has(body, kBall)) {
      mover.status |= kFast;
      *ball++ = entity;
      continue;
    }
    *solid = *drifter = *still = entity;
    const uint32_t physical = has(body, kPhysical) ? 1 : 0;
    solid += physical;
    drifter += 1 - physical;
    still += moving ? 0 : 1;
  }
  activity.solids.resize_for_overwrite(solid - activity.solids.data());
  activity.drifters.resize_for_overwrite(drifter - activity.drifters.data());
  activity.awake_balls.resize_for_overwrite(ball - activity.awake_balls.data());
  activity.still.resize_for_overwrite(still - activity.still.data());
  world.motion.dragged.resize_for_overwrite(dragged - world.motion.dragged.data());
  activity.flags |= flags;
  activity.habits |= habits;
  activity.heard |= heard;
  activity.any_fast |= max(fast[0], fast[1]) > kLongestMicroStep || fast[2] > kWidestDetour;
  return entity;
}

// The edge of the world is all that can stop it.
void drift_to_edge(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  for (Axis axis = 0; axis < 2; ++axis) {
    const int32_t travel = body.remainder[axis] + body.velocity[axis];
    const Side side = side_toward(axis, travel);
    int32_t room = room_in_world(body.position[axis], side);
    for (const uint32_t hitbox : HitboxesOf(world, entity))
      room = min(room, room_in_world(world.box_of(hitbox)[side], side));
    const int32_t distance = abs(travel / kSpeedPerLength);
    body.position[axis] += sign_of(side) * min(distance, room);
    body.remainder[axis] = static_cast<int16_t>(travel % kSpeedPerLength);
    if (distance >= room) body.velocity[axis] = body.remainder[axis] = 0;
  }
  place_boxes(world, entity);
}

}  // namespace

bool is_on_surface(const World& world, uint32_t entity) {
  const Profile& profile = world.profiles[entity];
  if (!world.tiles.has_surfaces) return false;
  return profile.hitbox == kNone ||
         (world.tiles.occupancy.kinds_in(grown(world.box_of(profile.hitbox), 1), world.derived.blocks[profile.group]) &
          (kSurfaceCell | kForeignCell)) != 0;
}

void integrate(World& world) {
  Activity& activity = world.activity;
  Array<uint32_t>& supports = world.motion.woken_supports;
  const uint32_t count = world.state.bodies.size();
  activity.solids.reserve(count + 1);
  activity.drifters.reserve(count + 1);
  activity.still.reserve(count + 1);
  activity.awake_balls.reserve(world.state.turns.size());
  world.motion.dragged.clear();
  world.motion.dragged.reserve(count);
  supports.clear();
  for (uint32_t entity = 0; entity < count; ++entity) {
    if ((entity = activate_plain(world, entity)) == count) break;
    activate(world, entity);
    if (has(activity.movers[entity], kSupporting)) supports.push(entity);
  }
  for (const uint32_t entity : world.motion.dragged) accelerate(world, entity);
  for (const uint32_t entity : supports) {
    if (!is_wall(world.state.bodies[entity])) wake_neighbours(world, entity);
  }
}

void wake(World& world, uint32_t entity) {
  if (has(world.activity.movers[entity], kActive)) return;
  activate(world, entity);
  if ((world.state.bodies[entity].flags & (kPhysical | kBall)) != kPhysical) return;
  if (world.activity.now > 0) schedule(world, entity);
  if (!world.activity.has_regions) return;
  world.motion.accompanied.push(entity);
  // The near pairs were found for where it lay.
  for (const uint32_t hitbox : HitboxesOf(world, entity)) world.broadphase.regions[hitbox] = world.box_of(hitbox);
}

void wake_neighbours(World& world, uint32_t entity) {
  Array<Mover>& movers = world.activity.movers;
  Array<uint32_t>& pile = world.motion.pile;
  if (!has(movers[entity], kSupporting)) return;
  pile.clear();
  pile.push(entity);
  for (uint32_t next = 0; next < pile.size(); ++next) {
    const uint32_t support = pile[next];
    wake(world, support);
    if (!has(movers[support], kSupporting)) continue;
    movers[support].status &= ~kSupporting;
    for (const uint32_t hitbox : HitboxesOf(world, support)) {
      const Rect& box = world.box_of(hitbox);
      for (const uint32_t other : sorted_blockers_in(world, hitbox, box, world.motion.neighbours)) {
        const uint32_t owner = world.broadphase.owners[other];
        if (!has(world.state.bodies[owner], kAsleep) && !has(movers[owner], kSupporting)) continue;
        if ((sides_flush(world, other, world.box_of(other), hitbox) & sides_leaned_on(world, owner)) != 0)
          pile.push(owner);
      }
    }
  }
}

void drift(World& world) {
  for (const uint32_t entity : world.activity.drifters) {
    Body& body = world.state.bodies[entity];
    world.activity.movers[entity].status |= is_slow(body) ? 0 : kFast;
    const uint32_t hitbox = body.first_hitbox;
    if (hitbox == kNone || (world.profiles[entity].habits & kHasExtras) != 0 ||
        !is_well_inside(world.box_of(hitbox), load<I32x4>(body.position))) {
      drift_to_edge(world, entity);
      continue;
    }
    move_freely(body, world.broadphase.boxes[hitbox]);
    world.broadphase.cover(hitbox, world.box_of(hitbox), body.velocity);
  }
}

}  // namespace carom::world
