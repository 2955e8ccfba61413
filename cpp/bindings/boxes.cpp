#include "bindings/bind.h"
#include "core/memory.h"
#include "world/queries/queries.h"
#include "world/save/recorded_world.h"
#include "world/tiles/probe.h"

namespace carom::world {
namespace {

// Holds the record that a call takes or gives.
alignas(16) unsigned char staging[128];
// The same for a Shape. A query's outline and bounds are kept beside it.
Point staged_shape[Shape{ShapeKind::kPolygon, 0, kMaxPoints}.size()];
Outline staged_outline;
Rect staged_bounds;
Array<CastHit> cast_hits;
Array<ProbePoint> probe_points;

void destroy_world(RecordedWorld* world) {
  destroy_simulation(world);
  cast_hits.release();
  probe_points.release();
}

// In the order of `Part` in layout.ts.
const void* address_of(RecordedWorld& world, uint32_t part) {
  const State& state = world.state;
  const TileMap& tiles = world.tiles;
  const void* const parts[] = {&state.tick,        &state.next_id,
                               &state.gravity,     &state.bodies,
                               &state.hitboxes,    &state.traits,
                               &state.overlaps,    &state.triggers,
                               &tiles.layers,      &tiles.cells,
                               &tiles.types,       &tiles.boxes,
                               &world.positions,   &world.events,
                               &world.contacts,    &world.touching_is_stale,
                               &world.listening,   &world.world_listening,

                               &probe_points,      staging,
                               staged_shape,       &state.shapes,
                               &state.turns,       &state.attachments,
                               &tiles.shapes,      &cast_hits,
                               &world.velocities,  &state.groups.physical,
                               &state.balls.joints};
  return parts[part];
}

// A game holds on to `positions` while it asks queries or reads `velocities`, and a heap that grows empties that view.
// So the calls that may outdate it leave room for what those need.
void leave_room_for_queries(const World& world) {
  constexpr size_t kBytesPerThing = 40;
  keep_headroom(32'768 + kBytesPerThing * max(world.state.hitboxes.size(), world.state.bodies.size()));
}

void adopt(RecordedWorld& world, RecordedWorld& decoded) {
  world.adopt(decoded);
  leave_room_for_queries(world);
}

Status decode(RecordedWorld& world, uint32_t group_count, uint32_t name_count, uint32_t format) {
  return world.decode(transfer_bytes().data(), transfer_bytes().size(), group_count, name_count, format);
}
void encode(RecordedWorld& world) { world.encode(transfer_bytes()); }

double distance_to_hitbox(const World& world, uint32_t hitbox, int32_t x, int32_t y) {
  return distance_to(world, hitbox, {x, y}, __builtin_inf());
}

uint32_t probe(World& world, uint32_t layer, const Rect& box) {
  return probe_layer(world.tiles, world.tiles.layers[layer], box, probe_points);
}

}  // namespace

CAROM_EXPORT void boxStep(World* world) {
  world->step();
  leave_room_for_queries(*world);
}
CAROM_EXPORT void boxSettle(World* world) { world->settle(); }
CAROM_EXPORT uint32_t boxCompact(World* world) { return world->compact(); }
// Returns the slot of its box, which it has unless the width is 0.
CAROM_EXPORT uint32_t boxAddEntity(World* world, int32_t x, int32_t y, double mass, uint32_t options, int32_t width,
                                   int32_t height, uint32_t group) {
  const uint32_t entity = world->add_entity(x, y, mass, options, {width, height}, group);
  leave_room_for_queries(*world);
  return world->state.bodies[entity].first_hitbox;
}
CAROM_EXPORT void boxRemoveEntity(World* world, uint32_t entity) { world->remove_entity(entity); }
CAROM_EXPORT uint32_t boxTouching(World* world, uint32_t entity) { return world->touching(entity); }
CAROM_EXPORT void boxGetVelocities(World* world, bool fills) { world->get_velocities(fills); }
CAROM_EXPORT uint32_t boxSetVelocities(World* world) { return world->set_velocities(); }

// Checks the staged shape, and puts it at x, y for the queries that follow. Returns why it is refused, or null.
CAROM_EXPORT const char* boxPlaceShape(int32_t x, int32_t y) {
  Point* const points = staged_shape + Shape::kHeader;
  const Shape& shape = Shape::before(points);
  if (const Status status = validate_shape(shape, points + shape.count); !status.ok()) return status.reason();
  place_outline(shape.kind, points, shape.count, {}, points + shape.count);
  staged_outline = shape.outline({x, y});
  staged_bounds = staged_outline.bounds();
  return contains(kWorld, staged_bounds) ? nullptr : "it must lie within 4,000,000 px of the origin";
}

// These two return the list of slots, and the next two how many hits there are.
CAROM_EXPORT const void* boxQueryBox(World* world, int32_t left, int32_t top, int32_t right, int32_t bottom,
                                     uint32_t groups, uint32_t ignored) {
  return &query(*world, {{left, top, right, bottom}}, nullptr, {groups, ignored});
}
CAROM_EXPORT const void* boxQueryShape(World* world, uint32_t groups, uint32_t ignored) {
  return &query(*world, staged_bounds, &staged_outline, {groups, ignored});
}
CAROM_EXPORT uint32_t boxCastBox(World* world, int32_t left, int32_t top, int32_t right, int32_t bottom, int32_t dx,
                                 int32_t dy, uint32_t groups, uint32_t ignored, bool finds_all) {
  cast(*world, {{{left, top, right, bottom}}, nullptr, {dx, dy}, {groups, ignored}, finds_all}, cast_hits);
  return cast_hits.size();
}
CAROM_EXPORT uint32_t boxCastShape(World* world, int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored) {
  cast(*world, {staged_bounds, &staged_outline, {dx, dy}, {groups, ignored}, false}, cast_hits);
  return cast_hits.size();
}
CAROM_EXPORT uint32_t boxNearest(World* world, int32_t x, int32_t y, double reach, uint32_t groups, uint32_t ignored) {
  return nearest_hitbox(*world, {x, y}, reach, {groups, ignored});
}

EMSCRIPTEN_BINDINGS(boxes) {
  bind<&create<RecordedWorld>>("boxCreate");
  bind<&destroy_world>("boxDestroy");
  bind<&World::init>("boxInit");
  bind<&address_of>("boxAddressOf");
  bind<&World::set_gravity>("boxSetGravity");
  bind<&World::define_group>("boxDefineGroup");
  bind<&World::retract_overlap>("boxRetractOverlap");

  bind<&World::teleport>("boxTeleport");
  bind<&World::set_mass>("boxSetMass");
  bind<&World::set_turn>("boxSetTurn");
  bind<&World::attach>("boxAttach");
  bind<&World::detach>("boxDetach");
  bind<&add_joint>("boxAddJoint");
  bind<&set_joint>("boxSetJoint");
  bind<&remove_joint>("boxRemoveJoint");
  bind<&root_of>("boxRootOf");
  bind<&attachment_of>("boxAttachmentOf");
  bind<&World::set_options>("boxSetOptions");
  bind<&World::set_traits>("boxSetTraits");
  bind<&World::gravity_scale>("boxGravityScale");
  bind<&World::ignore>("boxIgnore");
  bind<&World::find_contacts>("boxFindContacts");
  bind<&World::find_ground>("boxFindGround");
  bind<&World::move_by>("boxMoveBy");
  bind<&World::fits>("boxFits");
  bind<&World::in_tile>("boxInTile");
  bind<&World::drop_through>("boxDropThrough");

  bind<&World::add_hitbox>("boxAddHitbox");
  bind<&World::set_hitbox>("boxSetHitbox");
  bind<&World::remove_hitbox>("boxRemoveHitbox");

  bind<&RecordedWorld::open_layer>("boxOpenLayer");
  bind<&World::finish_layer>("boxFinishLayer");
  bind<&RecordedWorld::drop_layer>("boxDropLayer");
  bind<&RecordedWorld::change_tile>("boxChangeTile");
  bind<&probe>("boxProbe");
  bind<&distance_to_hitbox>("boxDistanceTo");

  bind<&create<Checkpoint>>("boxCreateCheckpoint");
  bind<&destroy<Checkpoint>>("boxDestroyCheckpoint");
  bind<&RecordedWorld::save>("boxSave");
  bind<&RecordedWorld::rewind>("boxRewind");
  bind<&RecordedWorld::checksum>("boxChecksum");
  bind<&encode>("boxEncode");
  bind<&decode>("boxDecode");
  bind<&adopt>("boxAdopt");
}

}  // namespace carom::world
