#pragma once

#include "bindings/bind.h"
#include "core/bytes.h"
#include "core/checksum.h"
#include "core/memory.h"

// What DiscWorld and Match do alike with the transfer buffer.

namespace carom {

template <class World>
void encode_snapshot(World& world) {
  ByteWriter out(transfer_bytes());
  world.write(out);
}

// JavaScript owns `scratch`, so that running out of memory half way leaks nothing.
template <class World, class Snapshot>
Status decode_snapshot(World& world, Snapshot& scratch) {
  ByteReader in(transfer_bytes().data(), transfer_bytes().size());
  World::read(in, scratch);
  const Status status = in.finish();
  if (status.ok()) world.adopt(scratch);
  return status;
}

}  // namespace carom
