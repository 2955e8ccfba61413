#pragma once

#include <cstdint>

#include "world/scratch.h"
#include "world/tiles/tiles.h"

namespace carom::world {

// Keeps Clang from rewriting a mask as a choice, which costs WebAssembly three operations for one.
inline I32x4 opaque(I32x4 lanes) {
#ifdef __wasm_simd128__
  asm("" : "+r"(lanes));
#endif
  return lanes;
}

// Four walkers along one axis of a layer. Places count from the start of the square's second cell, where a box begins.
class WalkerAxis {
 public:
  struct Lanes {
    I32x4 velocity, remainder, low, high, shift;
    I32x4 covered;    // The cells that the box is in,
    I32x4 beside[2];  // and those just before and after it.
  };

  void prepare(const LayerGrid& grid, Axis axis, int32_t count, int32_t pull) {
    const auto cells = [axis](int index) { return axis == kX ? 0x0f << 8 * index : 0x01010101 << index; };
    size_ = grid.tile_size[axis];
    tile_ = splat(size_);
    two_tiles_ = tile_ + tile_;
    origin_ = splat(grid.origin[axis]);
    gravity_ = splat(pull);
    last_cell_ = splat(count - 3);
    last_place_ = splat(count * size_ - 3);
    fastest_ = splat((min(grid.longest_move, kLongestMicroStep / kSpeedPerLength) - 1) * kSpeedPerLength);
    fourth_ = splat(cells(3));
    third_ = splat(cells(2));
    for (int i = 0; i < 3; ++i) steps_[i] = splat(cells(i) ^ cells(i + 1));
  }

  // Takes the box's edges and the velocity as they are in the world. Returns the square's first cell, and sets the sign
  // of `unfit` where the entity does not qualify.
  I32x4 begin(Lanes& lanes, I32x4& unfit) const {
    const I32x4 place = lanes.low - origin_;
    const I32x4 cell = (size_ & (size_ - 1)) == 0 ? place >> __builtin_ctz(size_) : place / size_;
    const I32x4 length = lanes.high - lanes.low;
    lanes.velocity += gravity_;
    lanes.low = place - cell * tile_;
    lanes.high = lanes.low + length;
    const I32x4 first = cell + ones();
    const I32x4 pace = lane_abs(lanes.velocity);
    // The fourth cell may lie outside the layer, if it is out of reach.
    unfit |= first | (last_cell_ - first) | (last_place_ - place - length - (pace >> 8)) | (tile_ - length) |
             (fastest_ - pace);
    return first;
  }

  [[nodiscard]] I32x4 covered(I32x4 low, I32x4 high) const { return early_cells_at(low) | cells_at(high + ones()); }

  void move(Lanes& lanes, I32x4 blocks) const {
    const I32x4 velocity = lanes.velocity;
    const I32x4 travel = lanes.remainder + velocity;
    const I32x4 free = (travel + lanes_as<I32x4>(lanes_as<U32x4>(opaque(travel >> 31)) >> 24)) >> 8;
    const I32x4 backward = opaque((velocity + ones()) >> 31);
    const I32x4 edge = lanes.high + (backward & (lanes.low - lanes.high));
    const I32x4 ahead = edge + free + backward;
    const I32x4 clear = opaque((blocks & cells_at(ahead)) == 0) | opaque(velocity == 0);
    const I32x4 face =
        two_tiles_ + tile_ * (opaque(ahead < two_tiles_) + opaque(ahead < tile_) + opaque(ahead >> 31) - backward);
    lanes.shift = select(clear, free, face - edge);
    lanes.remainder = (travel - (opaque(free) << 8)) & clear;
    lanes.velocity = velocity & clear;
  }

  void arrive(Lanes& lanes) const {
    const I32x4 low = lanes.low + lanes.shift;
    const I32x4 high = lanes.high + lanes.shift;
    lanes.covered = covered(low, high);
    lanes.beside[0] = early_cells_at(low + ones());
    lanes.beside[1] = cells_at(high);
  }

 private:
  static I32x4 ones() { return opaque(splat(-1)); }
  // The cells at any place in the square, and at one that is before the fourth.
  [[nodiscard]] I32x4 cells_at(I32x4 place) const {
    return fourth_ ^ (opaque(place < two_tiles_) & steps_[2]) ^ (opaque(place < tile_) & steps_[1]) ^
           (opaque(place >> 31) & steps_[0]);
  }
  [[nodiscard]] I32x4 early_cells_at(I32x4 place) const {
    return third_ ^ (opaque(place < tile_) & steps_[1]) ^ (opaque(place >> 31) & steps_[0]);
  }

  I32x4 tile_, two_tiles_, origin_, gravity_, last_cell_, last_place_, fastest_, fourth_, third_, steps_[3];
  int32_t size_;
};

}  // namespace carom::world
