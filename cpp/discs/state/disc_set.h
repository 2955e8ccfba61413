#pragma once

#include <bit>
#include <cstdint>

#include "core/array.h"
#include "core/lanes.h"

namespace carom::discs {

// A set of discs, by index: one bit each.
class DiscSet {
 public:
  static constexpr uint32_t words_for(uint32_t discs) { return (discs + 31) / 32; }

  // New discs are not in the set.
  void resize(uint32_t discs) { words_.resize(words_for(discs)); }
  void reserve(uint32_t discs) { words_.reserve(words_for(discs)); }

  void add(uint32_t disc) { words_[disc / 32] |= 1U << disc % 32; }
  void add_if(bool condition, uint32_t disc) { words_[disc / 32] |= static_cast<uint32_t>(condition) << disc % 32; }
  [[nodiscard]] bool has(uint32_t disc) const { return (words_[disc / 32] >> disc % 32 & 1) != 0; }

  void clear() { std::memset(words(), 0, word_count() * sizeof(uint32_t)); }
  // Makes it the set of exactly these many discs.
  void fill(uint32_t discs) {
    words_.assign(words_for(discs), UINT32_MAX);
    if (discs % 32 != 0) words_.back() = (1U << discs % 32) - 1;
  }

  // From a set of the same size. It stays where it is in memory, since JavaScript writes to it.
  void assign(const DiscSet& other) {
    uint32_t* const to = words();
    const uint32_t* const from = other.words();
    for (uint32_t word = 0, end = words_.size(); word < end; word += 4) store(to + word, load<U32x4>(from + word));
  }

  [[nodiscard]] uint32_t word_count() const { return words_.size(); }
  uint32_t* words() { return words_.data(); }
  [[nodiscard]] const uint32_t* words() const { return words_.data(); }

  template <class Visit>
  void for_each(Visit visit) const {
    for (uint32_t word = 0; word < words_.size(); ++word) {
      for (uint32_t bits = words_[word]; bits != 0; bits &= bits - 1) visit(word * 32 + std::countr_zero(bits));
    }
  }

 private:
  Array<uint32_t> words_;
};

}  // namespace carom::discs
