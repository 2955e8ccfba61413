#pragma once

#include "core/lanes.h"

namespace carom::world::balls {

// Four records of four words, or the same with each word in a vector of its own.
struct Quad {
  F32x4 row[4];

  F32x4& operator[](int index) { return row[index]; }
  F32x4 operator[](int index) const { return row[index]; }
};

inline F32x4 low_zip(F32x4 a, F32x4 b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
inline F32x4 high_zip(F32x4 a, F32x4 b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
inline F32x4 low_halves(F32x4 a, F32x4 b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
inline F32x4 high_halves(F32x4 a, F32x4 b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }

// The first words, or the second, of four pairs.
inline F32x4 unzipped(F32x4 a, F32x4 b, uint32_t word) {
  return word == 0 ? __builtin_shufflevector(a, b, 0, 2, 4, 6) : __builtin_shufflevector(a, b, 1, 3, 5, 7);
}
inline void store_low(void* to, F32x4 lanes) { store(to, lanes_as<F64x2>(lanes)[0]); }
inline void store_high(void* to, F32x4 lanes) { store(to, lanes_as<F64x2>(lanes)[1]); }

inline Quad transposed(F32x4 a, F32x4 b, F32x4 c, F32x4 d) {
  const F32x4 zips[4] = {low_zip(a, b), low_zip(c, d), high_zip(a, b), high_zip(c, d)};
  return {{low_halves(zips[0], zips[1]), high_halves(zips[0], zips[1]), low_halves(zips[2], zips[3]),
           high_halves(zips[2], zips[3])}};
}

inline F32x4 roots_of(F32x4 lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_sqrt_f32x4(lanes);
#else
  return F32x4{__builtin_sqrtf(lanes[0]), __builtin_sqrtf(lanes[1]), __builtin_sqrtf(lanes[2]),
               __builtin_sqrtf(lanes[3])};
#endif
}

}  // namespace carom::world::balls
