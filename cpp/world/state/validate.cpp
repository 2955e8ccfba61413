#include <cstring>

#include "core/assert.h"
#include "world/state/edits.h"

namespace carom::world {
namespace {

void validate_hitbox(const World& world, uint32_t entity, uint32_t slot) {
  const Body& body = world.state.bodies[entity];
  const Hitbox& hitbox = world.state.hitboxes[slot];
  const BroadPhase& broadphase = world.broadphase;
  CAROM_ASSERT(hitbox.id != 0 && hitbox.owner == entity);
  CAROM_ASSERT(broadphase.holds(slot) == (hitbox.enabled != 0));
  const Rect box = placed_box(hitbox.offset, body.position, body.flags);
  CAROM_ASSERT(contains(kWorld, box));
  // Sensors follow their entity only once the move is over.
  if (world.activity.stepping && blockers_of(world, slot) == 0) return;
  CAROM_ASSERT(contains(box, world.box_of(slot)) && contains(world.box_of(slot), box));
  if (!broadphase.holds(slot)) return;
  const ProxyGrid::Proxy& proxy = broadphase.proxies[slot];
  CAROM_ASSERT(broadphase.owners[slot] == entity && proxy.group % kBallGroups == hitbox.group);
  CAROM_ASSERT(contains(proxy.fat, box));
  CAROM_ASSERT((proxy.level != ProxyGrid::kNoLevel) == ((broadphase.indexed() & set_of(proxy.group)) != 0));
}

void validate_entity(const World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const Mover& mover = world.activity.movers[entity];
  for (Axis axis = 0; axis < 2; ++axis) {
    CAROM_ASSERT(abs(body.position[axis]) <= kWorldEdge && abs(body.velocity[axis]) <= kMaxSpeed);
    CAROM_ASSERT(abs<int32_t>(body.remainder[axis]) < kSpeedPerLength);
  }
  CAROM_ASSERT(mover.node == kNone && !has(mover, kLifted));
  if (!world.activity.stepping) {
    const Profile profile = profile_of(world, entity);
    CAROM_ASSERT(std::memcmp(&profile, &world.profiles[entity], sizeof profile) == 0);
    CAROM_ASSERT(mover.status == 0 && mover.ride == kNone && mover.last_waypoint == kNone && mover.due == 0);
    CAROM_ASSERT(world.positions[2 * entity] * kPixel == body.position[kX]);
    CAROM_ASSERT(world.positions[2 * entity + 1] * kPixel == body.position[kY]);
  }
  for (const uint32_t slot : HitboxesOf(world, entity)) validate_hitbox(world, entity, slot);
}

}  // namespace

void validate(const World& world) {
  const uint32_t count = world.state.bodies.size();
  CAROM_ASSERT(world.activity.movers.size() == count && world.profiles.size() == count);
  CAROM_ASSERT(world.positions.size() == 2 * count && world.listening.size() == count);
  CAROM_ASSERT(world.motion.nodes.empty() && world.motion.separations.empty());
  for (uint32_t entity = 0; entity < count; ++entity) {
    CAROM_ASSERT(entity == 0 || world.state.bodies[entity - 1].id < world.state.bodies[entity].id);
    if (!has(world.state.bodies[entity], kRemoved)) validate_entity(world, entity);
  }
}

}  // namespace carom::world
