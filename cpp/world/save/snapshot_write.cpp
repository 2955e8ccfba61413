// Format 1. snapshot_read.cpp reads it, and tests/fixtures holds a sample that must always restore.
#include <cstddef>

#include "core/bytes.h"
#include "core/checksum.h"
#include "world/save/recorded_world.h"

namespace carom::world {
namespace {

static_assert(offsetof(Body, first_hitbox) == 40 && sizeof(Traits) == 96 && sizeof(Hitbox) == 40 &&
                  sizeof(Overlap) == 28 && sizeof(TileTrigger) == 28 && sizeof(Exemption) == 12 &&
                  sizeof(Layer) == 52 && sizeof(TileType) == 32,
              "These records are stored as they are: changing one needs a new format.");

// Feeds a snapshot or a checksum, with one copy of the code for both.
class StateWriter {
 public:
  explicit StateWriter(ByteWriter& bytes) : bytes_(&bytes) {}
  explicit StateWriter(Checksum& checksum) : checksum_(&checksum) {}

  void write(const State& state, const TileState& tiles) {
    put(state.tick);
    put(state.next_id);
    put(state.gravity);
    put(state.groups);
    put(state.bodies.size());
    for (const Body& body : state.bodies) put_entity(state, body);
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
  }

 private:
  // Hitboxes and traits go with their entity, since their slots depend on what was removed before.
  void put_entity(const State& state, Body body) {
    const uint32_t first = body.first_hitbox;
    const uint32_t traits = body.traits;
    body.flags &= kStoredFlags;
    body.traits = traits != 0 ? 1 : 0;
    body.first_hitbox = 0;
    for (uint32_t slot = first; slot != kNone; slot = state.hitboxes[slot].next) ++body.first_hitbox;
    put(body);
    if (traits != 0) put(state.traits[traits]);
    for (uint32_t slot = first; slot != kNone; slot = state.hitboxes[slot].next) {
      Hitbox hitbox = state.hitboxes[slot];
      hitbox.owner = hitbox.next = 0;
      if (checksum_ != nullptr) hitbox.name = hitbox.side_by_name = 0;
      put(hitbox);
    }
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
  StateWriter(sum).write(state, tiles);
  sum.write(history_.hash_of_cells(tiles));
  return sum.value();
}

void RecordedWorld::encode(Array<uint8_t>& bytes) {
  compact();
  ByteWriter writer(bytes);
  StateWriter(writer).write(state, tiles);
  // The cells, as runs: a length and a tile.
  for (const uint32_t* next = tiles.cells.begin(); next != tiles.cells.end();) {
    const uint32_t* const first = next;
    while (next != tiles.cells.end() && *next == *first) ++next;
    write_short_number(bytes, static_cast<uint32_t>(next - first));
    write_short_number(bytes, *first);
  }
}

}  // namespace carom::world
