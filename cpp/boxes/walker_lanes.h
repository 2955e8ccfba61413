#pragma once

#include <cstdint>

#include "boxes/stages.h"

namespace carom::boxes {

// walk() for four entities at once, if they are no larger than a tile and have the default traits. All that such an
// entity can meet in a step lies in a square of 4 by 4 cells, which fits a lane: a byte a column and a bit a row.
class WalkerLanes {
 public:
  // On the largest layer, for the groups that nothing else blocks.
  explicit WalkerLanes(BoxWorld& world) : world_(world) {
    const TileMap& tiles = world.tiles;
    if (tiles.layers.empty() || world.scratch.logs_paths || world.world_listening != 0) return;
    uint32_t largest = 0;
    const auto cells = [&tiles](uint32_t i) { return tiles.layers[i].count[kX] * tiles.layers[i].count[kY]; };
    for (uint32_t i = 0; i < tiles.layers.size(); ++i) largest = cells(i) > cells(largest) ? i : largest;
    uint32_t others = world.index.groups_in_use;
    for (uint32_t i = 0; i < tiles.layers.size(); ++i) others |= i == largest ? 0 : tiles.grids[i].group_bit;
    const LayerGrid& grid = tiles.grids[largest];
    const int32_t rows = tiles.layers[largest].count[kY];
    if (min(grid.columns, rows) < 4) return;
    first_cell_ = grid.first_cell;
    columns_ = splat(grid.columns);
    last_corner_ = splat((rows - 3) * grid.columns - 1);
    x_.prepare(grid, kX, grid.columns, world.derived.gravity[kX]);
    y_.prepare(grid, kY, rows, world.derived.gravity[kY]);
    for (uint32_t left = world.index.groups_in_use; left != 0; left &= left - 1) {
      const uint32_t blockers = world.derived.blocks[__builtin_ctz(left)];
      if ((blockers & others) == 0 && (blockers & grid.group_bit) != 0) groups_ |= left & -left;
    }
  }

  [[nodiscard]] bool is_of_use() const { return groups_ != 0; }

  // Returns a bit for each of the four entities from `first` on whose step is done. Each part is a function of its own,
  // since an engine that is given them all at once runs out of registers.
  CAROM_INLINE uint32_t walk(uint32_t first) {
    Body* const bodies = &world_.state.bodies[first];
    if (!load_four(bodies, first)) return 0;
    move_four();
    return store_four(bodies, first);
  }

 private:
  struct Four {
    I32x4 lanes[4];
  };

  // Keeps Clang from rewriting a mask as a choice, which costs WebAssembly three operations for one.
  CAROM_INLINE static I32x4 opaque(I32x4 lanes) {
#ifdef __wasm_simd128__
    asm("" : "+r"(lanes));
#endif
    return lanes;
  }

  CAROM_INLINE static Four transposed(I32x4 first, I32x4 second, I32x4 third, I32x4 fourth) {
    const I32x4 a = opaque(__builtin_shufflevector(first, second, 0, 4, 1, 5));
    const I32x4 b = opaque(__builtin_shufflevector(third, fourth, 0, 4, 1, 5));
    const I32x4 c = opaque(__builtin_shufflevector(first, second, 2, 6, 3, 7));
    const I32x4 d = opaque(__builtin_shufflevector(third, fourth, 2, 6, 3, 7));
    return {{__builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
             __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)}};
  }

  // The four along one axis. Places count from the start of the square's second cell, where the box begins.
  struct Along {
    CAROM_COLD void prepare(const LayerGrid& grid, Axis axis, int32_t count, int32_t pull) {
      const auto cells = [axis](int index) { return axis == kX ? 0x0f << 8 * index : 0x01010101 << index; };
      size = grid.tile_size[axis];
      tile = splat(size);
      two_tiles = tile + tile;
      origin = splat(grid.origin[axis]);
      gravity = splat(pull);
      last_cell = splat(count - 3);
      last_place = splat(count * size - 3);
      fastest = splat((min(grid.longest_move, kLongestMicroStep / kSpeedPerLength) - 1) * kSpeedPerLength);
      fourth = splat(cells(3));
      third = splat(cells(2));
      for (int i = 0; i < 3; ++i) steps[i] = splat(cells(i) ^ cells(i + 1));
      sides[0] = splat(static_cast<int32_t>(bit(axis)));
      sides[1] = sides[0] << 2;
    }

    // Returns the square's first cell. Sets the sign of `unfit` where the entity does not qualify.
    CAROM_INLINE I32x4 begin(I32x4 near_edge, I32x4 far_edge, I32x4 speed, I32x4& unfit) {
      const I32x4 place = near_edge - origin;
      const I32x4 cell = (size & (size - 1)) == 0 ? place >> __builtin_ctz(size) : place / size;
      const I32x4 length = far_edge - near_edge;
      velocity = speed + gravity;
      low = place - cell * tile;
      high = low + length;
      const I32x4 first = cell + ones();
      const I32x4 pace = lane_abs(velocity);
      // The fourth cell may lie outside the layer, if it is out of reach.
      unfit |= first | (last_cell - first) | (last_place - place - length - (pace >> 8)) | (tile - length) |
               (fastest - pace);
      return first;
    }

    CAROM_INLINE static I32x4 ones() { return opaque(splat(-1)); }
    // The cells at any place in the square, and at one that is before the fourth.
    [[nodiscard]] CAROM_INLINE I32x4 cells_at(I32x4 place) const {
      return fourth ^ (opaque(place < two_tiles) & steps[2]) ^ (opaque(place < tile) & steps[1]) ^
             (opaque(place >> 31) & steps[0]);
    }
    [[nodiscard]] CAROM_INLINE I32x4 early_cells_at(I32x4 place) const {
      return third ^ (opaque(place < tile) & steps[1]) ^ (opaque(place >> 31) & steps[0]);
    }
    [[nodiscard]] CAROM_INLINE I32x4 covered() const { return early_cells_at(low) | cells_at(high + ones()); }

    CAROM_INLINE void move(I32x4 blocks) {
      const I32x4 travel = carry + velocity;
      const I32x4 free = (travel + lanes_as<I32x4>(lanes_as<U32x4>(opaque(travel >> 31)) >> 24)) >> 8;
      const I32x4 backward = opaque((velocity + ones()) >> 31);
      const I32x4 edge = high + (backward & (low - high));
      const I32x4 ahead = edge + free + backward;
      const I32x4 clear = opaque((blocks & cells_at(ahead)) == 0) | opaque(velocity == 0);
      const I32x4 face =
          two_tiles + tile * (opaque(ahead < two_tiles) + opaque(ahead < tile) + opaque(ahead >> 31) - backward);
      shift = select(clear, free, face - edge);
      carry = (travel - (opaque(free) << 8)) & clear;
      velocity &= clear;
      low += shift;
      high += shift;
    }

    [[nodiscard]] CAROM_INLINE I32x4 touching(I32x4 blocks) const {
      return (sides[0] & ~opaque((blocks & early_cells_at(low + ones())) == 0)) |
             (sides[1] & ~opaque((blocks & cells_at(high)) == 0));
    }

    // Constants are kept here, since an engine builds a literal anew at each use.
    I32x4 tile, two_tiles, origin, gravity, last_cell, last_place, fastest, fourth, third, steps[3], sides[2];
    I32x4 velocity, carry, low, high, shift;
    int32_t size;
  };

  CAROM_NOINLINE bool load_four(const Body* bodies, uint32_t first) {
    const Four rest = transposed(load<I32x4>(bodies[0].carry), load<I32x4>(bodies[1].carry),
                                 load<I32x4>(bodies[2].carry), load<I32x4>(bodies[3].carry));
    const I32x4 odd = (rest.lanes[1] & plain_mask_) ^ plain_;
    if (lane_bits(I32x4(odd == 0)) == 0) return false;
    x_.carry = lanes_as<I32x4>(lanes_as<U32x4>(rest.lanes[0]) << 16) >> 16;
    y_.carry = rest.lanes[0] >> 16;
    const Rect* const boxes = world_.index.boxes.data();
    const HitboxIndex::Entry* const entries = world_.index.entries.data();
    uint32_t misfits = 0;
    I32x4 edges[4];
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; ++i) {
      // With no hitbox it is not plain, and any box will do.
      const uint32_t hitbox = bodies[i].first_hitbox == kNone ? 0 : bodies[i].first_hitbox;
      misfits |= bodies[i].traits | (~groups_ >> entries[hitbox].group & 1);
      edges[i] = boxes[hitbox].lanes();
    }
    if (misfits != 0) return false;
    const Four box = transposed(edges[0], edges[1], edges[2], edges[3]);
    const Four motion = transposed(load<I32x4>(bodies[0].position), load<I32x4>(bodies[1].position),
                                   load<I32x4>(bodies[2].position), load<I32x4>(bodies[3].position));
    I32x4 unfit = ~opaque((odd | load<I32x4>(&world_.listening[first])) == 0);
    unfit |= inner_world_ - lane_max(lane_abs(motion.lanes[0]), lane_abs(motion.lanes[1]));
    stirred_ = motion.lanes[2] | motion.lanes[3];
    const I32x4 column = x_.begin(box.lanes[kLeft], box.lanes[kRight], motion.lanes[2], unfit);
    const I32x4 row = y_.begin(box.lanes[kUp], box.lanes[kDown], motion.lanes[3], unfit);
    unfit_ = unfit | (widest_detour_ - lane_min(lane_abs(x_.velocity), lane_abs(y_.velocity)));
    const I32x4 corners = (row * columns_ + column) & ~opaque(unfit >> 31);
    store(corners_, corners);
    store(corners_ + 4, lane_min(corners, last_corner_));
    return true;
  }

  CAROM_NOINLINE void move_four() {
    const uint8_t* kinds = &world_.tiles.kinds[first_cell_];
    I32x4 blocks{};
    I32x4 all{};
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; ++row, kinds += columns_[0]) {
      const auto of = [&](int i) { return load<int32_t>(kinds + corners_[row == 3 ? i + 4 : i]); };
      const I32x4 four{of(0), of(1), of(2), of(3)};
      blocks |= (four & block_cells_) << row;
      all |= four;
    }
    unfit_ |= ~opaque((all & odd_cells_) == 0);
    x_.move(blocks & y_.covered());
    const I32x4 in_columns = blocks & x_.covered();
    y_.move(in_columns);
    store(touching_, x_.touching(blocks & y_.covered()) | y_.touching(in_columns));
  }

  CAROM_NOINLINE uint32_t store_four(Body* bodies, uint32_t first) {
    const uint32_t done = lane_bits(unfit_) ^ 15;
    const uint32_t still = lane_bits(I32x4((stirred_ | x_.velocity | y_.velocity | x_.shift | y_.shift) == 0));
    const Four results = transposed(x_.shift, y_.shift, x_.velocity, y_.velocity);
    Rect* const boxes = world_.index.boxes.data();
    double* const positions = &world_.positions[2 * first];
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; ++i) {
      if ((done & bit(i)) == 0) continue;
      Body& body = bodies[i];
      const I32x4 result = results.lanes[i];
      const I32x4 motion = result + lanes_as<I32x4>(I64x2{load<int64_t>(body.position), 0});
      Rect& box = boxes[body.first_hitbox];
      store(&box, box.lanes() +
                      lanes_as<I32x4>(__builtin_shufflevector(lanes_as<I64x2>(result), lanes_as<I64x2>(result), 0, 0)));
      store(body.position, motion);
      store(positions + 2 * i, to_doubles(motion) * pixel_);
      body.carry[kX] = load<int16_t>(reinterpret_cast<const int32_t*>(&x_.carry) + i);
      body.carry[kY] = load<int16_t>(reinterpret_cast<const int32_t*>(&y_.carry) + i);
      body.touching = touching_[i];
    }
    for (uint32_t left = still & done; left != 0; left &= left - 1) bodies[__builtin_ctz(left)].flags |= kAsleep;
    return done;
  }

  BoxWorld& world_;
  uint32_t groups_ = 0;
  uint32_t first_cell_ = 0;
  Along x_{};
  Along y_{};
  I32x4 columns_{};
  I32x4 last_corner_{};
  I32x4 plain_ = splat(static_cast<int32_t>(kPlain));
  I32x4 plain_mask_ = splat(static_cast<int32_t>(kPlainMask | kBesideSleeper));
  I32x4 widest_detour_ = splat(kWidestDetour);
  I32x4 inner_world_ = splat(kInnerWorld);
  I32x4 block_cells_ = splat(0x01010101 * kBlockCell);
  I32x4 odd_cells_ = splat(0x01010101 * (kShapedCell | kSurfaceCell));
  F64x2 pixel_ = splat(1.0 / kPixel);
  I32x4 unfit_{};
  I32x4 stirred_{};
  uint32_t corners_[8] = {};  // Of the squares; then the same for their last rows, kept within the layer.
  uint32_t touching_[4] = {};
};

}  // namespace carom::boxes
