#pragma once

#include <cstdint>
#include <utility>

#include "world/tiles/tiles.h"

namespace carom::world {

// The tiles as a checkpoint saw them. Counts its holders.
struct TileVersion;
void release_version(TileVersion* version);

// Lets checkpoints share one tile map. A version is kept as the edits that lead to it from a neighbouring version,
// and so on to the live tiles; going to one turns those links round, so every other stays reachable.
class TileHistory {
 public:
  TileHistory() = default;
  TileHistory(const TileHistory&) = delete;
  TileHistory& operator=(const TileHistory&) = delete;
  ~TileHistory() { forget(); }
  void swap(TileHistory& other) {
    std::swap(head_, other.head_);
    std::swap(weight_, other.weight_);
    std::swap(hash_, other.hash_);
    std::swap(hash_is_known_, other.hash_is_known_);
  }

  // Makes room to note an edit, which must then be noted once it is made.
  void prepare_edit(const TileMap& tiles);
  void note_edit(const TileMap& tiles, uint32_t layer, uint32_t index, uint32_t before);
  // Call before layers are added, removed or replaced. Versions that lean on the live tiles get a copy instead.
  void detach(const TileMap& tiles);

  // The caller holds the result.
  TileVersion* current();
  // Returns whether the layers may have changed, and not only their cells.
  bool go_to(TileVersion* version, TileMap& tiles);

  // Kept up to date edit by edit, so that a checksum need not read a huge map.
  uint64_t hash_of_cells(const TileMap& tiles);

 private:
  void forget();
  void drop_unheld_head();
  void rehash(uint32_t cell, uint32_t before, uint32_t after);
  void make_and_invert(TileVersion& version, TileMap& tiles);

  TileVersion* head_ = nullptr;  // The version whose edits lead from the live tiles.
  uint32_t weight_ = 0;          // Of all that leans on the live tiles, counted in edits.
  uint64_t hash_ = 0;
  bool hash_is_known_ = false;
};

}  // namespace carom::world
