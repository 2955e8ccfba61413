#pragma once

#include <cstdint>

#include "world/tiles/occupancy.h"

namespace carom::world {

// Four walkers along one axis of the grid. Places count from the start of the square's second cell, where a box begins.
class WalkerAxis {
 public:
  struct Lanes {
    I32x4 velocity, remainder, low, high, shift;
    I32x4 margin;     // Nothing farther from the box than this can matter.
    I32x4 covered;    // The cells that the box is in,
    I32x4 beside[2];  // and those just before and after it.
  };

  void prepare(const Occupancy& grid, Axis axis) {
    const auto cells = [axis](int index) { return axis == kX ? 0x0f << 8 * index : 0x01010101 << index; };
    size_ = grid.tile_size[axis];
    tile_ = splat(size_);
    two_tiles_ = tile_ + tile_;
    origin_ = splat(grid.bounds[axis]);
    last_cell_ = splat(grid.count[axis] - 4);
    fourth_ = splat(cells(3));
    third_ = splat(cells(2));
    for (int i = 0; i < 3; ++i) steps_[i] = splat(cells(i) ^ cells(i + 1));
  }

  // Takes the box's edges as they are in the world. Returns the square's first cell. Sets the sign of `unfit` where
  // the entity, with its margin, does not fit the square.
  I32x4 begin(Lanes& lanes, I32x4& unfit) const {
    const I32x4 place = lanes_as<I32x4>(lanes_as<U32x4>(lanes.low) - lanes_as<U32x4>(origin_));
    const I32x4 cell = (size_ & (size_ - 1)) == 0 ? place >> __builtin_ctz(size_) : place / size_;
    const I32x4 length = lanes.high - lanes.low;
    lanes.low = place - cell * tile_;
    lanes.high = lanes.low + length;
    const I32x4 first = cell + ones();
    unfit |= first | (last_cell_ - first) | (tile_ - length) | (tile_ - lanes.margin);
    return first;
  }

  [[nodiscard]] I32x4 covered(I32x4 low, I32x4 high) const { return early_cells_at(low) | cells_at(high + ones()); }

  [[nodiscard]] I32x4 within_margin(const Lanes& lanes) const {
    return covered(lanes.low, lanes.high) | covered(lanes.low - lanes.margin, lanes.high + lanes.margin);
  }

  // Returns where nothing stops it.
  I32x4 move(Lanes& lanes, I32x4 blocks) const {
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
    return clear;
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

  I32x4 tile_, two_tiles_, origin_, last_cell_, fourth_, third_, steps_[3];
  int32_t size_;
};

}  // namespace carom::world
