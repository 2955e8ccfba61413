#include "world/state/edits.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {

void turn_all(World& world) {
  for (uint32_t entity = 0; entity < world.state.turns.size(); ++entity) {
    Turn& turn = world.state.turns[entity];
    if (turn.spin == 0) continue;
    const double angle = turn.angle + turn.spin;
    const Body& body = world.state.bodies[entity];
    const bool is_bare_ball = has(body, kBall) && world.state.hitboxes[body.first_hitbox].next == kNone;
    const double wrapped = abs(angle) > kMaxAngle ? wrap_angle(angle) : angle;
    if (!has(body, kInFamily) && (is_bare_ball || !has(body, kShaped))) {
      turn.angle = wrapped;
    } else {
      static_cast<void>(world.set_turn(entity, wrapped, turn.spin));
    }
  }
}

}  // namespace carom::world
