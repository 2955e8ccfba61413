#include "match/simulation.h"

namespace carom::match {

bool Simulation::begin_step() {
  clear_events();
  world_.compact();
  Scoreboard& board = state_.board;
  if (board.phase == Phase::kStopped || board.pause != 0) [[unlikely]] {
    if (board.pause != 0 && board.pause != Scoreboard::kPaused) --board.pause;
    world_.skip_step();
    return false;
  }
  update_lists();
  control_players();
  return true;
}

void Simulation::finish_step() {
  update_lists();
  for (Scorer& scorer : scorers_) scorer.from = world_.position(scorer.disc);
  world_.step();
  advance_phase();
}

void Simulation::make_lists() {
  const Array<Disc>& discs = world_.state().discs;
  listed_shapes_ = 0;
  kickable_.clear();
  scorers_.clear();
  for (uint32_t i = 0; i < discs.size(); ++i) {
    if ((discs[i].filter.group & flag::kKick) != 0) kickable_.push(i);
    if ((discs[i].filter.group & flag::kScore) != 0) scorers_.push({Vec2{}, i});
  }
  for (Player& player : state_.players) player.disc = find_by_id(discs, player.disc_id);
  // Room for an ordinary step's events, so that the first kick allocates nothing.
  events_.reserve(state_.players.size() + 4);
  listed_shapes_ = world_.state().shape_version;
}

}  // namespace carom::match
