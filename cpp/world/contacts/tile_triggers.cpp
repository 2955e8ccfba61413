#include "world/contacts/sightings.h"
#include "world/stages.h"

// Stage 4, for hitboxes in tiles that do not block them.
namespace carom::world {
namespace {

// A slope is tested at so many places on the way through its cell.
constexpr int32_t kSlopeSamples = 8;

void notify_visit(World& world, const TileTrigger& visit, EventType type, uint32_t time) {
  const uint32_t entity = entity_of(world, visit.shape);
  if (entity == kNone || !listens(world, entity, bit(type))) return;
  Event& event = queue_event(world, entity, type, time);
  event.hitbox_id = visit.shape.hitbox_id;
  event.contact.layer_id = visit.layer_id;
  event.contact.column = visit.column;
  event.contact.row = visit.row;
  event.contact.tile = visit.tile;
}

void sight_cells(World& world, uint32_t entity, uint32_t hitbox, uint32_t groups, uint8_t kinds) {
  Scratch& scratch = world.scratch;
  if ((groups & world.tiles.groups_in_use) == 0) return;
  const Rect& box = world.box_of(hitbox);
  Array<Waypoint>& path = scratch.paths[0];
  trace_path(world, entity, path);
  for (uint32_t i = path.size() - 1; i > 0 && scratch.sightings.size() < kMaxTileTriggers; --i) {
    const int32_t* const from = path[i].position;
    const int32_t* const to = path[i - 1].position;
    world.tiles.for_each_shape(swept_area(box, &path[i - 1], &path[i] + 1), groups, kinds, [&](const TileShape& shape) {
      double enter = 0;
      double leave = 0;
      if (scratch.sightings.size() >= kMaxTileTriggers || !crossing(box, from, to, shape.box, enter, leave)) return;
      bool inside = !shape.is_slope();
      for (int32_t sample = 0; sample <= kSlopeSamples && !inside; ++sample) {
        const double share = enter + (leave - enter) * sample / kSlopeSamples;
        const auto at = [&](Axis axis) { return from[axis] + nearest((to[axis] - from[axis]) * share); };
        inside = overlaps(shifted(box, at(kX), at(kY)), shape);
      }
      if (!inside) return;
      const double time = path[i].time + enter * (path[i - 1].time - path[i].time);
      scratch.sightings.push({{world.state.hitboxes[hitbox].id, shape.layer->id, shape.row, shape.column, shape.tile},
                              {hitbox, hitbox},
                              static_cast<uint32_t>(time * (UINT32_MAX / kInstants)),
                              overlaps(shifted(box, path.back().position[kX], path.back().position[kY]), shape),
                              overlaps(box, shape)});
    });
  }
}

}  // namespace

void update_tile_triggers(World& world) {
  Scratch& scratch = world.scratch;
  Array<TileTrigger>& triggers = world.state.triggers;
  scratch.sightings.clear();
  if (scratch.logs_paths && world.tiles.groups_in_use != 0) {
    const auto groups_of = [&world](uint32_t hitbox) {
      return (reported_by(world, hitbox) | (world.tiles.has_open_cells ? blockers_of(world, hitbox) : 0)) &
             world.tiles.groups_in_use;
    };
    for_each_reporter(world, /*skips_calm=*/false, groups_of,
                      [&world](uint32_t entity, uint32_t hitbox, uint32_t groups) {
                        sight_cells(world, entity, hitbox, groups & reported_by(world, hitbox), kAllCells);
                        sight_cells(world, entity, hitbox, groups & blockers_of(world, hitbox), kOpenCell);
                      });
  }
  if (triggers.empty() && scratch.sightings.empty()) return;
  merge_sightings(scratch.sightings);
  scratch.old_triggers.swap(triggers);
  triggers.clear();
  const Sighting* seen = scratch.sightings.begin();
  const TileTrigger* old = scratch.old_triggers.begin();
  while (seen != scratch.sightings.end() || old != scratch.old_triggers.end()) {
    int32_t order = old == scratch.old_triggers.end() ? 1 : -1;
    if (order < 0 && seen != scratch.sightings.end()) {
      const uint32_t key[5] = {old->shape.hitbox_id, old->layer_id, old->row, old->column, old->tile};
      order = compare_keys(key, seen->key, 5);
    }
    if (order <= 0) {
      if (order == 0 ? goes_on(*seen) : is_unchanged(world, old->shape)) {
        triggers.push(*old);
      } else {
        notify_visit(world, *old, kTileLeaveEvent, 0);
      }
      ++old;
    } else if (triggers.size() + (scratch.old_triggers.end() - old) < kMaxTileTriggers) {
      const uint32_t* const key = seen->key;
      const TileTrigger& visit = triggers.push({shape_id_of(world, seen->slot[0]), key[1], key[2], key[3], key[4]});
      notify_visit(world, visit, kTileEnterEvent, seen->time);
    }
    if (order >= 0) ++seen;
  }
}

}  // namespace carom::world
