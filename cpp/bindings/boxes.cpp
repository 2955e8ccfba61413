#include <cstddef>

#include "bindings/bind.h"
#include "core/memory.h"
#include "world/queries/queries.h"
#include "world/save/recorded_world.h"
#include "world/tiles/probe.h"

namespace carom::world {
namespace {

// web/src/worlds/boxes/layout.ts reads and writes these records by the word.
static_assert(sizeof(Body) == 48 && offsetof(Body, flags) == 20 && offsetof(Body, mass) == 32);
static_assert(sizeof(Event) == 64 && sizeof(Contact) == 44 && offsetof(CastHit, contact) == 24);
static_assert(offsetof(Hitbox, id) == 16 && offsetof(Hitbox, group) == 36 && offsetof(Traits, frame) == 72);

// Holds the record that a call takes or gives.
alignas(16) unsigned char staging[128];
Array<uint32_t> found_ids;
Array<ProbePoint> probe_points;

void destroy_world(RecordedWorld* world) {
  destroy_simulation(world);
  found_ids.release();
  probe_points.release();
}

// In the order of `Part` in layout.ts.
const void* address_of(RecordedWorld& world, uint32_t part) {
  const State& state = world.state;
  const TileMap& tiles = world.tiles;
  const void* const parts[] = {&state.tick,      &state.next_id,         &state.gravity,  &state.bodies,
                               &state.hitboxes,  &state.traits,          &state.overlaps, &state.triggers,
                               &tiles.layers,    &tiles.cells,           &tiles.types,    &tiles.boxes,
                               &world.positions, &world.events,          &world.contacts, &world.touching_is_stale,
                               &world.listening, &world.world_listening, &found_ids,      &probe_points,
                               staging};
  return parts[part];
}

Status decode(RecordedWorld& world, uint32_t group_count, uint32_t name_count) {
  return world.decode(transfer_bytes().data(), transfer_bytes().size(), group_count, name_count);
}
void encode(RecordedWorld& world) { world.encode(transfer_bytes()); }

void query(World& world, const Rect& area, uint32_t groups, uint32_t ignored) {
  query_box(world, area, {groups, ignored}, found_ids);
}

// The hit replaces the box in `staging`.
bool cast_staged(World& world, int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored) {
  const Rect box = *reinterpret_cast<Rect*>(staging);
  return cast(world, box, dx, dy, {groups, ignored}, *reinterpret_cast<CastHit*>(staging));
}

uint32_t probe(World& world, uint32_t layer, const Rect& box) {
  return probe_layer(world.tiles, world.tiles.layers[layer], box, probe_points);
}

}  // namespace

CAROM_EXPORT void boxStep(World* world) { world->step(); }
CAROM_EXPORT void boxSettle(World* world) { world->settle(); }
CAROM_EXPORT uint32_t boxTouching(World* world, uint32_t entity) { return world->touching(entity); }

EMSCRIPTEN_BINDINGS(boxes) {
  bind<&create<RecordedWorld>>("boxCreate");
  bind<&destroy_world>("boxDestroy");
  bind<&World::init>("boxInit");
  bind<&address_of>("boxAddressOf");
  bind<&World::set_gravity>("boxSetGravity");
  bind<&World::define_group>("boxDefineGroup");
  bind<&World::retract_overlap>("boxRetractOverlap");
  bind<&World::compact>("boxCompact");

  bind<&World::add_entity>("boxAddEntity");
  bind<&World::remove_entity>("boxRemoveEntity");
  bind<&World::teleport>("boxTeleport");
  bind<&World::set_mass>("boxSetMass");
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
  bind<&query>("boxQuery");
  bind<&cast_staged>("boxCast");

  bind<&create<Checkpoint>>("boxCreateCheckpoint");
  bind<&destroy<Checkpoint>>("boxDestroyCheckpoint");
  bind<&RecordedWorld::save>("boxSave");
  bind<&RecordedWorld::rewind>("boxRewind");
  bind<&RecordedWorld::checksum>("boxChecksum");
  bind<&encode>("boxEncode");
  bind<&decode>("boxDecode");
  bind<&RecordedWorld::adopt>("boxAdopt");
}

}  // namespace carom::world
