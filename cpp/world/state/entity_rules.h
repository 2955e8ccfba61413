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

inline bool has(const Body& body, uint32_t flags) { return (body.flags & flags) != 0; }
inline bool has(const Mover& mover, uint16_t status) { return (mover.status & status) != 0; }
inline bool has(const Node& node, uint16_t flags) { return (node.flags & flags) != 0; }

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
// A finite carrier that falls or jumps takes its riders along by pushing and by their own weight.
inline bool hands_on_own_motion(const Body& body, const Ride& ride, Axis axis) {
  return carries(body) && (has(body, kInfinite) || ride.down == kNoSide || axis_of(ride.down) != axis);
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

// A loose box reaches no farther ahead than this.
constexpr int32_t kMostLooseLead = 64 * kPixel;
// A member of the crowd may be pushed by a seventh of its size, up to 4 px, or as far as it goes itself.
constexpr int32_t kRadiusPerSize = 65536 / 7 + 1;
constexpr int32_t kLargestCrowdSize = 7 * 4 * kPixel;
inline int32_t crowd_radius(int32_t goal, int32_t size) {
  return max(abs(goal), min(size, kLargestCrowdSize) * kRadiusPerSize >> 16);
}

// After the move: whether it is plain, and nothing but the crowd has moved it. Then all that it met is in scratch.near.
inline bool is_calm(const Scratch& scratch, uint32_t entity) {
  return !scratch.readmitted && (scratch.tallies[entity] & kTouchesPlainly) != 0 &&
         !has(scratch.movers[entity], kPassed);
}

// Where a hitbox of an active entity was when the step began.
inline Rect box_at_start(const World& world, uint32_t hitbox) {
  const uint32_t entity = world.index.owners[hitbox];
  const int32_t* const start = world.scratch.movers[entity].start;
  const int32_t* const end = world.state.bodies[entity].position;
  return shifted(world.box_of(hitbox), start[kX] - end[kX], start[kY] - end[kY]);
}

inline bool listens(const World& world, uint32_t entity, uint32_t types) {
  return ((world.listening[entity] | world.world_listening) & types) != 0;
}

// Rounds px to lengths, or px a step to speeds, and caps the result.
int32_t to_length(double px);
int32_t to_speed(double px);

// What gravity adds to an entity's velocity in a step.
int32_t pull_on(const World& world, uint32_t entity, Axis axis);
// The side that it stands on; y comes first. kNoSide if it has no weight.
Side ground_side(const World& world, uint32_t entity);
// The side that slopes and ledges are climbed from.
Side foot_side(const World& world, uint32_t entity);

// Whether its weight presses on that side, which may be kNoSide.
bool leans(const World& world, uint32_t entity, Side side);
// How far that way its physical hitboxes reach.
int32_t foot_level(const World& world, uint32_t entity, Side down);

// The index of the first exemption that is not before this one, and whether it is this one.
bool find_exemption(const State& state, const Exemption& wanted, uint32_t& index);
bool ignores(const World& world, const Body& a, const Body& b);
// For hitboxes whose groups block each other: whether `ahead`, lying on that side of `own`, is in its way.
bool stops(const World& world, uint32_t own, uint32_t ahead, Side side);
// The same, for two that are flush: what is leaving a one-way hitbox does not touch it.
bool touches(const World& world, uint32_t own, uint32_t ahead, Side side);

// The quick ways of moving leave an entity that is farther out than this, or has a hitbox that is, to the passes.
constexpr int32_t kInnerWorld = kWorldEdge - 32 * kPixel;
// To the edge of the world.
inline int32_t room_in_world(int32_t coordinate, Side side) { return kWorldEdge - sign_of(side) * coordinate; }

TileCast tile_cast(const World& world, uint32_t hitbox, const Rect& box);

// Fills scratch.found with the hitboxes of `groups` that meet the area, in order of id.
const Array<uint32_t>& sorted_around(World& world, uint32_t hitbox, const Rect& area, uint32_t groups);

}  // namespace carom::world
