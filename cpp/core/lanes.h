#pragma once

#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace carom {

// The compiler lowers these to v128 in the SIMD core and to plain arithmetic in the scalar one, with the same bits.
// Operators work lane by lane, and a comparison gives -1 or 0 in each lane.
using F32x4 = float __attribute__((vector_size(16)));
using F64x2 = double __attribute__((vector_size(16)));
using I32x4 = int32_t __attribute__((vector_size(16)));
using U32x4 = uint32_t __attribute__((vector_size(16)));
using I64x2 = decltype(F64x2{} < F64x2{});

template <class Lanes>
inline Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class Lanes>
inline void store(void* to, Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

// The same bits, seen as other lanes.
template <class To, class From>
inline To lanes_as(From lanes) {
  return __builtin_bit_cast(To, lanes);
}

inline F32x4 splat(float value) { return F32x4{value, value, value, value}; }
inline F64x2 splat(double value) { return F64x2{value, value}; }
inline I32x4 splat(int32_t value) { return I32x4{value, value, value, value}; }
inline U32x4 splat(uint32_t value) { return U32x4{value, value, value, value}; }

template <class Mask, class Lanes>
inline Lanes select(Mask mask, Lanes when_set, Lanes otherwise) {
  return lanes_as<Lanes>((mask & lanes_as<Mask>(when_set)) | (~mask & lanes_as<Mask>(otherwise)));
}

// Both give `a` where a lane of either is NaN.
template <class Lanes>
inline Lanes lane_min(Lanes a, Lanes b) {
  return b < a ? b : a;
}
template <class Lanes>
inline Lanes lane_max(Lanes a, Lanes b) {
  return a < b ? b : a;
}

// Keeps Clang from rewriting a mask as a choice, which costs WebAssembly three operations for one, and an engine from
// building a constant anew at each use.
inline I32x4 opaque(I32x4 lanes) {
#ifdef __wasm_simd128__
  asm("" : "+r"(lanes));
#endif
  return lanes;
}

inline I32x4 lane_abs(I32x4 lanes) { return lanes < 0 ? -lanes : lanes; }
inline I32x4 load_shorts(const void* from) {
  using I16x4 = int16_t __attribute__((vector_size(8)));
  return __builtin_convertvector(load<I16x4>(from), I32x4);
}
inline F32x4 to_floats(I32x4 lanes) { return __builtin_convertvector(lanes, F32x4); }
// Toward zero. Every lane must be in range: clamp first.
inline I32x4 to_integers(F32x4 lanes) { return __builtin_convertvector(lanes, I32x4); }

// Adding this leaves a whole number in the low bits, which is several times as quick as a conversion in WebAssembly.
constexpr double kNoFraction = 0x1.8p52;
// Halves go to the even number. Every lane must fit an int32.
inline I32x4 nearest_integers(F64x2 low, F64x2 high) {
  return __builtin_shufflevector(lanes_as<I32x4>(low + kNoFraction), lanes_as<I32x4>(high + kNoFraction), 0, 2, 4, 6);
}

// Replaces each number with the sum of those before it. Their count is a multiple of four.
inline void exclusive_prefix_sums(uint32_t* four, const uint32_t* end) {
  for (U32x4 total{}; four != end; four += 4) {
    const auto counts = load<U32x4>(four);
    U32x4 sums = counts + lanes_as<U32x4>(lanes_as<I64x2>(counts) << 32);
    sums += __builtin_shufflevector(sums, sums, 1, 1, 1, 1) & U32x4{0, 0, UINT32_MAX, UINT32_MAX};
    store(four, sums - counts + total);
    total += __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
  }
}

#ifdef __wasm_simd128__

// Bit i is the sign of lane i.
inline uint32_t lane_bits(I32x4 mask) { return wasm_i32x4_bitmask(mask); }
inline uint32_t lane_bits(I64x2 mask) { return wasm_i64x2_bitmask(lanes_as<v128_t>(mask)); }
// The bits of four masks, the first lowest.
inline uint32_t lane_bits(I32x4 a, I32x4 b, I32x4 c, I32x4 d) {
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d)));
}
// A lane for each mask.
inline I32x4 none_set(I32x4 a, I32x4 b, I32x4 c, I32x4 d) {
  return wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d)) == 0;
}
inline bool any_lane(I32x4 mask) { return wasm_v128_any_true(mask); }
inline F32x4 lane_abs(F32x4 lanes) { return __builtin_wasm_abs_f32x4(lanes); }
inline F64x2 lane_abs(F64x2 lanes) { return __builtin_wasm_abs_f64x2(lanes); }
inline F64x2 lane_sqrt(F64x2 lanes) { return __builtin_wasm_sqrt_f64x2(lanes); }

// The first two lanes as doubles.
inline F64x2 to_doubles(I32x4 lanes) { return lanes_as<F64x2>(wasm_f64x2_convert_low_i32x4(lanes)); }
inline F32x4 to_floats(F64x2 low, F64x2 high) {
  return lanes_as<F32x4>(wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(lanes_as<v128_t>(low)),
                                            wasm_f32x4_demote_f64x2_zero(lanes_as<v128_t>(high)), 0, 2));
}

// Each lane is a point of two 16-bit coordinates, which wrap around.
inline U32x4 squared_distances(U32x4 a, U32x4 b) {
  const v128_t apart = wasm_i16x8_sub(lanes_as<v128_t>(a), lanes_as<v128_t>(b));
  return lanes_as<U32x4>(wasm_i32x4_dot_i16x8(apart, apart));
}

// Stores the lanes of these bits side by side, and anything in the rest of the four places.
inline void store_chosen(uint32_t* to, U32x4 lanes, uint32_t bits) {
  struct Orders {
    uint32_t bytes[16][4] = {};
    constexpr Orders() {
      for (uint32_t chosen = 0; chosen < 16; ++chosen) {
        for (uint32_t lane = 0, place = 0; lane < 4; ++lane) {
          if ((chosen >> lane & 1) != 0) bytes[chosen][place++] = 0x03020100 + 0x04040404 * lane;
        }
      }
    }
  };
  static constexpr Orders kOrders;
  store(to, wasm_i8x16_swizzle(lanes_as<v128_t>(lanes), load<v128_t>(kOrders.bytes[bits])));
}

#else

inline uint32_t lane_bits(I32x4 mask) {
  const U32x4 signs = lanes_as<U32x4>(mask) >> 31;
  return signs[0] | signs[1] << 1 | signs[2] << 2 | signs[3] << 3;
}
inline uint32_t lane_bits(I64x2 mask) { return (mask[0] < 0 ? 1U : 0U) | (mask[1] < 0 ? 2U : 0U); }
inline uint32_t lane_bits(I32x4 a, I32x4 b, I32x4 c, I32x4 d) {
  return lane_bits(a) | lane_bits(b) << 4 | lane_bits(c) << 8 | lane_bits(d) << 12;
}
inline bool any_lane(I32x4 mask) { return (mask[0] | mask[1] | mask[2] | mask[3]) != 0; }
inline I32x4 none_set(I32x4 a, I32x4 b, I32x4 c, I32x4 d) {
  return I32x4{any_lane(a), any_lane(b), any_lane(c), any_lane(d)} == 0;
}
inline F32x4 lane_abs(F32x4 lanes) { return lanes_as<F32x4>(lanes_as<I32x4>(lanes) & INT32_MAX); }
inline F64x2 lane_abs(F64x2 lanes) { return F64x2{__builtin_fabs(lanes[0]), __builtin_fabs(lanes[1])}; }
inline F64x2 lane_sqrt(F64x2 lanes) { return F64x2{__builtin_sqrt(lanes[0]), __builtin_sqrt(lanes[1])}; }

inline F64x2 to_doubles(I32x4 lanes) { return F64x2{static_cast<double>(lanes[0]), static_cast<double>(lanes[1])}; }
inline F32x4 to_floats(F64x2 low, F64x2 high) {
  return F32x4{static_cast<float>(low[0]), static_cast<float>(low[1]), static_cast<float>(high[0]),
               static_cast<float>(high[1])};
}

inline U32x4 squared_distances(U32x4 a, U32x4 b) {
  const auto across = lanes_as<U32x4>(lanes_as<I32x4>((a - b) << 16) >> 16);
  const auto down = lanes_as<U32x4>(lanes_as<I32x4>(a - (b & 0xffff0000)) >> 16);
  return across * across + down * down;
}

inline void store_chosen(uint32_t* to, U32x4 lanes, uint32_t bits) {
  for (uint32_t lane = 0; lane < 4; ++lane) {
    *to = lanes[lane];
    to += bits >> lane & 1;
  }
}

#endif

}  // namespace carom
