#pragma once

// A game of football among discs, under the rules of docs/disc-rules.md and the conventions of disc_world.h.

#include <cstdint>
#include <span>

#include "carom/disc_world.h"

namespace carom {
namespace match {

constexpr uint32_t kMaxPlayers = 10'000;
// Of goals, and of spawn points.
constexpr uint32_t kMaxMarks = 1'000'000;

enum class PlayerId : uint32_t {};
enum class Team : uint32_t { kSpectators, kRed, kBlue };
enum class Phase : uint32_t { kStopped, kKickoff, kPlaying, kGoal, kEnded };

namespace input {
constexpr uint32_t kUp = 1;
constexpr uint32_t kDown = 2;
constexpr uint32_t kLeft = 4;
constexpr uint32_t kRight = 8;
constexpr uint32_t kKick = 16;
constexpr uint32_t kAll = 31;
}  // namespace input

struct PlayerPhysics {
  discs::Point gravity{};
  double radius = 15;
  double inv_mass = 0.5;
  double b_coef = 0.5;
  double damping = 0.96;
  double acceleration = 0.1;
  double kicking_damping = 0.96;
  double kicking_acceleration = 0.07;
  double kick_strength = 5;
  double kickback = 0;
  // Flags besides the team's.
  uint32_t group = 0;
};

struct PitchOptions {
  double width = 0;
  double spawn_distance = 200;
  // Whether a kick-off puts back every disc of the stadium, or only the ball.
  bool resets_every_disc = false;
  PlayerPhysics physics{};
};

// A limit of 0 is none.
struct Rules {
  uint32_t score_limit = 3;
  double minutes_limit = 3;
  // docs/disc-rules.md, under "Kicks".
  int32_t kick_min = 2;
  int32_t kick_rate = 0;
  int32_t kick_cap = 1;
};

struct Standing {
  Phase phase;
  Team kickoff_team;
  uint32_t red_score;
  uint32_t blue_score;
  double seconds;
};

struct Event {
  enum class Type : uint32_t { kKick, kGoal, kKickoff, kReset, kEnd, kStop };

  Type type;
  // The id of the player who kicked, or the team that scored or won.
  uint32_t who = 0;
  // The id of the disc that was kicked, or that scored.
  uint32_t disc = 0;
};

// As discs::Storage, for the records of cpp/match/match_state.h.
struct Storage {
  void* board;
  void* newcomer;
  void* players;
  const Event* events;
  uint32_t player_count;
  uint32_t event_count;
  // Changes when its checkpoints no longer fit.
  uint32_t serial;
};

}  // namespace match

// It belongs to the match that last saved into it, until that is restored to another stadium.
class MatchCheckpoint {
 public:
  MatchCheckpoint() = default;
  MatchCheckpoint(MatchCheckpoint&& other) noexcept;
  MatchCheckpoint& operator=(MatchCheckpoint&& other) noexcept;
  ~MatchCheckpoint();

 private:
  friend class Match;
  struct Saved;
  Saved* saved_ = nullptr;
};

// Add the stadium's discs, the ball first, and its walls, goals and spawn points; then call `set_pitch`.
class Match final : public DiscScene {
 public:
  Match();
  Match(Match&& other) noexcept;
  Match& operator=(Match&& other) noexcept;
  ~Match();

  Status add_goal(match::Team defender, discs::Point from, discs::Point to);
  Status add_spawn_point(match::Team team, discs::Point at);
  Status set_pitch(const match::PitchOptions& options);
  Status set_rules(const match::Rules& rules);

  // Joining, or changing team, puts a player last.
  Result<match::PlayerId> add_player(match::Team team);
  Status set_team(match::PlayerId player, match::Team team);
  Status remove_player(match::PlayerId player);
  Status set_input(match::PlayerId player, uint32_t input);
  // 0 for a spectator, and while the match is stopped.
  Result<discs::DiscId> disc_of(match::PlayerId player) const;

  Status start();
  void stop();
  void set_paused(bool paused);
  // A referee's call in a running match: the phase begins as if play had led to it, but the score stays.
  Status set_phase(match::Phase phase);
  [[nodiscard]] match::Standing standing() const;

  // Returns how many events it had.
  uint32_t step();
  // The two halves of a step, between which the game may change discs. The second follows if the first returns true.
  bool begin_step();
  uint32_t finish_step();
  // Of the last step, `start`, `stop` or `set_phase`.
  [[nodiscard]] std::span<const match::Event> events() const;

  void save(MatchCheckpoint& checkpoint);
  Status rewind(const MatchCheckpoint& checkpoint);
  // Those of DiscScene are of its discs alone, as a DiscWorld.
  uint32_t checksum();
  std::span<const uint8_t> snapshot();
  Status restore(std::span<const uint8_t> snapshot, uint32_t version = discs::kSnapshotVersion);
  void release_workspace();

  match::Storage match_storage();

 private:
  [[nodiscard]] bool needs(discs::DiscId disc) const override;

  struct Parts;
  Parts* parts_ = nullptr;
};

}  // namespace carom
