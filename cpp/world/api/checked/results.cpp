#include "world/api/checked/arguments.h"

// From the core's records to what carom::World gives.
namespace carom::entities {

static_assert(static_cast<uint32_t>(EventType::kTileLeave) == world::kTileLeaveEvent &&
              static_cast<uint32_t>(Side::kNone) == world::kNoSide && kSnapshotVersion == world::kSnapshotFormat);

Point in_px(world::Point point) { return {1.0 * point.x / world::kPixel, 1.0 * point.y / world::kPixel}; }

Box in_px(const world::Rect& box) {
  const Point corner = in_px(world::Point{box[world::kLeft], box[world::kUp]});
  const Point size = in_px(world::Point{box.size(world::kX), box.size(world::kY)});
  return {corner.x, corner.y, size.x, size.y};
}

Point velocity_in_px(const int32_t* velocity) {
  return {1.0 * velocity[world::kX] / world::kSpeedUnit, 1.0 * velocity[world::kY] / world::kSpeedUnit};
}

HitboxId id_of_hitbox(const world::World& world, uint32_t slot) {
  const world::Hitbox& hitbox = world.state.hitboxes[slot];
  return {EntityId{holder_id(world, hitbox)}, hitbox.id};
}

Contact to_contact(const world::World& world, const world::Contact& contact) {
  // The core names the entity that moves the hitbox, which may be another's that is attached to it.
  const uint32_t slot = world.find_hitbox(contact.other_id, contact.other_hitbox_id);
  const world::Vec2 normal = world::to_vec2({contact.normal[world::kX], contact.normal[world::kY]});
  const world::Vec2 unit = world::length_of(normal) == 0 ? normal : world::normalized(normal);
  const bool is_tile = contact.layer_id != 0;
  return {
      static_cast<Side>(contact.side),
      slot != world::kNone ? id_of_hitbox(world, slot) : HitboxId{EntityId{contact.other_id}, contact.other_hitbox_id},
      is_tile ? Cell{LayerId{contact.layer_id}, contact.column, contact.row} : Cell{},
      is_tile ? contact.tile : 0,
      {unit.x, unit.y},
      velocity_in_px(contact.velocity)};
}

Event to_event(const world::World& world, const world::Event& event) {
  Event made{static_cast<EventType>(event.type), EntityId{event.entity_id}};
  if (event.type == world::kCrushedEvent) {
    made.teleported = (event.detail & world::kDetailTeleported) != 0;
    made.on_y = (event.detail & world::kDetailOnY) != 0;
  } else if (event.type == world::kHitEvent) {
    made.contact = to_contact(world, event.contact);
    made.speed = 1.0 * event.detail / world::kSpeedUnit;
  } else if (event.type >= world::kSeparateEvent) {
    made.hitbox = {made.entity, event.hitbox_id};
    made.contact = to_contact(world, event.contact);
    made.contact.side = Side::kNone;
    made.primary = event.type <= world::kCollisionEvent && event.detail == 1;
  }
  return made;
}

}  // namespace carom::entities
