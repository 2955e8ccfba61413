#include "world/contacts/contacts.h"

// When a one-way hitbox blocks, and when it is touched. TileCast has the same two rules for tiles.
namespace carom::world {
namespace {

// The sides of `own` on which being flush is no touch, since one of the two is one-way and is being left.
uint32_t sides_parting(const World& world, uint32_t own, uint32_t other) {
  const Hitbox& ours = world.state.hitboxes[own];
  const Hitbox& theirs = world.state.hitboxes[other];
  if (ours.one_way == kNoSide && theirs.one_way == kNoSide) return 0;
  const int32_t* const our_speed = world.state.bodies[ours.owner].velocity;
  const int32_t* const their_speed = world.state.bodies[theirs.owner].velocity;
  // A rider's velocity leaves out its carrier's, so only the visitor's own can count as leaving.
  const uint32_t leaving = (theirs.one_way != kNoSide ? sides_left(world.state.bodies[ours.owner]) : 0) |
                           (ours.one_way != kNoSide ? sides_toward(their_speed[kX], their_speed[kY]) : 0);
  return leaving & sides_toward(their_speed[kX] - our_speed[kX], their_speed[kY] - our_speed[kY]);
}

}  // namespace

bool stops(const World& world, uint32_t own, uint32_t ahead, Side side) {
  const Body& mover = world.state.bodies[world.state.hitboxes[own].owner];
  const Body& other = world.state.bodies[world.state.hitboxes[ahead].owner];
  const auto closed = [&world](uint32_t hitbox, Side facing, const Body& owner, const Body& visitor) {
    const Side open = world.open_side(hitbox);
    uint32_t index = 0;
    return open == kNoSide || (open == facing && !find_exemption(world.state, {visitor.id, owner.id, 1}, index));
  };
  return closed(own, side, mover, other) && closed(ahead, opposite(side), other, mover) &&
         !ignores(world, mover, other);
}

uint32_t sides_touching(const World& world, uint32_t own, uint32_t other, uint32_t kept) {
  const uint32_t sides = sides_flush(world, own, world.box_of(own), other);
  return sides == 0 ? 0 : sides & (kept | ~sides_parting(world, own, other));
}

}  // namespace carom::world
