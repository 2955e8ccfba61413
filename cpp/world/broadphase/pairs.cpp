#include "world/broadphase/pairs.h"

namespace carom::world {
namespace {

constexpr uint32_t kPairsAtOnce = 256;

// All are tested before any is copied, since a processor may hold a load back until it knows where earlier stores go.
Pair* copy_near(const Pair* pair, const Pair* last, const Rect* rects, I32x4 margin, Pair* out) {
  const I32x4 beyond = margin + 1;
  const auto spare = [&](const Pair& two) { return gaps(rects[two.slot[0]], rects[two.slot[1]]) - beyond; };
  uint32_t masks[kPairsAtOnce / 4];
  uint32_t* mask = masks;
  for (const Pair* four = pair; last - four >= 4; four += 4)
    *mask++ = lane_bits(spare(four[0]), spare(four[1]), spare(four[2]), spare(four[3]));
  for (const uint32_t* next = masks; next != mask; ++next, pair += 4) {
    uint32_t near = *next & *next >> 2;
    near &= near >> 1;
    const Pair four[4] = {pair[0], pair[1], pair[2], pair[3]};
    _Pragma("GCC unroll 4") for (uint32_t i = 0; i < 4; ++i) {
      *out = four[i];
      out += near >> 4 * i & 1;
    }
  }
  _Pragma("GCC unroll 1") for (; pair != last; ++pair) {
    *out = *pair;
    out += (lane_bits(spare(*pair)) + 1) >> 4;
  }
  return out;
}

}  // namespace

void keep_near(const Array<Pair>& pairs, const Rect* rects, I32x4 margin, Array<Pair>& near) {
  for (uint32_t at = 0; at < pairs.size(); at += kPairsAtOnce) {
    const uint32_t count = min(pairs.size() - at, kPairsAtOnce);
    near.reserve(near.size() + count);
    const Pair* const end = copy_near(&pairs[at], &pairs[at] + count, rects, margin, near.end());
    near.resize_for_overwrite(end - near.data());
  }
}

}  // namespace carom::world
