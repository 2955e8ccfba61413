#pragma once

#include <cstdint>

#include "core/bytes.h"
#include "core/checksum.h"
#include "discs/simulation.h"
#include "match/match_state.h"

namespace carom::match {

// A game of football among discs, under the rules of docs/disc-rules.md. It trusts its caller: the checks are in
// calls.cpp.
class Simulation {
 public:
  void step() {
    if (begin_step()) finish_step();
  }
  // The two halves of a step, between which the game may change discs. Only if the first returns true does the second
  // follow.
  bool begin_step();
  void finish_step();
  // Since `clear_events`. A step begins with that.
  [[nodiscard]] const Array<Event>& events() const { return events_; }
  void clear_events() { events_.clear(); }

  // To set a match up, fill the world and the pitch, and then call `adopt_discs`. The first disc is the ball.
  discs::Simulation& world() { return world_; }
  Pitch& pitch() { return state_.pitch; }
  void adopt_discs();

  [[nodiscard]] const State& state() const { return state_; }
  Scoreboard& board() { return state_.board; }
  void start();
  void stop();
  void set_paused(bool paused);
  // A referee's call in a running match: the phase begins as if play had led to it, but the score stays.
  void set_phase(Phase phase);

  // Players are named by their place in the list. Joining, or changing team, puts one last.
  Player& add_player(Team team);
  void set_team(uint32_t index, Team team);
  void remove_player(uint32_t index);
  void set_input(uint32_t index, uint32_t input);
  Player& player(uint32_t index) { return state_.players[index]; }

  // A checkpoint belongs to the match that saved it, until that adopts a snapshot.
  void save(Checkpoint& checkpoint);
  void rewind(const Checkpoint& checkpoint);
  void write(ByteWriter& out);
  void write(Checksum& out);
  // Whatever it accepts is safe to step.
  void read(ByteReader& in, uint32_t version, Snapshot& state);
  void adopt(Snapshot& state);

 private:
  static constexpr uint32_t kPlayerMask = flag::kBall | flag::kRed | flag::kBlue | flag::kWall;

  // A disc that can score, and where it was before the world stepped.
  struct Scorer {
    Vec2 from;
    uint32_t disc;
  };

  void update_lists() {
    if (listed_shapes_ != world_.state().shape_version) make_lists();
  }
  void make_lists();

  void control_players();
  void kick(Player& player);

  void advance_phase();
  void set_player_masks(uint32_t mask);
  bool score_goal();
  [[nodiscard]] bool is_decided_on_time() const;
  void finish_countdown();
  void end();
  void emit(Event event);

  void reset();
  void restore_stadium_discs(uint32_t count);
  void enter(Player& player);
  void take_disc(Player& player);
  void place(Player& player, Vec2 at);
  [[nodiscard]] Vec2 spawn_point(Team team, uint32_t rank, Vec2 fallback) const;

  discs::Simulation world_;
  State state_;
  Array<Event> events_;

  // The discs with `kick` or `score`, as of this version of the world's shapes.
  uint64_t listed_shapes_ = 0;
  Array<uint32_t> kickable_;
  Array<Scorer> scorers_;
};

}  // namespace carom::match
