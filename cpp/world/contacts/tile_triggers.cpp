#include "world/contacts/sensors.h"

// The events of hitboxes in tiles that do not block them.
namespace carom::world {
namespace {

void notify_trigger(World& world, const TileTrigger& trigger, EventType type, uint32_t time) {
  const uint32_t entity = entity_of(world, trigger.shape);
  if (entity == kNone || !listens(world, entity, bit(type))) return;
  Event& event = queue_event(world, entity, type, time);
  event.hitbox_id = trigger.shape.hitbox_id;
  event.contact.layer_id = trigger.layer_id;
  event.contact.column = trigger.column;
  event.contact.row = trigger.row;
  event.contact.tile = trigger.tile;
}

void trace_cells(World& world, uint32_t hitbox, uint32_t groups, uint8_t kinds) {
  ContactScratch& scratch = world.contact_scratch;
  const uint32_t entity = world.broadphase.owners[hitbox];
  const Rect box = turned_box(world, hitbox);
  Array<Waypoint>& path = scratch.paths[0];
  trace_path(world, entity, path);
  for (uint32_t i = path.size() - 1; i > 0 && scratch.found.size() < kMaxTileTriggers; --i) {
    const int32_t* const from = path[i].position;
    const int32_t* const to = path[i - 1].position;
    world.tiles.for_each_shape(swept_area(box, &path[i - 1], &path[i] + 1), groups, kinds, [&](const TileShape& shape) {
      double enter = 0;
      double leave = 0;
      if (scratch.found.size() >= kMaxTileTriggers || !crossing(box, from, to, shape.box, enter, leave)) return;
      const int32_t* const start = path.back().position;
      bool at_start = overlaps(shifted(box, start[kX], start[kY]), shape.box);
      bool at_end = overlaps(box, shape.box);
      if (shape.is_slope() || shape.outline != nullptr || world.state.hitboxes[hitbox].shape != 0) {
        const ShapedPair shaped(world, hitbox, kNone, &shape);
        if (!shaped.meets_on(leg_of(from, to, path[i].time, path[i - 1].time), enter)) return;
        at_start = shaped.overlaps_at(to_vec2({start[kX], start[kY]}), 0);
        at_end = shaped.overlaps_at({}, 1);
      }
      const double time = path[i].time + enter * (path[i - 1].time - path[i].time);
      scratch.found.push({{world.state.hitboxes[hitbox].id, shape.layer->id, shape.row, shape.column, shape.tile},
                          {hitbox, hitbox},
                          static_cast<uint32_t>(time * (UINT32_MAX / kInstants)),
                          at_start,
                          at_end});
    });
  }
}

inline void find_cells(World& world, uint32_t hitbox, const Rect& area, uint32_t groups, uint8_t kinds) {
  if ((groups & world.tiles.groups_in_use) == 0) return;
  if ((world.tiles.occupancy.kinds_in(area, groups) & (kinds | kForeignCell)) != 0)
    trace_cells(world, hitbox, groups, kinds);
}

}  // namespace

void update_tile_triggers(World& world) {
  ContactScratch& scratch = world.contact_scratch;
  Array<TileTrigger>& triggers = world.state.triggers;
  scratch.found.clear();
  for (uint32_t i = 0; (scratch.swept_groups & scratch.tile_reporters) != 0 && i < scratch.swept.size(); ++i) {
    const auto& [area, hitbox, group] = scratch.swept[i];
    const uint32_t open_groups = world.tiles.has_open_cells ? world.derived.blocks[group % kBallGroups] : 0;
    find_cells(world, hitbox, area, world.derived.reports[group % kBallGroups], kAllCells);
    find_cells(world, hitbox, area, open_groups, kOpenCell);
  }
  if (triggers.empty() && scratch.found.empty()) return;
  sort_sensor_pairs(scratch);
  scratch.old_triggers.swap(triggers);
  triggers.clear();
  const SensorPair* seen = scratch.found.begin();
  const TileTrigger* old = scratch.old_triggers.begin();
  while (seen != scratch.found.end() || old != scratch.old_triggers.end()) {
    int32_t order = old == scratch.old_triggers.end() ? 1 : -1;
    if (order < 0 && seen != scratch.found.end()) {
      const uint32_t key[5] = {old->shape.hitbox_id, old->layer_id, old->row, old->column, old->tile};
      order = compare_keys(key, seen->key, 5);
    }
    if (order <= 0) {
      if (order == 0 ? goes_on(*seen) : is_unchanged(world, old->shape)) {
        triggers.push(*old);
      } else {
        notify_trigger(world, *old, kTileLeaveEvent, 0);
      }
      ++old;
    } else if (triggers.size() + (scratch.old_triggers.end() - old) < kMaxTileTriggers) {
      const uint32_t* const key = seen->key;
      const TileTrigger& trigger = triggers.push({shape_id_of(world, seen->slot[0]), key[1], key[2], key[3], key[4]});
      notify_trigger(world, trigger, kTileEnterEvent, seen->time);
    }
    if (order >= 0) ++seen;
  }
}

}  // namespace carom::world
