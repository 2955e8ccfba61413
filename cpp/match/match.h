#pragma once

#include <cstdint>

#include "core/bytes.h"
#include "core/checksum.h"
#include "discs/disc_world.h"
#include "match/match_state.h"

namespace carom {

// A game of football on a DiscWorld, under the rules of docs/disc-rules.md.
class Match {
 public:
  void step() {
    if (begin_step()) finish_step();
  }
  // The two halves of a step, between which the game may change discs. Only if the first returns true does the second
  // follow.
  bool begin_step();
  void finish_step();
  // Since `clear_events`. A step begins with that.
  [[nodiscard]] const Array<MatchEvent>& events() const { return events_; }
  void clear_events() { events_.clear(); }

  // To set a match up, fill the world and the pitch, and then call `adopt_discs`. The first disc is the ball.
  DiscWorld& world() { return world_; }
  Pitch& pitch() { return state_.pitch; }
  void adopt_discs();

  [[nodiscard]] const MatchState& state() const { return state_; }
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
  void save(MatchCheckpoint& checkpoint);
  void rewind(const MatchCheckpoint& checkpoint);
  void write(ByteWriter& out);
  void write(Checksum& out);
  // Whatever it accepts is safe to step.
  static void read(ByteReader& in, MatchSnapshot& state);
  void adopt(MatchSnapshot& state);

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
  void emit(MatchEvent event);

  void reset();
  void restore_stadium_discs(uint32_t count);
  void enter(Player& player);
  void take_disc(Player& player);
  void place(Player& player, Vec2 at);
  [[nodiscard]] Vec2 spawn_point(Team team, uint32_t rank, Vec2 fallback) const;

  DiscWorld world_;
  MatchState state_;
  Array<MatchEvent> events_;

  // The discs with `kick` or `score`, as of this version of the world's shapes.
  uint64_t listed_shapes_ = 0;
  Array<uint32_t> kickable_;
  Array<Scorer> scorers_;
};

}  // namespace carom
