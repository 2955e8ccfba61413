#include "match/simulation.h"

namespace carom::match {
namespace {

constexpr double kLineupSpacing = 55;

// Red is on the left.
double side_of(Team team) { return team == Team::kRed ? -1 : 1; }

}  // namespace

void Simulation::adopt_discs() {
  state_.pitch.positions = world_.state().positions;
  state_.pitch.discs = world_.state().discs;
}

Player& Simulation::add_player(Team team) {
  world_.reserve_discs(1);
  Player& player = state_.players.push(state_.pitch.newcomer);
  player.id = world_.take_id();
  player.team = team;
  enter(player);
  return player;
}

void Simulation::set_team(uint32_t index, Team team) {
  Player player = state_.players[index];
  if (player.team == team) return;
  world_.reserve_discs(1);
  remove_player(index);
  player.team = team;
  player.disc_id = 0;
  enter(state_.players.push(player));
}

void Simulation::remove_player(uint32_t index) {
  take_disc(state_.players[index]);
  state_.players.erase(index);
}

void Simulation::enter(Player& player) {
  if (state_.board.phase == Phase::kStopped || player.team == Team::kSpectators) return;
  place(player, spawn_point(player.team, UINT32_MAX, Vec2{side_of(player.team) * state_.pitch.width, 0}));
}

void Simulation::take_disc(Player& player) {
  if (player.disc_id != 0) world_.remove_disc(find_by_id(world_.state().discs, player.disc_id));
  player.disc_id = 0;
}

// Gives it a disc if it has none.
void Simulation::place(Player& player, Vec2 at) {
  if (player.disc_id == 0) player.disc_id = world_.add_disc(at, {}).id;
  const uint32_t index = find_by_id(world_.state().discs, player.disc_id);
  Disc& disc = world_.disc(index);
  world_.position(index) = at;
  disc.velocity = Vec2{};
  disc.gravity = player.gravity;
  disc.damping = player.gaits[0].damping;
  disc.radius = player.radius;
  disc.inv_mass = player.inv_mass;
  disc.b_coef = player.b_coef;
  disc.filter = {(player.team == Team::kRed ? flag::kRed : flag::kBlue) | player.extra_group, kPlayerMask};
  world_.reshape(index);
  player.input = 0;
}

// The team's point of this rank, or its last.
Vec2 Simulation::spawn_point(Team team, uint32_t rank, Vec2 fallback) const {
  Vec2 found = fallback;
  for (const Mark& point : state_.pitch.spawn_points) {
    if (point.team != team) continue;
    found = point.from;
    if (rank-- == 0) break;
  }
  return found;
}

// Those that the game has removed stay away.
void Simulation::restore_stadium_discs(uint32_t count) {
  const Pitch& pitch = state_.pitch;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t index = find_by_id(world_.state().discs, pitch.discs[i].id);
    if (index == kNotFound) continue;
    world_.position(index) = pitch.positions[i];
    world_.disc(index) = pitch.discs[i];
    world_.reshape(index);
  }
}

void Simulation::reset() {
  const Pitch& pitch = state_.pitch;
  state_.board.phase = Phase::kKickoff;
  restore_stadium_discs(pitch.resets_every_disc != 0 ? pitch.discs.size() : 1);
  uint32_t reds = 0;
  uint32_t blues = 0;
  for (Player& player : state_.players) {
    if (player.team == Team::kSpectators) continue;
    const uint32_t rank = player.team == Team::kRed ? reds++ : blues++;
    // 0, 1, -1, 2, -2 and so on.
    const auto steps = static_cast<int32_t>((rank + 1) / 2);
    const double y = kLineupSpacing * (rank % 2 == 1 ? steps : -steps);
    place(player, spawn_point(player.team, rank, Vec2{side_of(player.team) * pitch.spawn_distance, y}));
  }
  emit({Event::Type::kReset});
}

}  // namespace carom::match
