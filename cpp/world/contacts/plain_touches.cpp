#include "world/batch/block_grid.h"
#include "world/stages.h"

// The touches of plain entities are found in flat loops over pairs, and left in their tallies.
namespace carom::world {
namespace {

// By the gaps that are below 0, and in the high bits those above: bit(side) for each of two boxes that share an edge.
constexpr struct FlushSides {
  constexpr FlushSides() {
    for (Side side = 0; side < 4; ++side) {
      of[15 ^ bit(side)][0] = bit(side);
      of[15 ^ bit(side)][1] = bit(opposite(side));
    }
  }
  uint8_t of[256][2] = {};
} kFlushSides;

// Leaves in scratch.near the pairs in which one is not plain.
void touch_in_pairs(World& world) {
  Scratch& scratch = world.scratch;
  uint32_t* const tallies = scratch.tallies.data();
  const Rect* const boxes = world.index.boxes.data();
  const uint32_t* const owners = world.index.owners.data();
  Pair* left = scratch.near.data();
  for (const Pair& pair : scratch.near) {
    const auto [a, b] = pair.slot;
    uint32_t& first = tallies[owners[a]];
    uint32_t& second = tallies[owners[b]];
    if ((first & second & kTouchesPlainly) == 0) [[unlikely]] {
      *left++ = pair;
      continue;
    }
    const I32x4 apart = gaps(boxes[a], boxes[b]);
    const uint8_t* const sides = kFlushSides.of[lane_bits(apart) | lane_bits(-apart) << 4];
    first |= sides[0];
    second |= sides[1];
  }
  scratch.near.resize_for_overwrite(left - scratch.near.data());
}

void touch_odd_one(World& world, uint32_t hitbox, uint32_t other) {
  const uint32_t entity = world.index.owners[hitbox];
  const uint32_t owner = world.index.owners[other];
  uint32_t& tally = world.scratch.tallies[entity];
  if ((tally & kTouchesPlainly) == 0) return;
  const Body& beside = world.state.bodies[owner];
  const Rect& theirs = world.box_of(other);
  const Side side = flush_side(world.box_of(hitbox), theirs);
  const bool sleeps = has(beside, kAsleep);
  if (sleeps && has(world.state.bodies[entity], kBesideSleeper)) {
    const Side before = flush_side(box_at_start(world, hitbox), theirs);
    if (before != kNoSide && before != side) recheck(world, owner);
  }
  // A sleeper that leans on it is about to be woken, and that must be done in order.
  if (!has(beside, kSimple) || (sleeps && side != kNoSide && leans(world, owner, opposite(side)))) {
    if (meets(world.box_of(hitbox), theirs)) tally |= kNeedsCloserLook;
  } else if (side != kNoSide) {
    tally |= bit(side) | (sleeps ? kTouchesSleeper : 0);
    if (sleeps && (beside.touching & bit(opposite(side))) == 0) recheck(world, owner);
  }
}

void touch_blocks(World& world) {
  static_assert(kNeedsCloserLook == kNearShapeCell);
  for (const uint32_t entity : world.scratch.active) {
    uint32_t& tally = world.scratch.tallies[entity];
    if ((tally & (kNearTiles | kNeedsCloserLook)) != kNearTiles) continue;
    const uint32_t hitbox = world.state.bodies[entity].first_hitbox;
    const Rect& box = world.box_of(hitbox);
    const LayerGrid* grid = nullptr;
    if (!find_only_grid(world.tiles, blockers_of(world, hitbox), grown(box, 1), grid)) {
      tally |= kNeedsCloserLook;
    } else if (grid != nullptr) {
      tally |= BoxOnGrid(world.tiles, *grid, box).touching();
    }
  }
}

}  // namespace

bool start_touches(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  uint32_t& tally = world.scratch.tallies[entity];
  tally = kNeedsCloserLook;
  if ((body.flags & kPlainMask & ~kTricky) != kPlain) return false;
  // What it touched at the start may no longer be among the near pairs.
  if (has(body, kBesideSleeper) && (world.scratch.readmitted || has(world.scratch.movers[entity], kPassed)))
    return false;
  if (!world.scratch.near_has_all) note_passed(world, entity);
  tally =
      kTouchesPlainly | kNearTiles | lane_bits(I32x4(lane_abs(world.box_of(body.first_hitbox).lanes()) == kWorldEdge));
  return true;
}

void find_plain_touches(World& world, uint32_t plain) {
  Scratch& scratch = world.scratch;
  if (!mend_near_pairs(world)) find_near_pairs(world, kTouchesPlainly, plain);
  touch_in_pairs(world);
  for (const Pair& pair : scratch.near) {
    // At most one of them is plain.
    const uint32_t first = scratch.tallies[world.index.owners[pair.slot[1]]] / kTouchesPlainly;
    touch_odd_one(world, pair.slot[first], pair.slot[first ^ 1]);
  }
  if (world.tiles.groups_in_use != 0) touch_blocks(world);
}

}  // namespace carom::world
