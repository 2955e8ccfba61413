#include "core/sort.h"
#include "world/motion/pass.h"

// A pass knows only its own axis, so a slanted surface stops a move outright. Once both passes are over, what was
// stopped there goes on along the surface, or bounces off it by its normal.
namespace carom::world {
namespace {

// A move along a surface is rounded away from it, and then closed by up to this.
constexpr int32_t kRounding = 2;

int32_t go(World& world, uint32_t entity, Side side, int32_t distance, bool pushes) {
  if (!pushes) return slide(world, entity, side, distance);
  const int32_t room = plan_shove(world, entity, side, distance, kNone, false);
  apply_shove(world, side, room);
  return room;
}

// Takes `share` times its part along the normal out of a velocity that goes into the surface.
void turn_aside(double* velocity, const double* normal, double share) {
  const double into = velocity[kX] * normal[kX] + velocity[kY] * normal[kY];
  const double scale = share * min(into, 0.0) / (normal[kX] * normal[kX] + normal[kY] * normal[kY]);
  for (Axis axis = 0; axis < 2; ++axis) velocity[axis] -= scale * normal[axis];
}

void set_velocity(Body& body, const double* velocity) {
  for (Axis axis = 0; axis < 2; ++axis) body.velocity[axis] = to_speed(velocity[axis] / kSpeedUnit);
}

void bounce_off(World& world, const Deflection& deflection) {
  Body& body = world.state.bodies[deflection.entity];
  const Axis axis = axis_of(deflection.side);
  const int32_t* const pull = world.profiles[deflection.entity].pull;
  // A stored velocity is half a step's gravity short of the true one.
  double velocity[2] = {body.velocity[kX] + pull[kX] / 2.0, body.velocity[kY] + pull[kY] / 2.0};
  velocity[axis] = sign_of(deflection.side) * deflection.impact_speed;
  turn_aside(velocity, deflection.normal, 1 + deflection.bounce);
  for (Axis each = 0; each < 2; ++each) velocity[each] -= pull[each] / 2.0;
  set_velocity(body, velocity);
  Mover& mover = world.activity.movers[deflection.entity];
  mover.done[kX] = mover.done[kY] = kInstants;
}

void go_on(World& world, const Deflection& deflection) {
  const auto& [entity, side, rest, before, normal, bounce, speed] = deflection;
  Body& body = world.state.bodies[entity];
  const Axis axis = axis_of(side);
  // The other pass may have cleared the way.
  const int32_t left = rest - go(world, entity, side, rest, true);
  if (left > 0 && !slide_along(world, entity, side, left, true)) return;
  double velocity[2] = {1.0 * body.velocity[kX], 1.0 * body.velocity[kY]};
  velocity[axis] = before;
  turn_aside(velocity, normal, 1);
  set_velocity(body, velocity);
}

}  // namespace

bool slides_on(const World& world, uint32_t entity, Side side, const int32_t* normal) {
  if (normal[kX] == 0 || normal[kY] == 0) return false;
  if (!has_gravity(world)) return true;
  if (!has(world.state.bodies[entity], kSlides)) return false;
  const Side down = foot_side(world, entity);
  const bool is_ceiling = sign_of(down) * normal[kY] > 0;
  return is_ceiling || (side == down && abs(normal[kX]) > world.traits_of(entity).max_slope * abs(normal[kY]));
}

bool slide_along(World& world, uint32_t entity, Side side, int32_t rest, bool pushes) {
  const Obstacle wall = look_ahead(world, entity, kNoOffset, side, 1);
  if (wall.distance != 0 || !wall.slanted || !slides_on(world, entity, side, wall.normal)) return false;
  const Axis axis = axis_of(side);
  const double normal[2] = {1.0 * wall.normal[kX], 1.0 * wall.normal[kY]};
  double move[2] = {0, 0};
  move[axis] = sign_of(side) * rest;
  turn_aside(move, normal, 1);
  const Side away = side_toward(1 - axis, wall.normal[1 - axis]);
  const int32_t aside = go(world, entity, away, static_cast<int32_t>(__builtin_ceil(abs(move[1 - axis]))), pushes);
  const int32_t along =
      go(world, entity, side, min(rest, static_cast<int32_t>(__builtin_ceil(abs(move[axis])))), pushes);
  const int32_t back = free_distance(world, entity, opposite(away), kRounding + 1);
  if (back <= kRounding) displace(world, entity, opposite(away), min(back, aside));
  return aside + along > 0;
}

void apply_deflections(World& world) {
  Array<Deflection>& deflections = world.motion.deflections;
  sort(deflections.begin(), deflections.end(), [](const Deflection& a, const Deflection& b) {
    const auto rank = [](const Deflection& each) {
      return uint64_t{each.entity} << 32 | axis_of(each.side) << 31 | each.side / 2 << 30 | each.rest;
    };
    return rank(a) != rank(b) ? rank(a) < rank(b) : a.velocity < b.velocity;
  });
  // Each sees the velocity that the entity had before any surface stopped it.
  for (const Deflection& deflection : deflections) {
    if (deflection.bounce > 0)
      world.state.bodies[deflection.entity].velocity[axis_of(deflection.side)] = deflection.velocity;
  }
  uint32_t bounced = kNone;
  for (const Deflection& deflection : deflections) {
    if (deflection.entity == bounced) continue;
    if (deflection.bounce > 0) {
      bounce_off(world, deflection);
      bounced = deflection.entity;
    } else {
      go_on(world, deflection);
    }
    Mover& mover = world.activity.movers[deflection.entity];
    mover.status = (mover.status & ~(kLanded | kGrounded)) | kClimbed | kAirborne;
    unbatch(world, deflection.entity);
    if (is_moving(world.state.bodies[deflection.entity])) mover.status |= kStirred;
    schedule(world, deflection.entity);
  }
  deflections.clear();
}

}  // namespace carom::world
