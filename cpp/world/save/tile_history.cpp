#include "world/save/tile_history.h"

#include <utility>

#include "core/memory.h"

namespace carom::world {

struct TileEdit {
  uint32_t layer;
  uint32_t index;
  uint32_t tile;
};

struct TileVersion {
  uint32_t holders = 1;
  TileVersion* base = nullptr;  // Null if the edits start from `copy`, or in the head from the live tiles.
  Array<TileEdit> edits;        // To be made from last to first.
  TileState copy;
};

namespace {

constexpr uint32_t kVersionWeight = 32;
constexpr uint32_t kSpareWeight = 1 << 14;

uint64_t hash_of_cell(uint32_t cell, uint32_t tile) {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  const uint64_t product = (uint64_t{cell} << 32 | tile) * kMultiplier;
  const uint64_t mixed = (product ^ product >> 32) * kMultiplier;
  return mixed ^ mixed >> 32;
}

void swap_tiles(TileState& a, TileState& b) {
  a.layers.swap(b.layers);
  a.cells.swap(b.cells);
  a.types.swap(b.types);
  a.boxes.swap(b.boxes);
  a.shapes.swap(b.shapes);
}

}  // namespace

void release_version(TileVersion* version) {
  while (version != nullptr && --version->holders == 0) destroy(std::exchange(version, version->base));
}

void TileHistory::prepare_edit(const TileMap& tiles) {
  drop_unheld_head();
  // Once the edits outweigh the map, a copy is smaller, and an old checkpoint stops growing.
  if (weight_ > tiles.cells.size() + kSpareWeight) detach(tiles);
  if (head_ != nullptr) head_->edits.reserve(head_->edits.size() + 1);
}

void TileHistory::note_edit(const TileMap& tiles, uint32_t layer, uint32_t index, uint32_t before) {
  const uint32_t cell = tiles.layers[layer].first_cell + index;
  rehash(cell, before, tiles.cells[cell]);
  if (head_ == nullptr) return;
  head_->edits.push({layer, index, before});
  ++weight_;
}

void TileHistory::detach(const TileMap& tiles) {
  drop_unheld_head();
  if (head_ != nullptr) {
    release_version(current());
    head_->copy = tiles;
  }
  forget();
}

void TileHistory::forget() {
  release_version(std::exchange(head_, nullptr));
  weight_ = 0;
  hash_is_known_ = false;
}

TileVersion* TileHistory::current() {
  drop_unheld_head();
  if (head_ == nullptr || !head_->edits.empty()) {
    auto* const fresh = create<TileVersion>();
    if (head_ != nullptr) {
      head_->base = fresh;
      ++fresh->holders;
    }
    release_version(std::exchange(head_, fresh));
    weight_ += kVersionWeight;
  }
  ++head_->holders;
  return head_;
}

bool TileHistory::go_to(TileVersion* version, TileMap& tiles) {
  if (version == head_ && version->edits.empty()) return false;
  release_version(current());

  // Nothing may fail once the links are turned, and a copy from before a restore can outgrow the caches.
  const TileVersion* last = version;
  while (last->base != nullptr) last = last->base;
  tiles.kinds.reserve(last->copy.cells.size());
  tiles.bounds.reserve(last->copy.layers.size());

  // Turns the links round, so that they lead from the far end, which has no edits, to `version`.
  TileVersion* end = nullptr;
  for (TileVersion* next = version; next != nullptr;) {
    TileVersion* const base = std::exchange(next->base, end);
    end = std::exchange(next, base);
  }
  const bool is_copy = end != head_;
  if (is_copy) {
    swap_tiles(head_->copy, tiles);
    swap_tiles(end->copy, tiles);
    tiles.rebuild();
    weight_ = 0;
    hash_is_known_ = false;
  }
  for (TileVersion* at = end; at != version; at = at->base) {
    make_and_invert(*at->base, tiles);
    at->edits.swap(at->base->edits);
  }
  // `version` is now a base and the head, in place of the far end and the old head.
  version->holders += 2;
  release_version(end);
  release_version(std::exchange(head_, version));
  return is_copy;
}

uint64_t TileHistory::hash_of_cells(const TileMap& tiles) {
  if (hash_is_known_) return hash_;
  hash_ = 0;
  for (uint32_t cell = 0; cell < tiles.cells.size(); ++cell) {
    if (tiles.cells[cell] != 0) rehash(cell, 0, tiles.cells[cell]);
  }
  hash_is_known_ = true;
  return hash_;
}

void TileHistory::drop_unheld_head() {
  if (head_ == nullptr || head_->holders > 1) return;
  release_version(std::exchange(head_, nullptr));
  weight_ = 0;
}

void TileHistory::rehash(uint32_t cell, uint32_t before, uint32_t after) {
  hash_ += hash_of_cell(cell, after) - hash_of_cell(cell, before);
}

// Makes a version's edits, and leaves in it those that undo them.
void TileHistory::make_and_invert(TileVersion& version, TileMap& tiles) {
  Array<TileEdit>& edits = version.edits;
  for (uint32_t i = 0; i < edits.size() / 2; ++i) std::swap(edits[i], edits[edits.size() - 1 - i]);
  for (TileEdit& edit : edits) {
    const Layer& layer = tiles.layers[edit.layer];
    const uint32_t cell = layer.first_cell + edit.index;
    const uint32_t tile = std::exchange(edit.tile, tiles.cells[cell]);
    tiles.put(layer, edit.index, tile);
    rehash(cell, edit.tile, tile);
  }
}

}  // namespace carom::world
