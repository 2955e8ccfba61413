#pragma once

#include <cstdint>

#include "world/tiles/tile_cast.h"
#include "world/world.h"

// Small questions about entities and hitboxes that every stage asks.
namespace carom::world {

// The slots of an entity's hitboxes, for a range-based loop.
class HitboxesOf {
 public:
  HitboxesOf(const World& world, uint32_t entity)
      : hitboxes_(world.state.hitboxes.data()), slot_(world.state.bodies[entity].first_hitbox) {}

  [[nodiscard]] HitboxesOf begin() const { return *this; }
  [[nodiscard]] static uint32_t end() { return kNone; }
  bool operator!=(uint32_t end) const { return slot_ != end; }
  uint32_t operator*() const { return slot_; }
  void operator++() { slot_ = hitboxes_[slot_].next; }

 private:
  const Hitbox* hitboxes_;
  uint32_t slot_;
};

// std::lower_bound with no branch on the keys, which a processor could not foresee.
template <class Item>
inline uint32_t lower_bound_by(const Array<Item>& items, uint32_t Item::*key, uint32_t wanted) {
  uint32_t first = 0;
  for (uint32_t left = items.size(); left > 0; left /= 2)
    first += (left - left / 2) & -static_cast<uint32_t>(items[first + left / 2].*key < wanted);
  return first;
}

inline bool has(const Body& body, uint32_t flags) { return (body.flags & flags) != 0; }
inline bool has(const Mover& mover, uint16_t status) { return (mover.status & status) != 0; }

// For whatever moves an entity, or something near it, in a way that batch/ did not foresee.
inline void unbatch(World& world, uint32_t entity) { world.activity.movers[entity].status &= ~kBatched; }

inline bool is_moving(const Body& body) { return (body.velocity[kX] | body.velocity[kY]) != 0; }
inline bool is_immovable(const Body& body) { return has(body, kInfinite | kStuck); }
// For this pass, as good as a tile.
inline bool is_wall(const Body& body) { return has(body, kStuck) || (has(body, kInfinite) && !is_moving(body)); }
inline bool is_unstoppable(const Body& body) { return has(body, kUnstoppable) && has(body, kInfinite); }
inline bool pass_through(const Body& a, const Body& b) {
  return (a.flags & b.flags & kInfinite) != 0 && ((a.flags | b.flags) & kUnstoppable) != 0;
}
// Whether one micro-step is enough.
inline bool is_slow(const Body& body) {
  const int32_t x = abs(body.velocity[kX]);
  const int32_t y = abs(body.velocity[kY]);
  return max(x, y) <= kLongestMicroStep && min(x, y) <= kWidestDetour;
}
inline bool is_unpushable(const Body& body, Axis axis) { return has(body, kUnpushableX << axis); }
inline bool carries(const Body& body) {
  return has(body, kCarries) || (has(body, kInfinite) && !has(body, kCarriesNot));
}
// Kept in a range where no sum of masses or momenta overflows.
inline double finite_mass(const Body& body) { return clamp(body.mass, 1e-100, 1e100); }

inline Rect placed_box(const Rect& offset, const int32_t* position, uint32_t flags) {
  I32x4 edges = offset.lanes();
  if ((flags & kFlipX) != 0) [[unlikely]]
    edges = __builtin_shufflevector(-edges, edges, 2, 5, 0, 7);
  const auto both = load<int64_t>(position);
  return to_rect(edges + lanes_as<I32x4>(I64x2{both, both}));
}

// The groups that block a hitbox, and those that it reports overlaps with.
inline uint32_t blockers_of(const World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  return own.enabled != 0 ? world.derived.blocks[own.group] : 0;
}
inline uint32_t reported_by(const World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  return own.enabled != 0 ? world.derived.reports[own.group] : 0;
}

// Where a hitbox was when the step began.
inline Rect box_at_start(const World& world, uint32_t hitbox) {
  const uint32_t entity = world.broadphase.owners[hitbox];
  if (!has(world.activity.movers[entity], kActive)) return world.box_of(hitbox);
  const int32_t* const start = world.activity.movers[entity].start;
  const int32_t* const end = world.state.bodies[entity].position;
  return shifted(world.box_of(hitbox), start[kX] - end[kX], start[kY] - end[kY]);
}

inline bool listens(const World& world, uint32_t entity, uint32_t types) {
  return ((world.listening[entity] | world.world_listening) & types) != 0;
}

// Rounds px to lengths, or px a step to speeds, and caps the result.
int32_t to_length(double px);
int32_t to_speed(double px);

// Without it nothing stands or climbs, and boxes slide along what is slanted.
inline bool has_gravity(const World& world) { return world.state.gravity[kX] != 0 || world.state.gravity[kY] != 0; }
// What gravity adds to an entity's velocity in a step.
inline int32_t pull_on(const World& world, uint32_t entity, Axis axis) { return world.profiles[entity].pull[axis]; }
// The side that it stands on; y comes first. kNoSide if it has no weight.
inline Side ground_side(const World& world, uint32_t entity) {
  const int32_t* const pull = world.profiles[entity].pull;
  return pull[kY] != 0 ? side_toward(kY, pull[kY]) : pull[kX] != 0 ? side_toward(kX, pull[kX]) : kNoSide;
}
// The side that slopes and ledges are climbed from.
inline Side foot_side(const World& world, uint32_t entity) { return pull_on(world, entity, kY) < 0 ? kUp : kDown; }

// bit(side) of those that a vector points to.
inline uint32_t sides_toward(int32_t x, int32_t y) { return lane_bits(I32x4{x, y, -x, -y}); }
inline uint32_t sides_of_weight(const World& world, uint32_t entity) {
  return sides_toward(pull_on(world, entity, kX), pull_on(world, entity, kY));
}
inline uint32_t sides_of_gravity(const World& world) {
  const auto gravity = load<F64x2>(world.state.gravity);
  return lane_bits(gravity < 0) | lane_bits(gravity > 0) << 2;
}
// Where it may need support. One that floats can still hand on the weight of what lies on it.
inline uint32_t sides_leaned_on(const World& world, uint32_t entity) {
  return sides_of_weight(world, entity) | (has(world.state.bodies[entity], kInfinite) ? 0 : sides_of_gravity(world));
}
// The sides that it moves away from.
inline uint32_t sides_left(const Body& body) { return sides_toward(-body.velocity[kX], -body.velocity[kY]); }
inline bool leans(const World& world, uint32_t entity, Side side) {
  return (sides_leaned_on(world, entity) & bit(side)) != 0;
}
// How far that way its physical hitboxes reach.
int32_t foot_level(const World& world, uint32_t entity, Side down);

// The index of the first exemption that is not before this one, and whether it is this one.
bool find_exemption(const State& state, const Exemption& wanted, uint32_t& index);
bool ignores(const World& world, const Body& a, const Body& b);

// Thinner than this, many boxes in a row could lie within one micro-step.
constexpr int32_t kSliver = kPixel / 4;
// A ball at rest may lie this far from what it touches.
constexpr int32_t kBallSlop = 16;
constexpr int32_t kNoOffset[2] = {0, 0};

// Whether a hitbox and its entity's position and velocity are too far from the world's edge to meet it in this step.
constexpr int32_t kInnerWorld = kWorldEdge - 70'000 * kPixel;
inline bool is_well_inside(const Rect& box, I32x4 motion) {
  return !any_lane(lane_max(lane_abs(box.lanes()), lane_abs(motion)) > kInnerWorld);
}
// The whole of a step's move, for one that nothing is in the way of.
inline void move_freely(Body& body, Rect& box) {
  const I32x4 motion = load<I32x4>(body.position);
  const I32x4 remainders = load_shorts(body.remainder);
  const I32x4 travel =
      __builtin_shufflevector(motion, motion, 2, 3, 2, 3) + __builtin_shufflevector(remainders, remainders, 0, 1, 0, 1);
  const I32x4 shift = (travel + (travel >> 31 & (kSpeedPerLength - 1))) >> 8;
  const I32x4 left = travel - shift * kSpeedPerLength;
  body.remainder[kX] = static_cast<int16_t>(left[kX]);
  body.remainder[kY] = static_cast<int16_t>(left[kY]);
  store(body.position, __builtin_shufflevector(motion + shift, motion, 0, 1, 6, 7));
  box = to_rect(box.lanes() + shift);
}
inline void show_position(World& world, uint32_t entity) {
  store(&world.positions[2 * entity], to_doubles(load<I32x4>(world.state.bodies[entity].position)) * (1.0 / kPixel));
}
// Has `crushed` sent at the end of the step, unless it is due already.
void crush(Body& body, bool teleported, Axis axis);

// To the edge of the world.
inline int32_t room_in_world(int32_t coordinate, Side side) { return kWorldEdge - sign_of(side) * coordinate; }

// Whether a hitbox that blocks the cast has a slope in the area for it to walk on.
bool has_shaped_slope(const World& world, const TileCast& cast, const Rect& area);
TileCast tile_cast(const World& world, uint32_t hitbox, const Rect& box);

// Fills `found` with the hitboxes of other entities that meet the area, and whose groups block this one.
const Array<uint32_t>& blockers_in(World& world, uint32_t hitbox, const Rect& area, Array<uint32_t>& found);
// The same, in order of id.
const Array<uint32_t>& sorted_blockers_in(World& world, uint32_t hitbox, const Rect& area, Array<uint32_t>& found);

}  // namespace carom::world
