#pragma once

#include <bit>
#include <cstdint>

#include "core/array.h"
#include "discs/state/state.h"

namespace carom::discs {

// The discs that may overlap a later one, and so need their turn in this step.
struct Turns {
  static constexpr uint32_t kNoPartner = UINT32_MAX;

  // One past the last disc is always due, which ends a search for the next.
  DiscSet due;
  // By disc: it overlaps no later disc before this one.
  Array<uint32_t> first_partner;
  // Set once it no longer pays to keep track. `first_partner` then means nothing.
  bool for_everyone = false;

  void resize(uint32_t discs) {
    due.resize(discs + 1);
    first_partner.assign(discs, kNoPartner);
    clear();
  }
  void clear() {
    due.clear();
    due.add(first_partner.size());
    for_everyone = false;
  }

  // A disc with itself is no pair.
  void add_pair(uint32_t one, uint32_t other) {
    const uint32_t earlier = one < other ? one : other;
    const uint32_t later = one == other ? kNoPartner : one ^ other ^ earlier;
    const uint32_t known = first_partner[earlier];
    first_partner[earlier] = later < known ? later : known;
    due.add_if(one != other, earlier);
  }

  void add_everyone() {
    due.fill(first_partner.size() + 1);
    for_everyone = true;
  }

  // Looks from the disc's own byte on, so that the end of a word is no branch to guess.
  [[nodiscard]] uint32_t next(uint32_t disc) const {
    static_assert(std::endian::native == std::endian::little);
    for (;; disc += 56) {
      const uint64_t bits = load<uint64_t>(reinterpret_cast<const uint8_t*>(due.words()) + disc / 8) >> disc % 8;
      if (bits != 0) return disc + std::countr_zero(bits);
    }
  }
};

}  // namespace carom::discs
