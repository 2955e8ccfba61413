#pragma once

// What the public classes DiscWorld and Match share.

#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>

#include "carom/disc_world.h"
#include "core/bytes.h"
#include "core/memory.h"
#include "core/serial.h"
#include "discs/simulation.h"

namespace carom::discs {

// What a call needs for a while. The world owns it, since running out of memory in WebAssembly runs no destructor.
struct Workspace {
  Array<uint8_t> bytes;
  Array<Point> points;
  Array<DiscId> ids;
  State incoming;
};

inline bool has_nan(std::initializer_list<double> numbers) {
  bool found = false;
  for (const double number : numbers) found |= __builtin_isnan(number) != 0;
  return found;
}

Status refuse_nan();
Status check_version(uint32_t version);
// Before adding `more` to a list of `count` that holds at most `most`.
Status check_room(const State& state, uint32_t count, uint32_t more, uint32_t most);

// Makes a checkpoint's contents those of this world. They belong to none until the save is done.
template <class Saved, class Save>
void save_into(Saved*& saved, uint64_t serial, Save save) {
  if (saved == nullptr) saved = create<Saved>();
  if (std::exchange(saved->serial, 0) != serial) *saved = {};
  save(saved->state);
  saved->serial = serial;
}

template <class Saved>
Status check_saved(const Saved* saved, uint64_t serial) {
  return saved != nullptr && saved->serial == serial ? Status()
                                                     : Status::refused("the checkpoint is of something else");
}

template <class World>
std::span<const uint8_t> write_snapshot(World& world, Workspace& workspace) {
  workspace.bytes.clear();
  ByteWriter out(workspace.bytes);
  world.write(out);
  return {workspace.bytes.data(), workspace.bytes.size()};
}

}  // namespace carom::discs
