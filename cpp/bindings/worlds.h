#pragma once

// What the bindings of the worlds do alike.

#include <cstdint>
#include <span>
#include <utility>

#include "bindings/bind.h"

namespace carom {

// For a class whose constructor allocates. Unwinding to JavaScript runs no destructor, so this one is called by hand.
template <class World>
World* create_world() {
  World world;
  if (can_allocate(sizeof(World))) return new (allocate(sizeof(World))) World(std::move(world));
  { const World dropped = std::move(world); }
  out_of_memory();
}

// A span crosses as the address of these two words, which hold until the next.
struct SpanWords {
  const void* data;
  uint32_t count;
};

template <class Item>
const SpanWords* words_of(std::span<const Item> items) {
  static SpanWords words;
  words = {items.data(), static_cast<uint32_t>(items.size())};
  return &words;
}

template <class World>
const SpanWords* take_snapshot(World& world) {
  return words_of(world.snapshot());
}

template <class World>
Status restore_transferred(World& world, uint32_t version) {
  return world.restore({transfer_bytes().data(), transfer_bytes().size()}, version);
}

template <class World>
void release_workspace(World& world) {
  world.release_workspace();
}

}  // namespace carom
