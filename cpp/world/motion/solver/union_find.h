#pragma once

#include <cstdint>

namespace carom::world {

// The root of an item in a disjoint-set forest whose items name their `parent`. Nearly all lie within two links of
// theirs, and so take no branch that a processor could not foresee.
template <class Item>
inline uint32_t find_root(Item* items, uint32_t item) {
  do {
    item = items[item].parent = items[items[item].parent].parent;
  } while (items[item].parent != item);
  return item;
}

}  // namespace carom::world
