#pragma once

#include <cstdint>

#include "carom/match.h"
#include "core/array.h"
#include "discs/state/state.h"

namespace carom::match {

using discs::Disc;
using discs::kNotFound;
using discs::Vec2;
namespace flag = discs::flag;

inline bool is_playing_team(Team team) { return team == Team::kRed || team == Team::kBlue; }
inline Team opponent(Team team) { return team == Team::kRed ? Team::kBlue : Team::kRed; }

// Records as in discs/state/records.h.

struct Player {
  static constexpr uint32_t kDoubles = 11;
  static constexpr uint32_t kWords = 8;

  // What its disc takes whenever it is placed.
  Vec2 gravity{};
  double radius = 15;
  double inv_mass = 0.5;
  double b_coef = 0.5;
  // What each step reads: one gait for walking, and one for while it is armed.
  struct Gait {
    double damping;
    double acceleration;
  };
  Gait gaits[2] = {{0.96, 0.1}, {0.96, 0.07}};
  double kick_strength = 5;
  double kickback = 0;
  // Flags besides its team's.
  uint32_t extra_group = 0;

  uint32_t id = 0;
  Team team = Team::kSpectators;
  uint32_t input = 0;
  uint32_t armed = 0;
  int32_t kick_cooldown = 0;
  int32_t kick_budget = 0;
  // 0 if it has none.
  uint32_t disc_id = 0;

  // Where that disc is in the list, while the match's lists are current.
  uint32_t disc = kNotFound;
};

// A goal line with the team that defends it, or one of a team's spawn points, at `from`.
struct Mark {
  static constexpr uint32_t kDoubles = 4;
  static constexpr uint32_t kWords = 1;

  Vec2 from{};
  Vec2 to{};
  Team team = Team::kRed;
};

// What a match keeps of its stadium, besides the world.
struct Pitch {
  static constexpr uint32_t kDoubles = 2;
  static constexpr uint32_t kWords = 1;

  double width = 0;
  double spawn_distance = 200;
  uint32_t resets_every_disc = 0;

  // What a player joins as.
  Player newcomer;
  Array<Mark> goals;
  Array<Mark> spawn_points;
  // The stadium's discs as they start, the ball first.
  Array<Vec2> positions;
  Array<Disc> discs;
};

// The options, the score and the clocks.
struct Scoreboard {
  static constexpr uint32_t kDoubles = 2;
  static constexpr uint32_t kWords = 10;
  // The value of `pause` until the match is unpaused; from one less, it counts down.
  static constexpr uint32_t kPaused = 120;

  double seconds = 0;
  double minutes_limit = 3;
  uint32_t score_limit = 3;
  int32_t kick_min = 2;
  int32_t kick_rate = 0;
  int32_t kick_cap = 1;
  Phase phase = Phase::kStopped;
  // Steps left of a goal, or of the end.
  uint32_t countdown = 0;
  uint32_t pause = 0;
  Team kickoff_team = Team::kRed;
  uint32_t red_score = 0;
  uint32_t blue_score = 0;
};

// With the state of its world, all that decides how a match goes on.
struct State {
  Scoreboard board;
  Array<Player> players;
  Pitch pitch;
};

struct Snapshot {
  discs::State world;
  State match;
};

// The pitch never changes, so this leaves it out.
struct Checkpoint {
  discs::State world;
  Scoreboard board;
  Array<Player> players;
};

bool is_sound(const Scoreboard& board);
uint32_t checksum_of_pitch(const Pitch& pitch);

}  // namespace carom::match
