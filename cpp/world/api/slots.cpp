#include "core/memory.h"
#include "world/api/whole_world.h"

namespace carom {
namespace {

static_assert(world::kShapeBytes ==
              world::Shape{world::ShapeKind::kPolygon, 0, world::kMaxPoints}.size() * sizeof(world::Point));
static_assert(world::kRecordBytes >= sizeof(world::Traits));

world::WholeWorld& whole(WorldSlots* slots) { return static_cast<world::WholeWorld&>(*slots); }
world::RecordedWorld& world_of(WorldSlots* slots) { return whole(slots).world; }

}  // namespace

WorldSlots* WorldSlots::make() { return create<world::WholeWorld>(); }
void WorldSlots::discard(WorldSlots* slots) { destroy(&whole(slots)); }
void WorldSlots::init(double gravity_x, double gravity_y) { world_of(this).init(gravity_x, gravity_y); }

const void* WorldSlots::address_of(world::Part part) {
  using enum world::Part;
  const world::WholeWorld& all = whole(this);
  const world::RecordedWorld& own = all.world;
  const void* parts[static_cast<size_t>(kCount)] = {};
  const auto place = [&parts](world::Part each, const void* address) { parts[static_cast<size_t>(each)] = address; };
  place(kTick, &own.state.tick);
  place(kNextId, &own.state.next_id);
  place(kGravity, &own.state.gravity);
  place(kBodies, &own.state.bodies);
  place(kHitboxes, &own.state.hitboxes);
  place(kTraits, &own.state.traits);
  place(kOverlaps, &own.state.overlaps);
  place(kTriggers, &own.state.triggers);
  place(kLayers, &own.tiles.layers);
  place(kCells, &own.tiles.cells);
  place(kTypes, &own.tiles.types);
  place(kBoxes, &own.tiles.boxes);
  place(kPositions, &own.positions);
  place(kEvents, &own.events);
  place(kContacts, &own.contacts);
  place(kTouchingIsStale, &own.touching_is_stale);
  place(kListening, &own.listening);
  place(kWorldListening, &own.world_listening);
  place(kProbePoints, &all.probe_points);
  place(kShapes, &own.state.shapes);
  place(kTurns, &own.state.turns);
  place(kAttachments, &own.state.attachments);
  place(kTileShapes, &own.tiles.shapes);
  place(kCastHits, &all.cast_hits);
  place(kVelocities, &own.velocities);
  place(kPhysicalGroups, &own.state.groups.physical);
  place(kJoints, &own.state.balls.joints);
  return parts[static_cast<size_t>(part)];
}

uint32_t WorldSlots::slot_count() {
  return world::max(world_of(this).state.hitboxes.size(), world_of(this).state.bodies.size());
}

void WorldSlots::step() { world_of(this).step(); }
void WorldSlots::settle() { world_of(this).settle(); }
uint32_t WorldSlots::compact() { return world_of(this).compact(); }
void WorldSlots::set_gravity(double x, double y) { world_of(this).set_gravity(x, y); }

Status WorldSlots::define_group(uint32_t group, bool physical, uint32_t with, uint32_t overlaps) {
  return world_of(this).define_group(group, physical, with, overlaps);
}

void WorldSlots::retract_overlap(uint32_t hitbox_id, uint32_t other_hitbox_id) {
  world_of(this).retract_overlap(hitbox_id, other_hitbox_id);
}

uint32_t WorldSlots::add_entity(int32_t x, int32_t y, double mass, uint32_t options, int32_t width, int32_t height,
                                uint32_t group) {
  const uint32_t entity = world_of(this).add_entity(x, y, mass, options, {width, height}, group);
  return world_of(this).state.bodies[entity].first_hitbox;
}

void WorldSlots::remove_entity(uint32_t entity) { world_of(this).remove_entity(entity); }
Status WorldSlots::teleport(uint32_t entity, int32_t x, int32_t y) { return world_of(this).teleport(entity, x, y); }
Status WorldSlots::set_mass(uint32_t entity, double mass) { return world_of(this).set_mass(entity, mass); }

Status WorldSlots::set_turn(uint32_t entity, double angle, double spin) {
  return world_of(this).set_turn(entity, angle, spin);
}

Status WorldSlots::set_options(uint32_t entity, uint32_t options) {
  return world_of(this).set_options(entity, options);
}

void WorldSlots::set_traits(uint32_t entity, const world::Traits& traits) { world_of(this).set_traits(entity, traits); }
double WorldSlots::gravity_scale(uint32_t entity) { return world_of(this).gravity_scale(entity); }
void WorldSlots::get_velocities(bool fills) { world_of(this).get_velocities(fills); }
uint32_t WorldSlots::set_velocities() { return world_of(this).set_velocities(); }

void WorldSlots::ignore(uint32_t entity, uint32_t other, bool ignored) {
  world_of(this).ignore(entity, other, ignored);
}

Status WorldSlots::attach(uint32_t child, uint32_t parent, int32_t x, int32_t y) {
  return world_of(this).attach(child, parent, x, y);
}

void WorldSlots::detach(uint32_t child) { world_of(this).detach(child); }
uint32_t WorldSlots::root_of(uint32_t entity) { return world::root_of(world_of(this), entity); }
const void* WorldSlots::attachment_of(uint32_t entity) { return world::attachment_of(world_of(this), entity); }

uint32_t WorldSlots::touching(uint32_t entity) { return world_of(this).touching(entity); }
void WorldSlots::find_contacts(uint32_t entity) { world_of(this).find_contacts(entity); }
void WorldSlots::find_ground(uint32_t entity) { world_of(this).find_ground(entity); }
void WorldSlots::move_by(uint32_t entity, int32_t dx, int32_t dy) { world_of(this).move_by(entity, dx, dy); }
bool WorldSlots::fits(uint32_t entity, const world::Rect& offset) { return world_of(this).fits(entity, offset); }
bool WorldSlots::in_tile(uint32_t entity, uint32_t tile) { return world_of(this).in_tile(entity, tile); }
void WorldSlots::drop_through(uint32_t entity) { world_of(this).drop_through(entity); }

Status WorldSlots::add_hitbox(uint32_t entity, const world::Hitbox& wanted, uint32_t& slot, const world::Shape* shape) {
  return world_of(this).add_hitbox(entity, wanted, slot, shape);
}

Status WorldSlots::set_hitbox(uint32_t hitbox, const world::Hitbox& wanted, const world::Shape* shape) {
  return world_of(this).set_hitbox(hitbox, wanted, shape);
}

void WorldSlots::remove_hitbox(uint32_t hitbox) { world_of(this).remove_hitbox(hitbox); }

double WorldSlots::distance_to(uint32_t hitbox, int32_t x, int32_t y) {
  return world::distance_to(world_of(this), hitbox, {x, y}, __builtin_inf());
}

void WorldSlots::add_joint(const world::Joint& wanted) { world::add_joint(world_of(this), wanted); }

void WorldSlots::set_joint(uint32_t joint, const world::Joint& wanted) {
  world::set_joint(world_of(this), joint, wanted);
}

void WorldSlots::remove_joint(uint32_t joint) { world::remove_joint(world_of(this), joint); }

const world::Layer& WorldSlots::open_layer(const world::Layer& wanted) { return world_of(this).open_layer(wanted); }
void WorldSlots::finish_layer() { world_of(this).finish_layer(); }
void WorldSlots::drop_layer(uint32_t layer) { world_of(this).drop_layer(layer); }

void WorldSlots::change_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile) {
  world_of(this).change_tile(layer, column, row, tile);
}

uint32_t WorldSlots::probe(uint32_t layer, const world::Rect& box) {
  const world::TileMap& tiles = world_of(this).tiles;
  return probe_layer(tiles, tiles.layers[layer], box, whole(this).probe_points);
}

Status WorldSlots::place_shape(world::Shape& shape, int32_t x, int32_t y) {
  world::Point* const outline = reinterpret_cast<world::Point*>(&shape) + world::Shape::kHeader + shape.count;
  if (const Status status = validate_shape(shape, outline); !status.ok()) return status;
  place_outline(shape.kind, shape.points(), shape.count, {}, outline);
  world::WholeWorld& all = whole(this);
  all.placed_outline = shape.outline({x, y});
  all.placed_bounds = all.placed_outline.bounds();
  return contains(world::kWorld, all.placed_bounds) ? Status()
                                                    : Status::refused("it must lie within 4,000,000 px of the origin");
}

const void* WorldSlots::query_box(int32_t left, int32_t top, int32_t right, int32_t bottom, uint32_t groups,
                                  uint32_t ignored) {
  return &query(world_of(this), {{left, top, right, bottom}}, nullptr, {groups, ignored});
}

const void* WorldSlots::query_shape(uint32_t groups, uint32_t ignored) {
  world::WholeWorld& all = whole(this);
  return &query(all.world, all.placed_bounds, &all.placed_outline, {groups, ignored});
}

uint32_t WorldSlots::cast_box(int32_t left, int32_t top, int32_t right, int32_t bottom, int32_t dx, int32_t dy,
                              uint32_t groups, uint32_t ignored, bool finds_all) {
  world::WholeWorld& all = whole(this);
  cast(all.world, {{{left, top, right, bottom}}, nullptr, {dx, dy}, {groups, ignored}, finds_all}, all.cast_hits);
  return all.cast_hits.size();
}

uint32_t WorldSlots::cast_shape(int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored) {
  world::WholeWorld& all = whole(this);
  cast(all.world, {all.placed_bounds, &all.placed_outline, {dx, dy}, {groups, ignored}, false}, all.cast_hits);
  return all.cast_hits.size();
}

uint32_t WorldSlots::nearest(int32_t x, int32_t y, double reach, uint32_t groups, uint32_t ignored) {
  return nearest_hitbox(world_of(this), {x, y}, reach, {groups, ignored});
}

world::Checkpoint* WorldSlots::make_checkpoint() { return create<world::Checkpoint>(); }
void WorldSlots::discard_checkpoint(world::Checkpoint* checkpoint) { destroy(checkpoint); }
void WorldSlots::save(world::Checkpoint& checkpoint) { world_of(this).save(checkpoint); }
void WorldSlots::rewind(const world::Checkpoint& checkpoint) { world_of(this).rewind(checkpoint); }
uint32_t WorldSlots::checksum() { return world_of(this).checksum(); }

std::span<const uint8_t> WorldSlots::snapshot() {
  Array<uint8_t>& bytes = whole(this).bytes;
  bytes.clear();
  world_of(this).encode(bytes);
  return {bytes.data(), bytes.size()};
}

void WorldSlots::release_snapshot() { whole(this).bytes.release(); }

Status WorldSlots::decode(std::span<const uint8_t> snapshot, uint32_t group_count, uint32_t name_count,
                          uint32_t version) {
  return world_of(this).decode(snapshot.data(), snapshot.size(), group_count, name_count, version);
}

void WorldSlots::adopt(WorldSlots& decoded) { world_of(this).adopt(world_of(&decoded)); }

}  // namespace carom
