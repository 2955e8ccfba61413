#include <array>
#include <bit>

#include "match/simulation.h"

namespace carom::match {
namespace {

// How far from a player's edge a disc can be kicked.
constexpr double kKickReach = 4;

struct Heading {
  double x;
  double y;
};

// By the four direction bits of an input.
constexpr std::array<Heading, 16> kHeadings = [] {
  // 1 / sqrt(2), as doubles round it.
  constexpr double kDiagonal = 0.7071067811865475;
  std::array<Heading, 16> headings{};
  for (uint32_t keys = 0; keys < headings.size(); ++keys) {
    const auto held = [&](uint32_t key) { return (keys & key) != 0 ? 1.0 : 0.0; };
    const double x = held(input::kRight) - held(input::kLeft);
    const double y = held(input::kDown) - held(input::kUp);
    const double scale = x != 0 && y != 0 ? kDiagonal : 1;
    headings[keys] = {x * scale, y * scale};
  }
  return headings;
}();

// A bit for each of those that is not zero.
constexpr uint32_t kMovingKeys = [] {
  uint32_t bits = 0;
  for (uint32_t keys = 0; keys < kHeadings.size(); ++keys) {
    if (kHeadings[keys].x != 0 || kHeadings[keys].y != 0) bits |= 1U << keys;
  }
  return bits;
}();

// The one disc that most stadiums have to kick.
struct Target {
  Vec2 at{};
  // From its centre to a player's edge, and more than any rounding.
  double reach = discs::kInfinity;

  // Spares the square root. In doubt, as with NaN, it says no.
  [[nodiscard]] bool is_too_far(Vec2 player_at, double radius) const {
    const Vec2 apart = at - player_at;
    const double limit = reach + std::fabs(radius) * 1.001;
    return discs::dot(apart, apart) > limit * limit;
  }
};

}  // namespace

void Simulation::set_input(uint32_t index, uint32_t input) {
  Player& player = state_.players[index];
  if ((input & ~player.input & input::kKick) != 0) player.armed = 1;
  player.input = input;
}

void Simulation::control_players() {
  const int32_t kick_cap = state_.board.kick_cap;
  const Vec2* const positions = world_.state().positions.data();
  Disc* const discs = &world_.disc(0);
  Target target;
  if (kickable_.size() == 1)
    target = {positions[kickable_[0]], (std::fabs(discs[kickable_[0]].radius) + kKickReach) * 1.001};
  for (Player& player : state_.players) {
    if (player.disc_id == 0) continue;
    const uint32_t index = player.disc;
    Disc& disc = discs[index];
    player.armed &= player.input / input::kKick;
    if (player.kick_cooldown > 0) --player.kick_cooldown;
    if (player.kick_budget < kick_cap) ++player.kick_budget;

    // Asked first, since a CPU guesses this well, and whether a key is held badly.
    if (!target.is_too_far(positions[index], disc.radius)) [[unlikely]] {
      if (player.armed != 0 && player.kick_cooldown <= 0 && player.kick_budget >= 0) kick(player);
    }

    const Player::Gait gait = player.gaits[player.armed];
    const uint32_t keys = player.input % input::kKick;
    if ((kMovingKeys >> keys & 1) != 0) {
      disc.velocity += load<Vec2>(&kHeadings[keys]) * gait.acceleration;
      world_.wake(index);
    }
    if (std::bit_cast<uint64_t>(disc.damping) != std::bit_cast<uint64_t>(gait.damping)) {
      disc.damping = gait.damping;
      world_.wake(index);
    }
  }
}

void Simulation::kick(Player& player) {
  Disc& own = world_.disc(player.disc);
  for (const uint32_t index : kickable_) {
    Disc& disc = world_.disc(index);
    const Vec2 apart = world_.position(index) - world_.position(player.disc);
    const double distance = discs::length(apart);
    if (distance - disc.radius - own.radius >= kKickReach || index == player.disc) continue;

    events_.push({Event::Type::kKick, player.id, disc.id});
    const Vec2 normal = apart / distance;
    disc.velocity += player.kick_strength * normal * disc.inv_mass;
    own.velocity += -player.kickback * normal * own.inv_mass;
    world_.wake(index);
    world_.wake(player.disc);
    if (player.armed == 0) continue;
    player.armed = 0;
    player.kick_cooldown = state_.board.kick_min;
    player.kick_budget -= state_.board.kick_rate;
  }
}

}  // namespace carom::match
