#include "world/batch/walker_lanes.h"

#include <cstddef>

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

// What load_batch() notes of an entity. It is watched if its options or listeners make something of a contact.
constexpr int32_t kUnfit = INT32_MIN;
constexpr int32_t kWatched = 1 << 30;
constexpr int32_t kStanding = 1 << 29;

static_assert(offsetof(Body, flags) == offsetof(Body, remainder) + 4 &&
              offsetof(Profile, slope) == offsetof(Profile, hitbox) + 6 &&
              offsetof(Profile, group) == offsetof(Profile, hitbox) + 14 &&
              offsetof(Profile, habits) == offsetof(Profile, hitbox) + 15);
static_assert(kBlockCell == 1 && kLedgeCell == 2);

}  // namespace

WalkerLanes::WalkerLanes(World& world) : world_(world) {
  const Occupancy& grid = world.tiles.occupancy;
  uint32_t odd_cells = kShapedCell;
  for (auto left = static_cast<uint32_t>(world.broadphase.groups_in_use); left != 0; left &= left - 1) {
    const uint32_t blockers = world.derived.blocks[__builtin_ctz(left)];
    if ((blockers & grid.group) == 0) continue;
    groups_ |= left & -left;
    odd_cells |= grid.kinds_for(blockers) & kForeignCell;
  }
  for (Axis axis = 0; axis < 2; ++axis) axes_[axis].prepare(grid, axis);
  inner_world_ = splat(kInnerWorld);
  two_ = splat(2);
  exceptions_ = splat(int32_t{kExceptions});
  low_bits_ = splat(0x01010101);
  odd_cells_ = low_bits_ * static_cast<int32_t>(odd_cells);
  for (Side side = 0; side < 4; ++side) sides_[side] = splat(static_cast<int32_t>(bit(side)));
}

// For one that stands, and bounces or is in probe mode: whether its ground stops it as it would any other.
bool WalkerLanes::rests_quietly(uint32_t entity) const {
  const Body& body = world_.state.bodies[entity];
  if ((world_.profiles[entity].habits & kBounces) != 0 && !rests_without_bouncing(world_, entity)) return false;
  // Its points then sink by less than a ledge's depth, and lift it back.
  const int32_t fall = body.velocity[kY];
  return !has(body, kProbes) ||
         (fall >= 2 * kSpeedPerLength && fall <= kSpeedUnit && world_.tiles.smallest_tile >= 6 * kPixel);
}

void WalkerLanes::load_batch(const uint32_t* entities) {
  const Rect* const boxes = world_.broadphase.boxes.data();
  const Body* const bodies = world_.state.bodies.data();
  const Profile* const profiles = world_.profiles.data();
  const Activity& activity = world_.activity;
  constexpr uint32_t kWatchedHabits = kBounces | kSteps | kSlips | kSnaps;
  const bool any_watched =
      ((activity.habits & kWatchedHabits) | (activity.flags & kProbes) | (activity.heard & bit(kHitEvent))) != 0;
  const uint32_t other_groups =
      static_cast<uint32_t>(world_.broadphase.groups_in_use) & world_.state.groups.physical & ~groups_;
  for (Four* four = fours_; four != end_; ++four, entities += 4) {
    const Body* const each[4] = {bodies + entities[0], bodies + entities[1], bodies + entities[2],
                                 bodies + entities[3]};
    const Columns rest = transposed(load<I32x4>(each[0]->remainder), load<I32x4>(each[1]->remainder),
                                    load<I32x4>(each[2]->remainder), load<I32x4>(each[3]->remainder));
    const Columns profile =
        transposed(load<I32x4>(&profiles[entities[0]].hitbox), load<I32x4>(&profiles[entities[1]].hitbox),
                   load<I32x4>(&profiles[entities[2]].hitbox), load<I32x4>(&profiles[entities[3]].hitbox));
    const I32x4 habits = profile.lanes[3] >> 24;
    I32x4 noted{};
    if (any_watched) {
      const Mover* const movers = activity.movers.data();
      const I32x4 pulls{profiles[entities[0]].pull[kY], profiles[entities[1]].pull[kY], profiles[entities[2]].pull[kY],
                        profiles[entities[3]].pull[kY]};
      const I32x4 touched{movers[entities[0]].start_touching, movers[entities[1]].start_touching,
                          movers[entities[2]].start_touching, movers[entities[3]].start_touching};
      const I32x4 falls{each[0]->velocity[kY], each[1]->velocity[kY], each[2]->velocity[kY], each[3]->velocity[kY]};
      I32x4 reasons = (habits & kWatchedHabits) | (rest.lanes[1] & kProbes);
      for (uint32_t i = 0; (activity.heard & bit(kHitEvent)) != 0 && i < 4; ++i)
        reasons[i] |= listens(world_, entities[i], bit(kHitEvent)) ? 1 : 0;
      // It can still fly, or rest on a floor below it.
      const I32x4 standing = (pulls > 0) & (falls >= 0) & ((touched & bit(kDown)) != 0);
      noted = (reasons != 0) & (kWatched | (standing & kStanding) | (pulls & kUnfit));
      for (uint32_t left = lane_bits(I32x4(standing & (((habits & kBounces) | (rest.lanes[1] & kProbes)) != 0)));
           left != 0; left &= left - 1)
        noted[__builtin_ctz(left)] |= rests_quietly(entities[__builtin_ctz(left)]) ? 0 : kUnfit;
    }
    for (uint32_t i = 0; other_groups != 0 && i < 4; ++i)
      noted[i] |= (other_groups & bit(profiles[entities[i]].group)) != 0 ? kUnfit : 0;
    four->watched = noted << 1;
    four->standing = noted << 2;
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
    // In probe mode it may have been put into a block, and a foot in the centre may leave its corners in one.
    for (uint32_t left = lane_bits(rest.lanes[1] << 24) | lane_bits(rest.lanes[1] << 26); left != 0; left &= left - 1) {
      const uint32_t hitbox = profiles[entities[__builtin_ctz(left)]].hitbox;
      if (hitbox != kNone && (world_.tiles.occupancy.kinds_in(boxes[hitbox], UINT32_MAX) & kBlockCell) != 0)
        noted[__builtin_ctz(left)] = kUnfit;
    }
    static_assert(kProbes << 24 == bit(31) && kFootCenter << 26 == bit(31));
    x.remainder = lanes_as<I32x4>(lanes_as<U32x4>(rest.lanes[0]) << 16) >> 16;
    y.remainder = rest.lanes[0] >> 16;
    // With no such hitbox it is unfit, and any box will do.
    const I32x4 hitboxes = lane_max(profile.lanes[0], I32x4{});
    const Columns box = transposed(boxes[hitboxes[0]].lanes(), boxes[hitboxes[1]].lanes(), boxes[hitboxes[2]].lanes(),
                                   boxes[hitboxes[3]].lanes());
    x.low = box.lanes[kLeft];
    y.low = box.lanes[kUp];
    x.high = box.lanes[kRight];
    y.high = box.lanes[kDown];
    const Columns motion = transposed(load<I32x4>(each[0]->position), load<I32x4>(each[1]->position),
                                      load<I32x4>(each[2]->position), load<I32x4>(each[3]->position));
    x.velocity = motion.lanes[2];
    y.velocity = motion.lanes[3];
    x.margin = (lane_abs(x.velocity) >> 8) + two_;
    y.margin = (lane_max(lane_abs(y.velocity), x.margin * (profile.lanes[1] >> 16)) >> 8) + two_ + two_;
    four->unfit = noted | profile.lanes[0] | -(rest.lanes[1] & exceptions_) |
                  (inner_world_ - lane_max(lane_abs(motion.lanes[0]), lane_abs(motion.lanes[1])));
  }
}

void WalkerLanes::place_squares() {
  const uint32_t columns = world_.tiles.occupancy.count[kX];
  for (Four* four = fours_; four != end_; ++four) {
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
    I32x4 unfit = four->unfit;
    const I32x4 column = axes_[kX].begin(x, unfit);
    const I32x4 row = axes_[kY].begin(y, unfit);
    four->unfit = unfit;
    // Far from the grid it wraps, and is dropped.
    const U32x4 corner = lanes_as<U32x4>(row) * columns + lanes_as<U32x4>(column);
    store(four->corners, lanes_as<I32x4>(corner) & ~opaque(unfit >> 31));
    y.covered = axes_[kY].covered(y.low, y.high);
  }
}

void WalkerLanes::load_cells() {
  const uint8_t* const kinds = world_.tiles.occupancy.kinds.data();
  const uint32_t columns = world_.tiles.occupancy.count[kX];
  for (Four *four = fours_, *const end = end_; four != end; ++four) {
    I32x4 rows[4] = {};
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; ++i) {
      const uint8_t* const corner = kinds + four->corners[i];
      _Pragma("GCC unroll 4") for (uint32_t row = 0; row < 4; ++row) rows[row][i] =
          load<int32_t>(corner + row * columns);
    }
    // Gathers the bit of each cell at that place, and leaves it at the place of its row.
    const auto cells_with = [&](int place) {
      return (rows[0] >> place & low_bits_) | (rows[1] >> place & low_bits_) << 1 |
             (rows[2] >> place & low_bits_) << 2 | (rows[3] >> place & low_bits_) << 3;
    };
    const I32x4 all = rows[0] | rows[1] | rows[2] | rows[3];
    four->blocks = cells_with(0);
    four->ledges = any_lane(all >> 1 & low_bits_) ? cells_with(1) : I32x4{};
    if (!any_lane(all & odd_cells_)) continue;
    static_assert(kShapedCell == 1 << 2 && kForeignCell == 1 << 5);
    for (I32x4& row : rows) row = (row & odd_cells_) | (row & odd_cells_) >> 3;
    const I32x4 near = axes_[kX].within_margin(four->along[kX]) & axes_[kY].within_margin(four->along[kY]);
    four->unfit |= ~opaque((cells_with(2) & near) == 0);
  }
}

void WalkerLanes::move_along(Axis axis) {
  const WalkerAxis along = axes_[axis];
  Four* const end = end_;
  for (Four* four = fours_; four != end; ++four) {
    WalkerAxis::Lanes& lanes = four->along[axis];
    I32x4 solid = four->blocks;
    if (axis == kY) solid |= four->ledges & ~lanes.covered & ~opaque(lanes.velocity >> 31);
    const I32x4 clear = along.move(lanes, solid & four->along[1 - axis].covered);
    const I32x4 eventful =
        axis == kX ? ~clear : select(opaque(four->standing >> 31), clear | ~opaque(lanes.shift == 0), ~clear);
    four->unfit |= four->watched & eventful;
  }
  for (Four* four = fours_; four != end; ++four) along.arrive(four->along[axis]);
}

// Returns a bit for each that is done.
uint64_t WalkerLanes::finish_batch() {
  uint64_t done = 0;
  uint32_t at = 0;
  for (const Four *four = fours_, *const end = end_; four != end; ++four, at += 4) {
    const WalkerAxis::Lanes& x = four->along[kX];
    const WalkerAxis::Lanes& y = four->along[kY];
    I32x4 sides{};
    _Pragma("GCC unroll 4") for (Side side = 0; side < 4; ++side) {
      const I32x4 beside = four->along[axis_of(side)].beside[side / 2] & four->along[1 - axis_of(side)].covered;
      const I32x4 solid =
          side != kDown ? four->blocks : four->blocks | (four->ledges & ~y.covered & ~opaque(y.velocity >> 31));
      sides |= sides_[side] & ~opaque((solid & beside) == 0);
    }
    store(touching_ + at, sides);
    store(remainders_ + at, lanes_as<U32x4>(x.remainder) << 16 >> 16 | lanes_as<U32x4>(y.remainder) << 16);
    store(motions_ + at, transposed(x.shift, y.shift, x.velocity, y.velocity));
    done |= uint64_t{lane_bits(four->unfit) ^ 15} << at;
  }
  return done;
}

void WalkerLanes::store_batch(const uint32_t* entities, uint64_t done) {
  Rect* const boxes = world_.broadphase.boxes.data();
  Body* const bodies = world_.state.bodies.data();
  Mover* const movers = world_.activity.movers.data();
  const Profile* const profiles = world_.profiles.data();
  for (; done != 0; done &= done - 1) {
    const uint32_t i = __builtin_ctzll(done);
    const uint32_t entity = entities[i];
    Body& body = bodies[entity];
    Rect& box = boxes[profiles[entity].hitbox];
    store(&box, box.lanes() + __builtin_shufflevector(motions_[i], motions_[i], 0, 1, 0, 1));
    store(body.position, motions_[i] + lanes_as<I32x4>(I64x2{load<int64_t>(body.position), 0}));
    store(body.remainder, remainders_[i]);
    movers[entity].status |= kBatched;
    movers[entity].touching = touching_[i];
  }
}

uint32_t WalkerLanes::walk(uint32_t* entities, uint32_t count) {
  uint32_t left = 0;
  uint32_t first = 0;
  while (groups_ != 0 && count - first >= 4) {
    const uint32_t batch = min((count - first) & ~3U, kBatch);
    end_ = fours_ + batch / 4;
    load_batch(entities + first);
    place_squares();
    load_cells();
    move_along(kX);
    move_along(kY);
    const uint64_t done = finish_batch();
    store_batch(entities + first, done);
    for (uint64_t rest = ~done & UINT64_MAX >> (kBatch - batch); rest != 0; rest &= rest - 1)
      entities[left++] = entities[first + __builtin_ctzll(rest)];
    first += batch;
  }
  while (first < count) entities[left++] = entities[first++];
  return left;
}

}  // namespace carom::world
