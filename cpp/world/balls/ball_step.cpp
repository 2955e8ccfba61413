#include "world/balls/parts.h"

namespace carom::world {

void move_balls(World& world) {
  balls::BallStep& step = world.balls;
  step.under_way = step.settling = step.settled = step.skips_balls = false;
  step.now = 0;
  if (world.state.turns.empty() && world.state.balls.joints.empty()) return;
  step.under_way = true;
  if (!balls::survey(world)) {
    step.under_way = false;
    return;
  }
  balls::find_ball_pairs(world);
  balls::board_carriers(world);
  balls::solve_contacts(world);
  balls::sweep(world);
  balls::leave_carriers(world);
  balls::steer_boxes(world);
}

void settle_balls(World& world) {
  balls::BallStep& step = world.balls;
  if (!step.under_way) return;
  step.settling = true;
  balls::review_boxes(world);
  balls::place_balls(world);
  balls::rest(world);
  step.settled = true;
  step.under_way = step.settling = false;
}

}  // namespace carom::world
