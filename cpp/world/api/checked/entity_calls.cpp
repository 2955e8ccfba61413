// Adding, reading, changing and removing entities.

#include "world/api/checked/arguments.h"
#include "world/state/entity_rules.h"

namespace carom {

using namespace entities;

namespace {

// A game that adds and removes without stepping must not pile up gaps.
constexpr uint32_t kSpareGaps = 1024;

uint32_t flags_of(const Behavior& behavior) {
  const auto flag = [](bool is_set, uint32_t bits) { return is_set ? bits : 0; };
  return flag(behavior.carries == true, world::kCarries) | flag(behavior.carries == false, world::kCarriesNot) |
         flag(behavior.slide, world::kSlides) | flag(behavior.unstoppable, world::kUnstoppable) |
         flag(!behavior.pushable_x, world::kUnpushableX) | flag(!behavior.pushable_y, world::kUnpushableY) |
         flag(behavior.foot_center, world::kFootCenter) | flag(behavior.probes, world::kProbes);
}

world::Traits to_traits(Arguments& given, const Behavior& behavior) {
  return {.gravity_scale =
              given.number(behavior.gravity_scale.value_or(0), -1e6, 1e6, "gravity_scale must be within 1,000,000"),
          .damping = given.number(behavior.damping, 0, 1000, "damping must be from 0 to 1,000"),
          .friction = given.number(behavior.friction, 0, kFastestInPx, "friction must be from 0 to 4,096"),
          .bounce = given.number(behavior.bounce, 0, 1000, "bounce must be from 0 to 1,000"),
          .max_speed = {given.number(behavior.max_speed.x, 0, kInfinity, "max_speed.x must be 0 or more"),
                        given.number(behavior.max_speed.y, 0, kInfinity, "max_speed.y must be 0 or more")},
          .step_height = given.number(behavior.step_height, 0, 4096, "step_height must be from 0 to 4,096"),
          .corner_slip = given.number(behavior.corner_slip, 0, 4096, "corner_slip must be from 0 to 4,096"),
          .max_slope = given.number(behavior.max_slope, 0, kInfinity, "max_slope must be 0 or more"),
          .has_gravity_scale = behavior.gravity_scale ? 1U : 0U,
          .snap_down = given.number(behavior.snap_down, 0, 4096, "snap_down must be from 0 to 4,096"),
          .grip = given.number(behavior.grip, 0, 1000, "grip must be from 0 to 1,000")};
}

Behavior behavior_of(const world::Body& body, const world::Traits& traits) {
  Behavior behavior{.damping = traits.damping,
                    .friction = traits.friction,
                    .bounce = traits.bounce,
                    .grip = traits.grip,
                    .max_speed = {traits.max_speed[world::kX], traits.max_speed[world::kY]},
                    .step_height = traits.step_height,
                    .corner_slip = traits.corner_slip,
                    .max_slope = traits.max_slope,
                    .snap_down = traits.snap_down,
                    .slide = has(body, world::kSlides),
                    .unstoppable = has(body, world::kUnstoppable),
                    .pushable_x = !has(body, world::kUnpushableX),
                    .pushable_y = !has(body, world::kUnpushableY),
                    .foot_center = has(body, world::kFootCenter),
                    .probes = has(body, world::kProbes)};
  if (traits.has_gravity_scale != 0) behavior.gravity_scale = traits.gravity_scale;
  if (has(body, world::kCarries | world::kCarriesNot)) behavior.carries = has(body, world::kCarries);
  return behavior;
}

world::Turn to_turn(Arguments& given, double angle, double spin) {
  return {given.number(angle, -kMaxAngle, kMaxAngle, "an angle must be within 1,000,000"),
          given.number(spin, -world::kMaxSpin, world::kMaxSpin, "a spin must be within 4,096")};
}

// A world keeps no angles or spins until it needs them.
Status turn_to(world::World& own, uint32_t slot, world::Turn turn) {
  if (own.state.turns.empty() && turn.angle == 0 && turn.spin == 0) return {};
  return own.set_turn(slot, turn.angle, turn.spin);
}

void check_mass(Arguments& given, double mass) { given.require(mass > 0, "a mass must be above 0"); }

}  // namespace

Result<EntityId> World::add_entity(const EntityOptions& options) {
  world::World& own = parts_->world;
  Arguments given(*parts_);
  const world::Point position = given.position(options.position);
  const world::Point velocity{given.speed(options.velocity.x), given.speed(options.velocity.y)};
  check_mass(given, options.mass);
  const world::Turn turn = to_turn(given, options.angle, options.spin);
  const world::Traits traits = to_traits(given, options.behavior);
  given.require(own.state.bodies.size() - own.removed_count < world::kMaxEntities,
                "a world may have at most 1,000,000 entities");
  given.need_ids(1);
  if (given.refused()) return given.status();

  if (2 * own.removed_count > own.state.bodies.size() + kSpareGaps) own.compact();
  // So that memory cannot run out once the entity is there.
  if (turn.angle != 0 || turn.spin != 0) own.state.turns.reserve(own.state.bodies.size() + 1);
  const uint32_t flags = flags_of(options.behavior) | (options.flip_x ? world::kFlipX : 0);
  const uint32_t slot = own.add_entity(position.x, position.y, options.mass, flags);
  store(own.state.bodies[slot].velocity, velocity);
  // It has no hitbox that could be refused.
  static_cast<void>(turn_to(own, slot, turn));
  own.set_traits(slot, traits);
  return EntityId{own.state.bodies[slot].id};
}

Result<EntityId> World::add_entity(const EntityOptions& options, const HitboxOptions& hitbox) {
  const Result<EntityId> entity = add_entity(options);
  if (!entity.ok()) return entity;
  const Status status = add_hitbox(entity.value, hitbox).status;
  if (status.ok()) return entity;
  // Takes back the entity, and its id.
  static_cast<void>(remove(entity.value));
  parts_->world.compact();
  --parts_->world.state.next_id;
  return status;
}

Status World::remove(EntityId entity) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (!given.refused()) parts_->world.remove_entity(slot);
  return given.status();
}

Result<EntityOptions> World::entity(EntityId entity) const {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (given.refused()) return given.status();
  const world::World& own = parts_->world;
  const world::Body& body = own.state.bodies[slot];
  const world::Turn turn = own.state.turns.empty() ? world::Turn{} : own.state.turns[slot];
  return EntityOptions{in_px(load<world::Point>(body.position)),
                       velocity_in_px(body.velocity),
                       body.mass,
                       turn.angle,
                       turn.spin,
                       has(body, world::kFlipX),
                       behavior_of(body, own.traits_of(slot))};
}

std::span<const EntityId> World::entity_ids() {
  parts_->world.compact();
  parts_->entity_ids.clear();
  for (const world::Body& body : parts_->world.state.bodies) parts_->entity_ids.push(EntityId{body.id});
  return span_of(parts_->entity_ids);
}

std::span<const Point> World::positions() {
  parts_->world.compact();
  parts_->positions.clear();
  for (const world::Body& body : parts_->world.state.bodies)
    parts_->positions.push(in_px(load<world::Point>(body.position)));
  return span_of(parts_->positions);
}

Status World::teleport(EntityId entity, Point to) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const world::Point position = given.position(to);
  return given.refused() ? given.status() : parts_->world.teleport(slot, position.x, position.y);
}

Status World::set_velocity(EntityId entity, Point velocity) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const world::Point speeds{given.speed(velocity.x), given.speed(velocity.y)};
  if (!given.refused()) store(parts_->world.state.bodies[slot].velocity, speeds);
  return given.status();
}

Status World::set_mass(EntityId entity, double mass) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  check_mass(given, mass);
  return given.refused() ? given.status() : parts_->world.set_mass(slot, mass);
}

Status World::set_turn(EntityId entity, double angle, double spin) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const world::Turn turn = to_turn(given, angle, spin);
  return given.refused() ? given.status() : turn_to(parts_->world, slot, turn);
}

Status World::set_flip_x(EntityId entity, bool flipped) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (given.refused()) return given.status();
  const uint32_t others = parts_->world.state.bodies[slot].flags & world::kOptionFlags & ~world::kFlipX;
  return parts_->world.set_options(slot, others | (flipped ? world::kFlipX : 0));
}

Status World::set_behavior(EntityId entity, const Behavior& behavior) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const world::Traits traits = to_traits(given, behavior);
  if (given.refused()) return given.status();
  world::World& own = parts_->world;
  own.set_traits(slot, traits);
  // Only mirroring can be refused.
  return own.set_options(slot, flags_of(behavior) | (own.state.bodies[slot].flags & world::kFlipX));
}

Status World::ignore(EntityId entity, EntityId other, bool ignored) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const uint32_t other_slot = given.entity(other);
  given.require(entity != other, "an entity cannot ignore itself");
  if (!given.refused()) parts_->world.ignore(slot, other_slot, ignored);
  return given.status();
}

Status World::attach(EntityId child, EntityId parent, Point offset) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(child);
  const uint32_t parent_slot = given.entity(parent);
  const world::Point at = given.offset(offset, 1.0 * world::kMaxAttachmentOffset / world::kPixel,
                                       "an attachment's offset must be within 10,000 px");
  return given.refused() ? given.status() : parts_->world.attach(slot, parent_slot, at.x, at.y);
}

Status World::detach(EntityId child) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(child);
  if (!given.refused()) parts_->world.detach(slot);
  return given.status();
}

}  // namespace carom
