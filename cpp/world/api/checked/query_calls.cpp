// Queries, casts, and what a character's controller asks and does.

#include "world/api/checked/arguments.h"

namespace carom {

using namespace entities;

namespace {

// What a query looks in, or a cast moves.
struct Region {
  world::Point at{};
  world::Rect bounds{};
  const world::Outline* outline = nullptr;
};

Region point_region(Arguments& given, Point point, int32_t size) {
  const world::Point at = given.position(point);
  return {at, {{at.x, at.y, at.x + size, at.y + size}}};
}

Region shape_region(Parts& parts, Arguments& given, const Shape& shape) {
  const world::Point at = given.position(shape.at);
  if (shape.kind == Shape::Kind::kBox) return {at, given.box(box_of(shape))};
  world::Shape* const record = given.outline(shape, {});
  if (given.refused()) return {};
  const Status status = parts.place_shape(*record, at.x, at.y);
  given.require(status.ok(), status.reason());
  return {at, parts.placed_bounds, &parts.placed_outline};
}

// A bullet may outlive its owner, and a removed entity is in nobody's way.
world::QueryFilter to_filter(const world::World& own, const QueryOptions& options, uint32_t groups) {
  return {options.groups.value_or(groups), own.find_entity(static_cast<uint32_t>(options.ignore))};
}

Result<std::span<const HitboxId>> query_region(Parts& parts, Arguments& given, const Region& region,
                                               const QueryOptions& options) {
  if (given.refused()) return given.status();
  world::World& own = parts.world;
  parts.hitboxes.clear();
  for (const uint32_t slot : query(own, region.bounds, region.outline, to_filter(own, options, kAll)))
    parts.hitboxes.push(id_of_hitbox(own, slot));
  return span_of(parts.hitboxes);
}

Result<std::span<const CastHit>> cast_region(Parts& parts, Arguments& given, const Region& region, Point way,
                                             const QueryOptions& options, bool finds_all) {
  const world::Point move = given.way(way);
  if (given.refused()) return given.status();
  world::World& own = parts.world;
  cast(own, {region.bounds, region.outline, move, to_filter(own, options, own.state.groups.physical), finds_all},
       parts.cast_hits);
  parts.hits.clear();
  for (const world::CastHit& hit : parts.cast_hits) {
    const Contact contact = to_contact(own, hit.contact);
    parts.hits.push(
        {{(region.at.x + hit.shift[world::kX]) / world::kPixel, (region.at.y + hit.shift[world::kY]) / world::kPixel},
         hit.fraction,
         contact.normal,
         hit.hitbox == world::kNone ? HitboxId{} : id_of_hitbox(own, hit.hitbox),
         contact.cell,
         contact.tile});
  }
  return span_of(parts.hits);
}

template <class T>
Result<std::optional<T>> first_of(const Result<std::span<const T>>& all) {
  if (!all.ok()) return all.status;
  return all.value.empty() ? std::optional<T>() : all.value.front();
}

// Calls `find` with the entity's slot, and gives the contacts that it leaves.
template <class Find>
Result<std::span<const Contact>> contacts_from(Parts& parts, Arguments given, EntityId entity, Find find) {
  const uint32_t slot = given.entity(entity);
  if (given.refused()) return given.status();
  find(slot);
  parts.contacts.clear();
  for (const world::Contact& contact : parts.world.contacts) parts.contacts.push(to_contact(parts.world, contact));
  return span_of(parts.contacts);
}

}  // namespace

Result<std::span<const HitboxId>> World::query(Point point, const QueryOptions& options) {
  Arguments given(*parts_);
  return query_region(*parts_, given, point_region(given, point, 1), options);
}

Result<std::span<const HitboxId>> World::query(const Shape& shape, const QueryOptions& options) {
  Arguments given(*parts_);
  return query_region(*parts_, given, shape_region(*parts_, given, shape), options);
}

Result<std::optional<HitboxId>> World::nearest(Point to, double reach, const QueryOptions& options) {
  Arguments given(*parts_);
  const world::Point point = given.position(to);
  given.number(reach, 0, kInfinity, "reach must be 0 or more");
  if (given.refused()) return given.status();
  world::World& own = parts_->world;
  const uint32_t slot = nearest_hitbox(own, point, reach * world::kPixel, to_filter(own, options, kAll));
  return slot == world::kNone ? std::optional<HitboxId>() : id_of_hitbox(own, slot);
}

Result<std::optional<CastHit>> World::cast(const Shape& shape, Point way, const QueryOptions& options) {
  Arguments given(*parts_);
  return first_of(cast_region(*parts_, given, shape_region(*parts_, given, shape), way, options, false));
}

Result<std::optional<CastHit>> World::cast_ray(Point from, Point way, const QueryOptions& options) {
  Arguments given(*parts_);
  return first_of(cast_region(*parts_, given, point_region(given, from, 0), way, options, false));
}

Result<std::span<const CastHit>> World::cast_ray_all(Point from, Point way, const QueryOptions& options) {
  Arguments given(*parts_);
  return cast_region(*parts_, given, point_region(given, from, 0), way, options, true);
}

Result<Touching> World::touching(EntityId entity) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (given.refused()) return given.status();
  world::World& own = parts_->world;
  const uint32_t sides = own.touching_is_stale != 0 ? own.touching(slot) : own.state.bodies[slot].touching;
  const auto touches = [sides](world::Side side) { return (sides & world::bit(side)) != 0; };
  return Touching{touches(world::kLeft), touches(world::kUp), touches(world::kRight), touches(world::kDown)};
}

Result<std::span<const Contact>> World::contacts(EntityId entity) {
  return contacts_from(*parts_, Arguments(*parts_), entity,
                       [this](uint32_t slot) { parts_->world.find_contacts(slot); });
}

Result<std::optional<Contact>> World::ground(EntityId entity) {
  return first_of(
      contacts_from(*parts_, Arguments(*parts_), entity, [this](uint32_t slot) { parts_->world.find_ground(slot); }));
}

Result<std::span<const Contact>> World::move_by(EntityId entity, Point way) {
  Arguments given(*parts_);
  const world::Point move = given.way(way);
  return contacts_from(*parts_, given, entity, [&](uint32_t slot) { parts_->world.move_by(slot, move.x, move.y); });
}

Result<bool> World::fits(EntityId entity, Box offset) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  const world::Rect box = given.box(offset);
  if (given.refused()) return given.status();
  return parts_->world.fits(slot, box);
}

Result<bool> World::in_tile(EntityId entity, uint32_t tile) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (given.refused()) return given.status();
  return parts_->world.in_tile(slot, tile);
}

Status World::drop_through(EntityId entity) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (!given.refused()) parts_->world.drop_through(slot);
  return given.status();
}

}  // namespace carom
