#include "world/stages.h"

namespace carom::world {
namespace {

// How far an entity has come along an axis in this step.
int32_t travelled(const World& world, uint32_t entity, Axis axis) {
  const Mover& mover = world.scratch.movers[entity];
  return has(mover, kActive) ? world.state.bodies[entity].position[axis] - mover.start[axis] : 0;
}

}  // namespace

void report_hits(World& world, uint32_t entity, Side side, int32_t velocity) {
  if (sign_of(side) * velocity <= 0 || !listens(world, entity, bit(kHitEvent))) return;
  const Axis axis = axis_of(side);
  const Mover& mover = world.scratch.movers[entity];
  const bool touched = (mover.start_touching & bit(side)) != 0;
  if (touched && axis == kY && has(mover, kClimbed) && side == foot_side(world, entity)) return;
  const Touch* tile = nullptr;
  const auto report = [&](const Touch& touch, int32_t speed) {
    Event& event = queue_event(world, entity, kHitEvent, side, touch.contact.other_id);
    event.detail = speed;
    event.contact = touch.contact;
  };
  for (const Touch& touch : gather_touches(world, entity, side)) {
    const bool is_tile = touch.other == kNone;
    // Sliding over a seam onto the next tile or box is no hit.
    if (touched && travelled(world, entity, axis) == (is_tile ? 0 : travelled(world, touch.other, axis))) continue;
    if (is_tile) {
      if (tile == nullptr || touch.length > tile->length) tile = &touch;
      continue;
    }
    const uint32_t node = world.scratch.movers[touch.other].node;
    // One that is held where it is has only the speed that gravity has just given it, and a sleeper not even that.
    const bool held = node == kNone || (world.scratch.nodes[node].shift == 0 &&
                                        (world.scratch.movers[touch.other].start_touching & bit(side)) != 0);
    const int32_t theirs = held ? touch.contact.velocity[axis] : world.scratch.nodes[node].velocity;
    if (sign_of(side) * (velocity - theirs) > 0) report(touch, abs(velocity - theirs));
  }
  if (tile != nullptr) report(*tile, abs(velocity));
}

void bounce(World& world, uint32_t entity, Axis axis, int32_t change) {
  if (change == 0 || !world.derived.any_bounce) return;
  double share = world.traits_of(entity).bounce;
  Body& body = world.state.bodies[entity];
  for (const Touch& touch : gather_touches(world, entity, side_toward(axis, -change))) {
    if (touch.other != kNone && !has(body, kInfinite)) share = max(share, world.traits_of(touch.other).bounce);
  }
  const int32_t rebound = to_speed(share * change / kSpeedUnit);
  if (rebound == 0 || abs(rebound) < 2 * abs(pull_on(world, entity, axis))) return;
  body.velocity[axis] = clamp(body.velocity[axis] + rebound, -kMaxSpeed, kMaxSpeed);
  Mover& mover = world.scratch.movers[entity];
  mover.status = (mover.status & ~(kLanded | kGrounded)) | kStirred;
  // A straight move ends where it struck, however many micro-steps it was cut into.
  if (abs(body.velocity[1 - axis]) <= kWidestDetour) mover.done[axis] = kInstants;
  schedule(world, entity);
}

}  // namespace carom::world
