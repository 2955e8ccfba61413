#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "carom/disc_world.h"
#include "core/checksum.h"
#include "discs/simulation.h"

namespace carom::test {

using namespace discs;

// The same numbers with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed * 0x9e3779b97f4a7c15 + 1) {}

  uint32_t below(uint32_t count) { return static_cast<uint32_t>(real(0, count)); }
  double real(double low, double high) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return low + (high - low) * static_cast<double>(state_ >> 11) * 0x1p-53;
  }
  bool chance(double share) { return real(0, 1) < share; }
  Vec2 point(double reach) { return Vec2{real(-reach, reach), real(-reach, reach)}; }
  template <class T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }

 private:
  uint64_t state_;
};

inline void add_box(Simulation& world, double reach) {
  for (const Vec2 normal : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    world.add_wall({.point = normal, .offset = -reach, .kind = WallKind::kPlane});
  }
}

// `segment` gives all but its kind and ends.
inline void add_segment(Simulation& world, Vec2 from, Vec2 to, Wall segment = {}) {
  segment.kind = WallKind::kSegment;
  segment.v0 = world.add_wall({.point = from}).id;
  segment.v1 = world.add_wall({.point = to}).id;
  world.add_wall(segment);
}

// Elastic discs with radii from 4 to 8, which cover about `fill` of a square. Returns half its side.
inline double add_gas(Simulation& world, Random& random, uint32_t count, double fill, Vec2 center = Vec2{}) {
  const double reach = std::sqrt(count * 117 / fill) / 2;
  for (uint32_t i = 0; i < count; ++i) {
    const Vec2 at = center + random.point(reach);
    world.add_disc(at, {.velocity = random.point(3), .damping = 1, .radius = random.real(4, 8), .b_coef = 1});
  }
  return reach;
}

template <class World>
Array<uint8_t> snapshot_of(World& world) {
  Array<uint8_t> bytes;
  ByteWriter out(bytes);
  world.write(out);
  return bytes;
}

template <class Snapshot, class World, class Bytes>
Status restore(World& world, const Bytes& bytes, uint32_t version = kSnapshotVersion) {
  ByteReader in(bytes.data(), bytes.size());
  Snapshot state;
  world.read(in, version, state);
  const Status status = in.finish();
  if (status.ok()) world.adopt(state);
  return status;
}

}  // namespace carom::test
