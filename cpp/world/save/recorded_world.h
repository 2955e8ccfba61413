#pragma once

#include <cstddef>
#include <cstdint>

#include "core/array.h"
#include "core/status.h"
#include "world/save/tile_history.h"
#include "world/world.h"

namespace carom::world {

constexpr uint32_t kSnapshotFormat = 2;

// web/src/worlds/boxes/limits.ts refuses calls at the same figures.
constexpr uint32_t kMaxEntities = 1'000'000;
constexpr uint32_t kMaxHitboxes = 2'000'000;
constexpr uint32_t kMaxLayers = 4096;
constexpr uint32_t kMaxCells = 1U << 26;
constexpr uint32_t kMaxTileTypes = 1U << 16;
constexpr uint32_t kMaxBoxesOfTile = 256;
constexpr uint32_t kMaxShapesOfTile = 256;
constexpr int32_t kMaxTileSize = 1'000'000 * kPixel;

struct Checkpoint {
  Checkpoint() = default;
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint() { release_version(tiles); }

  State state;
  TileVersion* tiles = nullptr;
};

// A World that can be saved and brought back. Its tiles must be changed through the calls here.
class RecordedWorld : public World {
 public:
  const Layer& open_layer(const Layer& wanted);
  void drop_layer(uint32_t layer);
  void change_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile);

  void save(Checkpoint& checkpoint);
  // Leaves `listening` as it was, slot for slot.
  void rewind(const Checkpoint& checkpoint);

  uint32_t checksum();
  void encode(Array<uint8_t>& bytes);
  // Fills a new world, on which init() was not called. If it refuses, that world is fit only to be destroyed.
  Status decode(const uint8_t* bytes, size_t count, uint32_t group_count, uint32_t name_count,
                uint32_t format = kSnapshotFormat);
  // Takes the contents of a decoded world, which is then fit only to be destroyed.
  // Checkpoints from before keep a copy of the old tiles.
  void adopt(RecordedWorld& decoded);

 private:
  TileHistory history_;
  Array<uint32_t> decoded_ids_;
};

}  // namespace carom::world
