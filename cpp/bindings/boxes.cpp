#include "bindings/bind.h"
#include "bindings/worlds.h"
#include "carom/world_slots.h"
#include "core/memory.h"

namespace carom {
namespace {

// The record that a call takes or gives, and after it the same for a shape.
struct alignas(16) Staging {
  unsigned char record[world::kRecordBytes];
  unsigned char shape[world::kShapeBytes];
} staging;

const void* staged_record() { return staging.record; }
const void* staged_shape() { return staging.shape; }

void destroy_world(WorldSlots* world) {
  WorldSlots::discard(world);
  transfer_bytes().release();
}

// A game holds on to `positions` while it asks queries or reads `velocities`, and a heap that grows empties that view.
// So the calls that may outdate it leave room for what those need.
void leave_room_for_queries(WorldSlots& world) {
  constexpr size_t kBytesPerThing = 40;
  keep_headroom(32'768 + kBytesPerThing * world.slot_count());
}

void adopt(WorldSlots& world, WorldSlots& decoded) {
  world.adopt(decoded);
  leave_room_for_queries(world);
}

Status decode(WorldSlots& world, uint32_t group_count, uint32_t name_count, uint32_t version) {
  return world.decode({transfer_bytes().data(), transfer_bytes().size()}, group_count, name_count, version);
}

}  // namespace

CAROM_EXPORT void boxStep(WorldSlots* world) {
  world->step();
  leave_room_for_queries(*world);
}
CAROM_EXPORT void boxSettle(WorldSlots* world) { world->settle(); }
CAROM_EXPORT uint32_t boxCompact(WorldSlots* world) { return world->compact(); }
CAROM_EXPORT uint32_t boxAddEntity(WorldSlots* world, int32_t x, int32_t y, double mass, uint32_t options,
                                   int32_t width, int32_t height, uint32_t group) {
  const uint32_t hitbox = world->add_entity(x, y, mass, options, width, height, group);
  leave_room_for_queries(*world);
  return hitbox;
}
CAROM_EXPORT void boxRemoveEntity(WorldSlots* world, uint32_t entity) { world->remove_entity(entity); }
CAROM_EXPORT uint32_t boxTouching(WorldSlots* world, uint32_t entity) { return world->touching(entity); }
CAROM_EXPORT void boxGetVelocities(WorldSlots* world, bool fills) { world->get_velocities(fills); }
CAROM_EXPORT uint32_t boxSetVelocities(WorldSlots* world) { return world->set_velocities(); }

CAROM_EXPORT const char* boxPlaceShape(WorldSlots* world, world::Shape* shape, int32_t x, int32_t y) {
  return world->place_shape(*shape, x, y).reason();
}
CAROM_EXPORT const void* boxQueryBox(WorldSlots* world, int32_t left, int32_t top, int32_t right, int32_t bottom,
                                     uint32_t groups, uint32_t ignored) {
  return world->query_box(left, top, right, bottom, groups, ignored);
}
CAROM_EXPORT const void* boxQueryShape(WorldSlots* world, uint32_t groups, uint32_t ignored) {
  return world->query_shape(groups, ignored);
}
CAROM_EXPORT uint32_t boxCastBox(WorldSlots* world, int32_t left, int32_t top, int32_t right, int32_t bottom,
                                 int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored, bool finds_all) {
  return world->cast_box(left, top, right, bottom, dx, dy, groups, ignored, finds_all);
}
CAROM_EXPORT uint32_t boxCastShape(WorldSlots* world, int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored) {
  return world->cast_shape(dx, dy, groups, ignored);
}
CAROM_EXPORT uint32_t boxNearest(WorldSlots* world, int32_t x, int32_t y, double reach, uint32_t groups,
                                 uint32_t ignored) {
  return world->nearest(x, y, reach, groups, ignored);
}

EMSCRIPTEN_BINDINGS(boxes) {
  bind<&WorldSlots::make>("boxCreate");
  bind<&destroy_world>("boxDestroy");
  bind<&WorldSlots::init>("boxInit");
  bind<&WorldSlots::address_of>("boxAddressOf");
  bind<&staged_record>("boxStagedRecord");
  bind<&staged_shape>("boxStagedShape");
  bind<&WorldSlots::set_gravity>("boxSetGravity");
  bind<&WorldSlots::define_group>("boxDefineGroup");
  bind<&WorldSlots::retract_overlap>("boxRetractOverlap");

  bind<&WorldSlots::teleport>("boxTeleport");
  bind<&WorldSlots::set_mass>("boxSetMass");
  bind<&WorldSlots::set_turn>("boxSetTurn");
  bind<&WorldSlots::attach>("boxAttach");
  bind<&WorldSlots::detach>("boxDetach");
  bind<&WorldSlots::add_joint>("boxAddJoint");
  bind<&WorldSlots::set_joint>("boxSetJoint");
  bind<&WorldSlots::remove_joint>("boxRemoveJoint");
  bind<&WorldSlots::root_of>("boxRootOf");
  bind<&WorldSlots::attachment_of>("boxAttachmentOf");
  bind<&WorldSlots::set_options>("boxSetOptions");
  bind<&WorldSlots::set_traits>("boxSetTraits");
  bind<&WorldSlots::gravity_scale>("boxGravityScale");
  bind<&WorldSlots::ignore>("boxIgnore");
  bind<&WorldSlots::find_contacts>("boxFindContacts");
  bind<&WorldSlots::find_ground>("boxFindGround");
  bind<&WorldSlots::move_by>("boxMoveBy");
  bind<&WorldSlots::fits>("boxFits");
  bind<&WorldSlots::in_tile>("boxInTile");
  bind<&WorldSlots::drop_through>("boxDropThrough");

  bind<&WorldSlots::add_hitbox>("boxAddHitbox");
  bind<&WorldSlots::set_hitbox>("boxSetHitbox");
  bind<&WorldSlots::remove_hitbox>("boxRemoveHitbox");

  bind<&WorldSlots::open_layer>("boxOpenLayer");
  bind<&WorldSlots::finish_layer>("boxFinishLayer");
  bind<&WorldSlots::drop_layer>("boxDropLayer");
  bind<&WorldSlots::change_tile>("boxChangeTile");
  bind<&WorldSlots::probe>("boxProbe");
  bind<&WorldSlots::distance_to>("boxDistanceTo");

  bind<&WorldSlots::make_checkpoint>("boxCreateCheckpoint");
  bind<&WorldSlots::discard_checkpoint>("boxDestroyCheckpoint");
  bind<&WorldSlots::save>("boxSave");
  bind<&WorldSlots::rewind>("boxRewind");
  bind<&WorldSlots::checksum>("boxChecksum");
  bind<&take_snapshot<WorldSlots>>("boxSnapshot");
  bind<&WorldSlots::release_snapshot>("boxReleaseSnapshot");
  bind<&decode>("boxDecode");
  bind<&adopt>("boxAdopt");
}

}  // namespace carom
