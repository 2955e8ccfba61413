#include <initializer_list>

#include "core/copy_list.h"
#include "discs/save/save.h"
#include "match/simulation.h"

namespace carom::match {
namespace {

using discs::kFormatOf;
using discs::kMaxDiscs;
using discs::kPointFormat;
using discs::read_list;
using discs::write_list;

constexpr int32_t kMostKickSteps = 255;
constexpr int32_t kMostKickBudget = kMostKickSteps * 100;

template <class Out>
void write_pitch(Out& out, const Pitch& pitch) {
  write_records(out, &pitch, 1, kFormatOf<Pitch>);
  write_records(out, &pitch.newcomer, 1, kFormatOf<Player>);
  write_list(out, pitch.goals);
  write_list(out, pitch.spawn_points);
  write_list(out, pitch.positions, kPointFormat);
  write_list(out, pitch.discs);
}

template <class Out>
void write_match(Out& out, const State& state) {
  write_records(out, &state.board, 1, kFormatOf<Scoreboard>);
  write_list(out, state.players);
  write_pitch(out, state.pitch);
}

bool is_within(int32_t value, int32_t low, int32_t high) { return value >= low && value <= high; }

bool is_sound(const Player& player) {
  return player.team <= Team::kBlue && player.input <= input::kAll && player.armed <= 1 &&
         is_within(player.kick_cooldown, 0, kMostKickSteps) &&
         is_within(player.kick_budget, -kMostKickSteps, kMostKickBudget);
}

void check_pitch(ByteReader& in, const Pitch& pitch, const discs::State& world) {
  in.require(!pitch.discs.empty() && pitch.discs.size() == pitch.positions.size() && !world.discs.empty() &&
                 pitch.discs[0].id == world.discs[0].id,
             "it has no ball");
  in.require(pitch.resets_every_disc <= 1 && is_sound(pitch.newcomer) && pitch.newcomer.disc_id == 0,
             "its stadium is out of range");
  for (const Disc& disc : pitch.discs) in.require(disc.id < world.next_id, "its ids are out of order");
  for (const Array<Mark>* marks : {&pitch.goals, &pitch.spawn_points}) {
    for (const Mark& mark : *marks) in.require(is_playing_team(mark.team), "its stadium is out of range");
  }
}

void check_players(ByteReader& in, const State& state, const discs::State& world) {
  uint32_t last_disc = world.discs[0].id;
  for (const Player& player : state.players) {
    in.require(is_sound(player), "a player is out of range");
    const bool plays = player.team != Team::kSpectators && state.board.phase != Phase::kStopped;
    // Players get their discs in the order of the list.
    in.require(plays ? player.disc_id > last_disc && find_by_id(world.discs, player.disc_id) != kNotFound
                     : player.disc_id == 0,
               "a player has the wrong disc");
    if (plays) last_disc = player.disc_id;

    bool own_id = player.id != 0 && player.id < world.next_id && find_by_id(world.discs, player.id) == kNotFound &&
                  find_by_id(world.geometry.walls, player.id) == kNotFound &&
                  find_by_id(world.geometry.joints, player.id) == kNotFound;
    for (const Player* other = state.players.begin(); other != &player; ++other) own_id &= other->id != player.id;
    in.require(own_id, "two things share an id");
  }
}

}  // namespace

bool is_sound(const Scoreboard& board) {
  return board.phase <= Phase::kEnded && board.pause <= Scoreboard::kPaused && is_playing_team(board.kickoff_team) &&
         board.minutes_limit >= 0 && board.seconds >= 0 && is_within(board.kick_min, 0, kMostKickSteps) &&
         is_within(board.kick_rate, 0, kMostKickSteps) && is_within(board.kick_cap, 0, kMostKickBudget);
}

uint32_t checksum_of_pitch(const Pitch& pitch) {
  Checksum sum;
  write_pitch(sum, pitch);
  return sum.value();
}

void Simulation::save(Checkpoint& checkpoint) {
  world_.compact(true);
  update_lists();
  world_.save(checkpoint.world);
  checkpoint.board = state_.board;
  copy_list(checkpoint.players, state_.players);
}

void Simulation::rewind(const Checkpoint& checkpoint) {
  state_.players.reserve(checkpoint.players.size());
  world_.rewind(checkpoint.world);
  state_.board = checkpoint.board;
  copy_list(state_.players, checkpoint.players);
}

void Simulation::write(ByteWriter& out) {
  world_.write(out);
  write_match(out, state_);
}

void Simulation::write(Checksum& out) {
  world_.write(out);
  write_match(out, state_);
}

void Simulation::read(ByteReader& in, uint32_t version, Snapshot& state) {
  world_.read(in, version, state.world);
  State& match = state.match;
  Pitch& pitch = match.pitch;
  in.read_bytes(&match.board, stored_bytes(kFormatOf<Scoreboard>));
  read_list(in, match.players, kMaxPlayers);
  in.read_bytes(static_cast<void*>(&pitch), stored_bytes(kFormatOf<Pitch>));
  in.read_bytes(&pitch.newcomer, stored_bytes(kFormatOf<Player>));
  read_list(in, pitch.goals, kMaxMarks);
  read_list(in, pitch.spawn_points, kMaxMarks);
  read_list(in, pitch.positions, kMaxDiscs, kPointFormat);
  read_list(in, pitch.discs, kMaxDiscs);

  in.require(is_sound(match.board), "its scoreboard is out of range");
  check_pitch(in, pitch, state.world);
  if (in.ok()) check_players(in, match, state.world);
}

void Simulation::adopt(Snapshot& state) {
  world_.adopt(state.world);
  state_ = std::move(state.match);
}

}  // namespace carom::match
