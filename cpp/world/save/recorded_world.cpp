#include "world/save/recorded_world.h"

#include <cstring>
#include <utility>

#include "world/state/edits.h"

namespace carom::world {
namespace {

void copy_state(State& to, const State& from) {
  // Names every member, so that a new one cannot be forgotten here.
  const auto& [tick, next_id, gravity, groups, bodies, hitboxes, shapes, turns, attachments, traits, overlaps, triggers,
               exemptions, balls, revision] = from;
  // Should memory run out on the way, nothing is known of what is there.
  if (std::exchange(to.revision, 0) != revision || revision == 0) {
    to.hitboxes = hitboxes;
    to.shapes = shapes;
    to.attachments = attachments;
  }
  to.turns = turns;
  to.balls = balls;
  to.tick = tick;
  to.next_id = next_id;
  std::memcpy(to.gravity, gravity, sizeof gravity);
  to.groups = groups;
  to.bodies = bodies;
  to.traits = traits;
  to.overlaps = overlaps;
  to.triggers = triggers;
  to.exemptions = exemptions;
  to.revision = revision;
}

// Takes out of the index what will be another hitbox, or none. Filing the rest again would cost several steps.
bool thin_index(World& world, const State& coming) {
  const State& state = world.state;
  const bool is_whole = !world.activity.stepping && state.revision != 0 && state.revision == world.derived.revision;
  if (!is_whole || std::memcmp(&state.groups, &coming.groups, sizeof(Groups)) != 0) return false;
  for (uint32_t slot = 0; slot < state.hitboxes.size(); ++slot) {
    if (!world.broadphase.holds(slot)) continue;
    const Hitbox& now = state.hitboxes[slot];
    const Hitbox* const then = slot < coming.hitboxes.size() ? &coming.hitboxes[slot] : nullptr;
    const bool stays = then != nullptr && then->id == now.id && then->group == now.group && then->enabled != 0 &&
                       coming.bodies[then->owner].id == state.bodies[now.owner].id;
    if (!stays) remove_proxy(world, slot);
  }
  return true;
}

}  // namespace

const Layer& RecordedWorld::open_layer(const Layer& wanted) {
  history_.detach(tiles);
  return begin_layer(wanted);
}

void RecordedWorld::drop_layer(uint32_t layer) {
  history_.detach(tiles);
  remove_layer(layer);
}

void RecordedWorld::change_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile) {
  const uint32_t index = row * tiles.layers[layer].count[kX] + column;
  const uint32_t before = tiles.cells[tiles.layers[layer].first_cell + index];
  if (tile == before) return;
  history_.prepare_edit(tiles);
  set_tile(layer, column, row, tile);
  history_.note_edit(tiles, layer, index, before);
}

void RecordedWorld::save(Checkpoint& checkpoint) {
  compact();
  copy_state(checkpoint.state, state);
  // Letting go first spares a reused checkpoint's edits from being kept for nobody.
  release_version(std::exchange(checkpoint.tiles, nullptr));
  checkpoint.tiles = history_.current();
}

void RecordedWorld::rewind(const Checkpoint& checkpoint) {
  const bool layers_differ = history_.go_to(checkpoint.tiles, tiles);
  const bool rebuilds = layers_differ || state.revision != checkpoint.state.revision;
  const bool keeps_index = rebuilds && thin_index(*this, checkpoint.state);
  if (rebuilds) derived.revision = 0;
  copy_state(state, checkpoint.state);
  rebuild_caches(keeps_index);
}

void RecordedWorld::adopt(RecordedWorld& decoded) {
  history_.detach(tiles);
  // A checkpoint that is reused must not take its old revision for a new one.
  decoded.derived.last_revision = derived.last_revision;
  static_cast<World&>(*this) = std::move(static_cast<World&>(decoded));
  history_.swap(decoded.history_);
  decoded_ids_.swap(decoded.decoded_ids_);
  revise(*this);
}

}  // namespace carom::world
