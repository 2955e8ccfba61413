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

// What WalkerLanes::watch() gives.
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
  low_bits_ = splat(0x01010101);
  odd_cells_ = low_bits_ * static_cast<int32_t>(odd_cells);
  for (Side side = 0; side < 4; ++side) sides_[side] = splat(static_cast<int32_t>(bit(side)));
}

// For one whose options or listeners make something of a contact. It can still rest on a floor, or fly.
int32_t WalkerLanes::watch(uint32_t entity) const {
  const Body& body = world_.state.bodies[entity];
  const Profile& profile = world_.profiles[entity];
  const int32_t fall = body.velocity[kY];
  if (profile.pull[kY] < 0) return kUnfit;
  if (profile.pull[kY] == 0 || fall < 0 || (world_.activity.movers[entity].start_touching & bit(kDown)) == 0)
    return kWatched;
  if ((profile.habits & kBounces) != 0 && !rests_without_bouncing(world_, entity)) return kUnfit;
  // Its points then sink by less than a ledge's depth, and lift it back.
  const bool sinks_little =
      fall >= 2 * kSpeedPerLength && fall <= kSpeedUnit && world_.tiles.smallest_tile >= 6 * kPixel;
  return has(body, kProbes) && !sinks_little ? kUnfit : kWatched | kStanding;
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
    int32_t notes[4] = {0, 0, 0, 0};
    for (uint32_t i = 0; (any_watched || other_groups != 0) && i < 4; ++i) {
      const Profile& own = profiles[entities[i]];
      if (((own.habits & kWatchedHabits) | (each[i]->flags & kProbes)) != 0 ||
          listens(world_, entities[i], bit(kHitEvent)))
        notes[i] = watch(entities[i]);
      notes[i] |= (other_groups & bit(own.group)) != 0 ? kUnfit : 0;
    }
    const I32x4 noted{notes[0], notes[1], notes[2], notes[3]};
    four->watched = noted << 1;
    four->standing = noted << 2;
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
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
    four->region = profile.lanes[1] >> 16;
    four->unfit = noted | profile.lanes[0] | -(rest.lanes[1] & kExceptions) |
                  (inner_world_ - lane_max(lane_abs(motion.lanes[0]), lane_abs(motion.lanes[1])));
  }
}

// Until here, `region` holds the steepest slope that each climbs.
void WalkerLanes::place_squares() {
  const uint32_t columns = world_.tiles.occupancy.count[kX];
  for (Four* four = fours_; four != end_; ++four) {
    WalkerAxis::Lanes& x = four->along[kX];
    WalkerAxis::Lanes& y = four->along[kY];
    I32x4 unfit = four->unfit;
    const I32x4 run = (lane_abs(x.velocity) >> 8) + 2;
    const I32x4 fall = lane_max(lane_abs(y.velocity), run * four->region) >> 8;
    I32x4 regions[2];
    const I32x4 column = axes_[kX].begin(x, run, unfit, regions[kX]);
    const I32x4 row = axes_[kY].begin(y, fall + 4, unfit, regions[kY]);
    four->unfit = unfit;
    four->region = regions[kX] & regions[kY];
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
    I32x4 blocks{};
    I32x4 ledges{};
    I32x4 odd{};
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; ++row) {
      blocks |= (rows[row] & low_bits_) << row;
      ledges |= (rows[row] >> 1 & low_bits_) << row;
      const I32x4 found = rows[row] & odd_cells_;
      odd |= ((found >> 2 | found >> 5) & low_bits_) << row;
    }
    static_assert(kShapedCell == 1 << 2 && kForeignCell == 1 << 5);
    four->blocks = blocks;
    four->ledges = ledges;
    const I32x4 inside = four->along[kY].covered & axes_[kX].covered(four->along[kX].low, four->along[kX].high);
    four->unfit |= ~opaque(((odd & four->region) | (blocks & inside)) == 0);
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
