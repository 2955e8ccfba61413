// Format 2. snapshot_read.cpp reads it and format 1, and tests/fixtures holds samples that must always restore.
#include <cstddef>

#include "core/bytes.h"
#include "core/checksum.h"
#include "world/save/recorded_world.h"
#include "world/state/entity_rules.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {
namespace {

static_assert(offsetof(Body, first_hitbox) == 40 && sizeof(Traits) == 112 && sizeof(Hitbox) == 48 &&
                  sizeof(Overlap) == 28 && sizeof(TileTrigger) == 28 && sizeof(Exemption) == 12 &&
                  sizeof(Layer) == 60 && sizeof(TileType) == 40 && sizeof(Attachment) == 20 && sizeof(Joint) == 48 &&
                  sizeof(Trace) == 16 && sizeof(Impulse) == 16,
              "These records are stored as they are: changing one needs a new format.");

// Feeds a snapshot or a checksum, with one copy of the code for both.
class StateWriter {
 public:
  explicit StateWriter(ByteWriter& bytes) : bytes_(&bytes) {}
  explicit StateWriter(Checksum& checksum) : checksum_(&checksum) {}

  void write(const World& world) {
    const State& state = world.state;
    const TileState& tiles = world.tiles;
    put(state.tick);
    put(state.next_id);
    put(state.gravity);
    put(state.groups);
    put(state.bodies.size());
    for (uint32_t entity = 0; entity < state.bodies.size(); ++entity) put_entity(world, entity);
    put_turns(state.turns);
    put_list(state.attachments);
    put_list(state.balls.joints);
    put_list(state.balls.traces);
    put_list(state.balls.between_balls);
    put_list(state.balls.against_surfaces);
    put(state.overlaps.size());
    for (Overlap overlap : state.overlaps) {
      for (ShapeId& shape : overlap.shape) shape.slot = 0;
      if (checksum_ != nullptr) overlap.untold = 0;
      put(overlap);
    }
    put(state.triggers.size());
    for (TileTrigger visit : state.triggers) {
      visit.shape.slot = 0;
      put(visit);
    }
    put_list(state.exemptions);
    put_list(tiles.layers);
    put_list(tiles.types);
    put_list(tiles.boxes);
    put_list(tiles.shapes);
  }

 private:
  // Hitboxes and traits go with their entity, since their slots depend on what was removed before.
  void put_entity(const World& world, uint32_t entity) {
    const State& state = world.state;
    Body body = state.bodies[entity];
    const HitboxesOf family(world, has(body, kInFamily) ? root_of(world, entity) : entity);
    const uint32_t traits = body.traits;
    body.flags &= kStoredFlags;
    body.traits = traits != 0 ? 1 : 0;
    body.first_hitbox = 0;
    for (const uint32_t slot : family) body.first_hitbox += holder_id(world, state.hitboxes[slot]) == body.id ? 1 : 0;
    put(body);
    if (traits != 0) put(state.traits[traits]);
    for (const uint32_t slot : family) {
      if (holder_id(world, state.hitboxes[slot]) == body.id) put_hitbox(world, state.hitboxes[slot]);
    }
  }

  // As its entity was given it. A shape's points follow.
  void put_hitbox(const World& world, const Hitbox& hitbox) {
    Hitbox stored = hitbox;
    stored.offset = hitbox.kind == ShapeKind::kBox ? local_box(world, hitbox) : Rect{};
    stored.owner = stored.next = stored.shape = 0;
    if (checksum_ != nullptr) stored.name = stored.side_by_name = 0;
    put(stored);
    if (hitbox.kind == ShapeKind::kBox) return;
    const Shape& shape = shape_of(world, hitbox);
    put_bytes(&shape, offsetof(Shape, hitbox));
    put_bytes(shape.points(), shape.count * sizeof(Point));
  }

  // Each that is not 0 with its entity's slot, and then kNone.
  void put_turns(const Array<Turn>& turns) {
    for (uint32_t entity = 0; entity < turns.size(); ++entity) {
      if (!any_lane(load<I32x4>(&turns[entity]) != 0)) continue;
      put(entity);
      put(turns[entity]);
    }
    put(kNone);
  }

  // No record has padding or holds a NaN.
  template <class T>
  void put(const T& value) {
    put_bytes(&value, sizeof value);
  }
  template <class T>
  void put_list(const Array<T>& items) {
    put(items.size());
    put_bytes(items.data(), items.size() * sizeof(T));
  }
  void put_bytes(const void* from, size_t count) {
    if (count == 0) return;
    if (checksum_ != nullptr) {
      checksum_->write_bytes(from, count);
    } else {
      bytes_->write_bytes(from, count);
    }
  }

  ByteWriter* bytes_ = nullptr;
  Checksum* checksum_ = nullptr;
};

// Seven bits a byte, the lowest first; the eighth says that more follow.
void write_short_number(Array<uint8_t>& bytes, uint32_t number) {
  for (; number >= 0x80; number >>= 7) bytes.push(static_cast<uint8_t>(number | 0x80));
  bytes.push(static_cast<uint8_t>(number));
}

}  // namespace

uint32_t RecordedWorld::checksum() {
  compact();
  Checksum sum;
  StateWriter(sum).write(*this);
  sum.write(history_.hash_of_cells(tiles));
  return sum.value();
}

void RecordedWorld::encode(Array<uint8_t>& bytes) {
  compact();
  ByteWriter writer(bytes);
  StateWriter(writer).write(*this);
  // The cells, as runs: a length and a tile.
  for (const uint32_t* next = tiles.cells.begin(); next != tiles.cells.end();) {
    const uint32_t* const first = next;
    while (next != tiles.cells.end() && *next == *first) ++next;
    write_short_number(bytes, static_cast<uint32_t>(next - first));
    write_short_number(bytes, *first);
  }
}

}  // namespace carom::world
