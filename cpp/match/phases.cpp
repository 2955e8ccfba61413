#include "match/simulation.h"

namespace carom::match {
namespace {

constexpr uint32_t kGoalSteps = 150;
constexpr uint32_t kEndSteps = 300;

bool turns_left(Vec2 u, Vec2 w) { return u[1] * w[0] - u[0] * w[1] > 0; }

bool crosses(Vec2 from, Vec2 to, const Mark& goal) {
  const Vec2 back = from - to;
  const Vec2 line = goal.to - goal.from;
  return turns_left(line, to - goal.from) != turns_left(line, from - goal.from) &&
         turns_left(back, goal.from - to) != turns_left(back, goal.to - to);
}

}  // namespace

void Simulation::advance_phase() {
  Scoreboard& board = state_.board;
  if (board.phase == Phase::kKickoff) {
    set_player_masks(kPlayerMask | (board.kickoff_team == Team::kRed ? flag::kRedKickOff : flag::kBlueKickOff));
    const Vec2 ball_velocity = world_.disc(0).velocity;
    if (discs::dot(ball_velocity, ball_velocity) > 0) {
      board.phase = Phase::kPlaying;
      emit({Event::Type::kKickoff});
    }
  } else if (board.phase == Phase::kPlaying) {
    board.seconds += 1.0 / 60;
    set_player_masks(kPlayerMask);
    if (!score_goal() && is_decided_on_time()) end();
  } else if (board.countdown > 1) {
    --board.countdown;
  } else {
    finish_countdown();
  }
}

void Simulation::finish_countdown() {
  Scoreboard& board = state_.board;
  board.countdown = 0;
  const uint32_t limit = board.score_limit;
  if (board.phase == Phase::kEnded) {
    stop();
  } else if ((limit != 0 && (board.red_score >= limit || board.blue_score >= limit)) || is_decided_on_time()) {
    end();
  } else {
    reset();
  }
}

void Simulation::set_player_masks(uint32_t mask) {
  for (const Player& player : state_.players) {
    if (player.disc_id == 0 || world_.disc(player.disc).filter.mask == mask) continue;
    world_.disc(player.disc).filter.mask = mask;
    world_.reshape(player.disc);
  }
}

bool Simulation::score_goal() {
  Scoreboard& board = state_.board;
  for (const Scorer& scorer : scorers_) {
    for (const Mark& goal : state_.pitch.goals) {
      if (!crosses(scorer.from, world_.position(scorer.disc), goal)) continue;
      ++(goal.team == Team::kRed ? board.blue_score : board.red_score);
      board.phase = Phase::kGoal;
      board.countdown = kGoalSteps;
      board.kickoff_team = goal.team;
      emit({Event::Type::kGoal, static_cast<uint32_t>(opponent(goal.team)), world_.disc(scorer.disc).id});
      return true;
    }
  }
  return false;
}

bool Simulation::is_decided_on_time() const {
  const Scoreboard& board = state_.board;
  return board.minutes_limit > 0 && board.seconds >= 60 * board.minutes_limit && board.red_score != board.blue_score;
}

void Simulation::end() {
  Scoreboard& board = state_.board;
  board.phase = Phase::kEnded;
  board.countdown = kEndSteps;
  emit({Event::Type::kEnd, static_cast<uint32_t>(board.red_score > board.blue_score ? Team::kRed : Team::kBlue)});
}

void Simulation::start() {
  Scoreboard& board = state_.board;
  world_.reserve_discs(state_.players.size());
  events_.reserve(events_.size() + 1);
  board.seconds = 0;
  board.red_score = 0;
  board.blue_score = 0;
  board.countdown = 0;
  board.pause = 0;
  board.kickoff_team = Team::kRed;
  restore_stadium_discs(state_.pitch.discs.size());
  reset();
}

void Simulation::stop() {
  Scoreboard& board = state_.board;
  if (board.phase == Phase::kStopped) return;
  emit({Event::Type::kStop});
  for (Player& player : state_.players) take_disc(player);
  board.phase = Phase::kStopped;
  board.countdown = 0;
  board.pause = 0;
}

void Simulation::set_phase(Phase phase) {
  if (phase == Phase::kStopped) {
    stop();
  } else if (phase == Phase::kEnded) {
    end();
  } else {
    state_.board.phase = phase;
    state_.board.countdown = phase == Phase::kGoal ? kGoalSteps : 0;
    if (phase == Phase::kKickoff) reset();
  }
}

void Simulation::set_paused(bool paused) {
  uint32_t& pause = state_.board.pause;
  if (paused) {
    pause = Scoreboard::kPaused;
  } else if (pause == Scoreboard::kPaused) {
    pause = state_.board.phase == Phase::kStopped ? 0 : Scoreboard::kPaused - 1;
  }
}

void Simulation::emit(Event event) { events_.push(event); }

}  // namespace carom::match
