#include "world/batch/walker_lanes.h"

#include "world/state/entity_rules.h"

namespace carom::world {
namespace {

struct Columns {
  I32x4 lanes[4];
};

inline Columns transposed(I32x4 first, I32x4 second, I32x4 third, I32x4 fourth) {
  const I32x4 a = opaque(__builtin_shufflevector(first, second, 0, 4, 1, 5));
  const I32x4 b = opaque(__builtin_shufflevector(third, fourth, 0, 4, 1, 5));
  const I32x4 c = opaque(__builtin_shufflevector(first, second, 2, 6, 3, 7));
  const I32x4 d = opaque(__builtin_shufflevector(third, fourth, 2, 6, 3, 7));
  return {{__builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
           __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)}};
}

}  // namespace

WalkerLanes::WalkerLanes(World& world) : world_(world) {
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
  columns_ = grid.columns;
  last_corner_ = (rows - 3) * grid.columns - 1;
  axes_[kX].prepare(grid, kX, grid.columns, world.derived.gravity[kX]);
  axes_[kY].prepare(grid, kY, rows, world.derived.gravity[kY]);
  for (uint32_t left = world.index.groups_in_use; left != 0; left &= left - 1) {
    const uint32_t blockers = world.derived.blocks[__builtin_ctz(left)];
    if ((blockers & others) == 0 && (blockers & grid.group_bit) != 0) groups_ |= left & -left;
  }
  plain_ = splat(static_cast<int32_t>(kPlain));
  plain_mask_ = splat(static_cast<int32_t>(kPlainMask | kBesideSleeper));
  widest_detour_ = splat(kWidestDetour);
  inner_world_ = splat(kInnerWorld);
  block_cells_ = splat(0x01010101 * kBlockCell);
  odd_cells_ = splat(0x01010101 * (kShapedCell | kSurfaceCell));
  for (Side side = 0; side < 4; ++side) sides_[side] = splat(static_cast<int32_t>(bit(side)));
  pixel_ = splat(1.0 / kPixel);
}

void WalkerLanes::load_batch(uint32_t first, uint32_t count) {
  const Rect* const boxes = world_.index.boxes.data();
  const BroadPhase::Entry* const entries = world_.index.entries.data();
  const uint32_t* const listening = &world_.listening[first];
  const uint32_t other_groups = world_.index.groups_in_use & ~groups_;
  const Body* bodies = &world_.state.bodies[first];
  Four* four = fours_;
  for (uint32_t at = 0; at != count; at += 4, bodies += 4) {
    const Columns rest = transposed(load<I32x4>(bodies[0].remainder), load<I32x4>(bodies[1].remainder),
                                    load<I32x4>(bodies[2].remainder), load<I32x4>(bodies[3].remainder));
    I32x4 odd = (rest.lanes[1] & plain_mask_) ^ plain_;
    if (lane_bits(I32x4(odd == 0)) == 0) continue;
    const Columns last = transposed(load<I32x4>(&bodies[0].mass), load<I32x4>(&bodies[1].mass),
                                    load<I32x4>(&bodies[2].mass), load<I32x4>(&bodies[3].mass));
    odd |= last.lanes[3] | load<I32x4>(listening + at);
    // With no hitbox it is not plain, and any box will do.
    const I32x4 hitboxes = lane_max(last.lanes[2], I32x4{});
    if (other_groups != 0) {
      for (int i = 0; i < 4; ++i) odd[i] |= static_cast<int32_t>(other_groups & bit(entries[hitboxes[i]].group));
    }
    const I32x4 fit = opaque(odd == 0);
    if (lane_bits(fit) == 0) continue;
    four->first = at;
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
    x.remainder = lanes_as<I32x4>(lanes_as<U32x4>(rest.lanes[0]) << 16) >> 16;
    y.remainder = rest.lanes[0] >> 16;
    const Columns box = transposed(boxes[hitboxes[0]].lanes(), boxes[hitboxes[1]].lanes(), boxes[hitboxes[2]].lanes(),
                                   boxes[hitboxes[3]].lanes());
    x.low = box.lanes[kLeft];
    y.low = box.lanes[kUp];
    x.high = box.lanes[kRight];
    y.high = box.lanes[kDown];
    const Columns motion = transposed(load<I32x4>(bodies[0].position), load<I32x4>(bodies[1].position),
                                      load<I32x4>(bodies[2].position), load<I32x4>(bodies[3].position));
    four->unfit = ~fit | (inner_world_ - lane_max(lane_abs(motion.lanes[0]), lane_abs(motion.lanes[1])));
    four->stirred = (x.velocity = motion.lanes[2]) | (y.velocity = motion.lanes[3]);
    ++four;
  }
  end_ = four;
  for (four = fours_; four != end_; ++four) {
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
    I32x4 unfit = four->unfit;
    const I32x4 column = axes_[kX].begin(x, unfit);
    const I32x4 row = axes_[kY].begin(y, unfit);
    four->unfit = unfit | (widest_detour_ - lane_min(lane_abs(x.velocity), lane_abs(y.velocity)));
    // Far from the layer it wraps, and is dropped.
    const U32x4 corner = lanes_as<U32x4>(row) * columns_ + lanes_as<U32x4>(column);
    store(four->corners, lanes_as<I32x4>(corner) & ~opaque(unfit >> 31));
    y.covered = axes_[kY].covered(y.low, y.high);
  }
}

void WalkerLanes::load_cells() {
  const uint8_t* const kinds = &world_.tiles.kinds[first_cell_];
  const uint32_t columns = columns_;
  const uint32_t last_corner = last_corner_;
  for (Four *four = fours_, *const end = end_; four != end; ++four) {
    I32x4 rows[4] = {};
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; ++i) {
      const uint32_t corner = four->corners[i];
      _Pragma("GCC unroll 4") for (uint32_t row = 0; row < 4; ++row) {
        rows[row][i] = load<int32_t>(kinds + (row == 3 ? min(corner, last_corner) : corner) + row * columns);
      }
    }
    four->blocks = (rows[0] & block_cells_) | (rows[1] & block_cells_) << 1 | (rows[2] & block_cells_) << 2 |
                   (rows[3] & block_cells_) << 3;
    four->unfit |= ~opaque(((rows[0] | rows[1] | rows[2] | rows[3]) & odd_cells_) == 0);
  }
}

void WalkerLanes::move_along(Axis axis) {
  const WalkerAxis along = axes_[axis];
  Four* const end = end_;
  for (Four* four = fours_; four != end; ++four)
    along.move(four->along[axis], four->blocks & four->along[1 - axis].covered);
  for (Four* four = fours_; four != end; ++four) along.arrive(four->along[axis]);
}

uint64_t WalkerLanes::finish_batch(uint64_t& still) {
  uint64_t done = 0;
  uint64_t resting = 0;
  for (const Four *four = fours_, *const end = end_; four != end; ++four) {
    const WalkerAxis::Lanes& x = four->along[kX];
    const WalkerAxis::Lanes& y = four->along[kY];
    I32x4 sides{};
    _Pragma("GCC unroll 4") for (Side side = 0; side < 4; ++side) {
      const I32x4 beside = four->along[axis_of(side)].beside[side / 2] & four->along[1 - axis_of(side)].covered;
      sides |= sides_[side] & ~opaque((four->blocks & beside) == 0);
    }
    const uint32_t at = four->first;
    store(touching_ + at, sides);
    store(carries_ + at, lanes_as<U32x4>(x.remainder) << 16 >> 16 | lanes_as<U32x4>(y.remainder) << 16);
    store(motions_ + at, transposed(x.shift, y.shift, x.velocity, y.velocity));
    done |= uint64_t{lane_bits(four->unfit) ^ 15} << at;
    resting |= uint64_t{lane_bits(I32x4((four->stirred | x.velocity | y.velocity | x.shift | y.shift) == 0))} << at;
  }
  still = resting & done;
  return done;
}

void WalkerLanes::store_batch(uint32_t first, uint64_t done) {
  Rect* const boxes = world_.index.boxes.data();
  Body* body = &world_.state.bodies[first];
  double* position = &world_.positions[2 * first];
  const F64x2 pixel = pixel_;
  for (uint32_t i = 0; done != 0; ++i, ++body, position += 2, done >>= 1) {
    if ((done & 1) == 0) continue;
    const I32x4 motion = motions_[i] + lanes_as<I32x4>(I64x2{load<int64_t>(body->position), 0});
    Rect& box = boxes[body->first_hitbox];
    store(&box, box.lanes() + __builtin_shufflevector(motions_[i], motions_[i], 0, 1, 0, 1));
    store(body->position, motion);
    store(position, to_doubles(motion) * pixel);
    store(body->remainder, carries_[i]);
    body->touching = touching_[i];
  }
}

uint64_t WalkerLanes::walk(uint32_t first, uint32_t count) {
  load_batch(first, count);
  if (end_ == fours_) return 0;
  load_cells();
  move_along(kX);
  move_along(kY);
  uint64_t still = 0;
  const uint64_t done = finish_batch(still);
  store_batch(first, done);
  for (; still != 0; still &= still - 1) world_.state.bodies[first + __builtin_ctzll(still)].flags |= kAsleep;
  return done;
}

}  // namespace carom::world
