// The public class Match.

#include <algorithm>

#include "discs/api/api.h"
#include "match/simulation.h"

namespace carom {

using namespace match;
using discs::DiscId;
using discs::has_nan;
using discs::Point;
using discs::refuse_nan;
using discs::to_vec2;

struct MatchCheckpoint::Saved {
  uint64_t serial = 0;
  Checkpoint state;
};

struct Match::Parts {
  Simulation simulation;
  discs::Workspace workspace;
  Snapshot incoming;
  uint64_t serial = take_serial();
};

namespace {

Status refuse_team() { return Status::refused("there is no such team"); }
Status refuse_player() { return Status::refused("an id names no player of this match"); }

bool has_pitch(const Simulation& simulation) { return !simulation.state().pitch.discs.empty(); }

uint32_t place_of(const Simulation& simulation, PlayerId id) {
  const Array<Player>& players = simulation.state().players;
  const auto is_it = [&](const Player& player) { return PlayerId{player.id} == id; };
  const Player* const found = std::find_if(players.begin(), players.end(), is_it);
  return found == players.end() ? kNotFound : found - players.begin();
}

// Before a call that may give so many players a disc.
Status make_room_for_players(Simulation& simulation, uint32_t more) {
  if (!has_pitch(simulation)) return Status::refused("the match has no pitch yet");
  const discs::State& world = simulation.world().state();
  if (world.discs.size() + more > discs::kMaxDiscs) simulation.world().compact(true);
  return check_room(world, world.discs.size(), more, discs::kMaxDiscs);
}

Status add_mark(Simulation& simulation, Array<Mark>& marks, const Mark& mark) {
  if (has_pitch(simulation)) return Status::refused("the pitch is set already");
  if (!is_playing_team(mark.team)) return refuse_team();
  if (discs::is_lost(mark.from) || discs::is_lost(mark.to)) return refuse_nan();
  if (marks.size() == kMaxMarks) return Status::refused("a list would pass its limit");
  marks.push(mark);
  return {};
}

}  // namespace

MatchCheckpoint::MatchCheckpoint(MatchCheckpoint&& other) noexcept { *this = std::move(other); }

MatchCheckpoint& MatchCheckpoint::operator=(MatchCheckpoint&& other) noexcept {
  std::swap(saved_, other.saved_);
  return *this;
}

MatchCheckpoint::~MatchCheckpoint() {
  if (saved_ != nullptr) destroy(saved_);
}

Match::Match() : parts_(create<Parts>()) {
  simulation_ = &parts_->simulation.world();
  workspace_ = &parts_->workspace;
}

Match::Match(Match&& other) noexcept { *this = std::move(other); }

Match& Match::operator=(Match&& other) noexcept {
  std::swap(parts_, other.parts_);
  std::swap(simulation_, other.simulation_);
  std::swap(workspace_, other.workspace_);
  return *this;
}

Match::~Match() {
  if (parts_ != nullptr) destroy(parts_);
}

bool Match::needs(DiscId disc) const {
  const State& state = parts_->simulation.state();
  const auto has_it = [&](const Player& player) { return DiscId{player.disc_id} == disc; };
  return has_pitch(parts_->simulation) &&
         (DiscId{state.pitch.discs[0].id} == disc || std::any_of(state.players.begin(), state.players.end(), has_it));
}

Status Match::add_goal(Team defender, Point from, Point to) {
  return add_mark(parts_->simulation, parts_->simulation.pitch().goals, {to_vec2(from), to_vec2(to), defender});
}

Status Match::add_spawn_point(Team team, Point at) {
  return add_mark(parts_->simulation, parts_->simulation.pitch().spawn_points, {to_vec2(at), Vec2{}, team});
}

Status Match::set_pitch(const PitchOptions& options) {
  const PlayerPhysics& physics = options.physics;
  if (has_pitch(parts_->simulation)) return Status::refused("the pitch is set already");
  if (has_nan({options.width, options.spawn_distance, physics.gravity.x, physics.gravity.y, physics.radius,
               physics.inv_mass, physics.b_coef, physics.damping, physics.acceleration, physics.kicking_damping,
               physics.kicking_acceleration, physics.kick_strength, physics.kickback}))
    return refuse_nan();
  simulation_->compact();
  if (simulation_->state().discs.empty()) return Status::refused("the match has no ball");
  Pitch& pitch = parts_->simulation.pitch();
  pitch.width = options.width;
  pitch.spawn_distance = options.spawn_distance;
  pitch.resets_every_disc = options.resets_every_disc ? 1 : 0;
  pitch.newcomer = {to_vec2(physics.gravity),
                    physics.radius,
                    physics.inv_mass,
                    physics.b_coef,
                    {{physics.damping, physics.acceleration}, {physics.kicking_damping, physics.kicking_acceleration}},
                    physics.kick_strength,
                    physics.kickback,
                    physics.group};
  parts_->simulation.adopt_discs();
  parts_->serial = take_serial();
  return {};
}

Status Match::set_rules(const Rules& rules) {
  Scoreboard board = parts_->simulation.board();
  board.score_limit = rules.score_limit;
  board.minutes_limit = rules.minutes_limit;
  board.kick_min = rules.kick_min;
  board.kick_rate = rules.kick_rate;
  board.kick_cap = rules.kick_cap;
  if (!is_sound(board)) return Status::refused("a rule is out of range");
  parts_->simulation.board() = board;
  return {};
}

Result<PlayerId> Match::add_player(Team team) {
  if (team > Team::kBlue) return refuse_team();
  if (parts_->simulation.state().players.size() == kMaxPlayers) return Status::refused("a list would pass its limit");
  if (const Status status = make_room_for_players(parts_->simulation, 1); !status.ok()) return status;
  return PlayerId{parts_->simulation.add_player(team).id};
}

Status Match::set_team(PlayerId player, Team team) {
  const uint32_t place = place_of(parts_->simulation, player);
  if (place == kNotFound) return refuse_player();
  if (team > Team::kBlue) return refuse_team();
  const Status status = make_room_for_players(parts_->simulation, 1);
  if (status.ok()) parts_->simulation.set_team(place, team);
  return status;
}

Status Match::remove_player(PlayerId player) {
  const uint32_t place = place_of(parts_->simulation, player);
  if (place == kNotFound) return refuse_player();
  parts_->simulation.remove_player(place);
  return {};
}

Status Match::set_input(PlayerId player, uint32_t input) {
  const uint32_t place = place_of(parts_->simulation, player);
  if (place == kNotFound) return refuse_player();
  if (input > input::kAll) return Status::refused("the input has unknown bits");
  parts_->simulation.set_input(place, input);
  return {};
}

Result<DiscId> Match::disc_of(PlayerId player) const {
  const uint32_t place = place_of(parts_->simulation, player);
  if (place == kNotFound) return refuse_player();
  return DiscId{parts_->simulation.player(place).disc_id};
}

Status Match::start() {
  const Status status = make_room_for_players(parts_->simulation, parts_->simulation.state().players.size());
  if (!status.ok()) return status;
  parts_->simulation.clear_events();
  parts_->simulation.start();
  return {};
}

void Match::stop() {
  parts_->simulation.clear_events();
  parts_->simulation.stop();
}

void Match::set_paused(bool paused) { parts_->simulation.set_paused(paused); }

Status Match::set_phase(Phase phase) {
  const Scoreboard& board = parts_->simulation.board();
  if (phase > Phase::kEnded) return Status::refused("there is no such phase");
  if (board.phase == Phase::kStopped && phase != Phase::kStopped) return Status::refused("the match is stopped");
  if (phase == Phase::kEnded && board.red_score == board.blue_score)
    return Status::refused("a level match has no winner");
  parts_->simulation.clear_events();
  parts_->simulation.set_phase(phase);
  return {};
}

Standing Match::standing() const {
  const Scoreboard& board = parts_->simulation.board();
  return {board.phase, board.kickoff_team, board.red_score, board.blue_score, board.seconds};
}

uint32_t Match::step() {
  parts_->simulation.step();
  return parts_->simulation.events().size();
}

bool Match::begin_step() { return parts_->simulation.begin_step(); }

uint32_t Match::finish_step() {
  simulation_->compact();
  if (parts_->simulation.board().phase != Phase::kStopped) parts_->simulation.finish_step();
  return parts_->simulation.events().size();
}

std::span<const Event> Match::events() const {
  return {parts_->simulation.events().data(), parts_->simulation.events().size()};
}

void Match::save(MatchCheckpoint& checkpoint) {
  discs::save_into(checkpoint.saved_, parts_->serial, [&](Checkpoint& state) { parts_->simulation.save(state); });
}

Status Match::rewind(const MatchCheckpoint& checkpoint) {
  const Status status = discs::check_saved(checkpoint.saved_, parts_->serial);
  if (status.ok()) parts_->simulation.rewind(checkpoint.saved_->state);
  return status;
}

uint32_t Match::checksum() { return checksum_of(parts_->simulation); }

std::span<const uint8_t> Match::snapshot() { return write_snapshot(parts_->simulation, *workspace_); }

Status Match::restore(std::span<const uint8_t> snapshot, uint32_t version) {
  if (const Status status = discs::check_version(version); !status.ok()) return status;
  Snapshot& incoming = parts_->incoming = {};
  ByteReader in(snapshot.data(), snapshot.size());
  parts_->simulation.read(in, version, incoming);
  const Status status = in.finish();
  if (status.ok()) {
    const bool keeps_pitch = checksum_of_pitch(incoming.match.pitch) == checksum_of_pitch(parts_->simulation.pitch());
    parts_->simulation.adopt(incoming);
    if (!keeps_pitch) parts_->serial = take_serial();
  }
  incoming = {};
  return status;
}

void Match::release_workspace() {
  DiscScene::release_workspace();
  parts_->incoming = {};
}

Storage Match::match_storage() {
  Simulation& simulation = parts_->simulation;
  const Array<Player>& players = simulation.state().players;
  return {&simulation.board(),
          &simulation.pitch().newcomer,
          const_cast<Player*>(players.data()),
          simulation.events().data(),
          players.size(),
          simulation.events().size(),
          static_cast<uint32_t>(parts_->serial)};
}

}  // namespace carom
