#include "match/simulation.h"

#include <gtest/gtest.h>

#include <vector>

#include "discs/scenes.h"

namespace carom::test {
namespace {

using match::Phase;
using match::Team;
namespace input = match::input;
using Type = match::Event::Type;

// A walled pitch with goal lines at x = -150 and 150, and one player a side.
void set_up(match::Simulation& match) {
  match.world().add_disc(Vec2{}, {.filter = {flag::kBall | flag::kKick | flag::kScore, flag::kAll}});
  add_box(match.world(), 200);
  match.pitch().width = 180;
  match.pitch().spawn_distance = 60;
  match.pitch().goals.push({Vec2{-150, -80}, Vec2{-150, 80}, Team::kRed});
  match.pitch().goals.push({Vec2{150, -80}, Vec2{150, 80}, Team::kBlue});
  match.adopt_discs();
  match.add_player(Team::kRed);
  match.add_player(Team::kBlue);
  match.start();
}

// How many steps it takes, or 0 if a thousand are not enough.
int steps_until(match::Simulation& match, Type type) {
  for (int step = 1; step <= 1000; ++step) {
    match.step();
    for (const match::Event& event : match.events()) {
      if (event.type == type) return step;
    }
  }
  return 0;
}

void put(match::Simulation& match, uint32_t disc, Vec2 at, Vec2 velocity) {
  match.world().position(disc) = at;
  match.world().disc(disc).velocity = velocity;
  match.world().wake(disc);
}

std::vector<uint32_t> play(match::Simulation& match, uint64_t seed, int steps) {
  Random random(seed);
  std::vector<uint32_t> sums;
  for (int step = 0; step < steps; ++step) {
    const uint32_t count = match.state().players.size();
    const uint32_t player = random.below(count);
    const Team team = random.pick({Team::kRed, Team::kBlue, Team::kSpectators});
    if (match.board().phase == Phase::kStopped) match.start();
    if (random.chance(0.3)) match.set_input(player, random.below(32));
    if (random.chance(0.01)) match.set_team(player, team);
    if (random.chance(0.01)) match.add_player(team);
    if (random.chance(0.01) && count > 2) match.remove_player(player);
    if (random.chance(0.02)) put(match, 0, random.point(100), random.point(12));
    match.step();
    sums.push_back(checksum_of(match));
  }
  return sums;
}

TEST(Match, AGoalTakes150StepsAndTheLoserKicksOff) {
  match::Simulation match;
  set_up(match);
  put(match, 0, Vec2{135, 0}, Vec2{10, 0});
  EXPECT_EQ(steps_until(match, Type::kGoal), 2);
  EXPECT_EQ(match.board().red_score, 1);
  EXPECT_EQ(steps_until(match, Type::kReset), 150);
  match.step();
  EXPECT_EQ(match.world().disc(1).filter.mask & (flag::kRedKickOff | flag::kBlueKickOff), flag::kBlueKickOff);
}

TEST(Match, ItStops300StepsAfterTheEndAndTakesThePlayersDiscs) {
  match::Simulation match;
  set_up(match);
  match.board().score_limit = 1;
  put(match, 0, Vec2{-135, 0}, Vec2{-10, 0});
  EXPECT_EQ(steps_until(match, Type::kEnd), 152);
  EXPECT_EQ(match.events()[0].who, static_cast<uint32_t>(Team::kBlue));
  EXPECT_EQ(steps_until(match, Type::kStop), 300);
  match.step();
  EXPECT_EQ(match.world().state().discs.size(), 1);
}

TEST(Match, AKickReachesLessThanFourPx) {
  for (const double gap : {3.999, 4.0}) {
    match::Simulation match;
    set_up(match);
    put(match, 1, Vec2{-25 - gap, 0}, Vec2{});
    match.set_input(0, input::kKick);
    match.step();
    EXPECT_EQ(match.world().position(0)[0], gap < 4 ? 5 : 0);
    EXPECT_EQ(match.player(0).armed, gap < 4 ? 0 : 1);
  }
}

TEST(Match, ARestoredOrRewoundMatchGoesOnLikeTheOriginal) {
  match::Simulation original;
  set_up(original);
  match::Checkpoint checkpoint;
  for (uint64_t round = 0; round < 12; ++round) {
    match::Simulation copy;
    ASSERT_TRUE(restore<match::Snapshot>(copy, snapshot_of(original)).ok());
    original.save(checkpoint);
    const std::vector<uint32_t> first = play(original, round, 250);
    EXPECT_EQ(play(copy, round, 250), first);
    original.rewind(checkpoint);
    EXPECT_EQ(play(original, round, 250), first);
  }
}

TEST(Match, ADamagedSnapshotIsRefusedOrSafeToPlay) {
  match::Simulation source;
  set_up(source);
  play(source, 1, 200);
  const Array<uint8_t> sound = snapshot_of(source);
  Random random(2);
  int accepted = 0;
  for (uint32_t at = 0; at < sound.size(); ++at) {
    Array<uint8_t> bytes = sound;
    bytes[at] = random.pick({0U, 1U, 2U, 0xffU, bytes[at] + 1U});
    match::Simulation match;
    if (!restore<match::Snapshot>(match, bytes).ok()) continue;
    ++accepted;
    play(match, at, 10);
    match.start();
    match.step();
    match.stop();
  }
  EXPECT_GT(accepted, sound.size() / 2);
  EXPECT_LT(accepted, sound.size());
}

}  // namespace
}  // namespace carom::test
