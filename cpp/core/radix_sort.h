#pragma once

#include <cstdint>

#include "core/array.h"

namespace carom {

struct Keyed {
  uint32_t key;
  uint32_t item;
};

// Sorts by key, and keeps equal keys in their order. It overwrites `spare`.
void radix_sort(Array<Keyed>& list, Array<Keyed>& spare);

}  // namespace carom
