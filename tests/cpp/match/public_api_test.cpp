// What a C++ program sees: only the public headers.
#include <gtest/gtest.h>

#include <cmath>
#include <thread>
#include <vector>

#include "carom/match.h"

namespace {

using namespace carom;
using namespace carom::discs;
using match::Team;

constexpr int32_t kTile = 16 * kUnitsPerPx;

// Plays a world and a match through every kind of call, and gives their checksums.
std::vector<uint32_t> play(uint32_t seed) {
  DiscWorld world;
  const std::vector<uint32_t> floor(40, 1);
  const WallId tiles = world.add_tiles({.grid = {0, 12 * kTile, kTile, kTile, 20, 2}, .tiles = floor}).value;
  for (uint32_t i = 0; i < 200; ++i) {
    EXPECT_TRUE(
        world.add_disc({.position = {i % 20 * 15.0 + seed, (i - i % 20) * 0.75}, .gravity = {0, 0.2}, .radius = 6})
            .ok());
  }
  Match match;
  EXPECT_TRUE(match.add_disc({.filter = {flag::kBall | flag::kKick, flag::kAll}}).ok());
  EXPECT_TRUE(match.set_pitch({.spawn_distance = 40}).ok());
  const match::PlayerId player = match.add_player(Team::kRed).value;
  EXPECT_TRUE(match.start().ok());

  std::vector<uint32_t> sums;
  DiscCheckpoint checkpoint;
  for (int32_t step = 0; step < 60; ++step) {
    world.save(checkpoint);
    EXPECT_TRUE(world.set_tile(tiles, {step % 20, 0}, step % 3).ok());
    world.step();
    EXPECT_TRUE((step % 7 == 0 ? world.rewind(checkpoint) : world.restore(world.snapshot())).ok());
    EXPECT_TRUE(match.set_input(player, (step + seed) % 32).ok());
    match.step();
    for (int i = 0; i < 5; ++i) sums.push_back(world.query({{0, 0}, {100, 150}}).size());
    sums.insert(sums.end(), {world.checksum(), match.checksum(), world.cast({{50, -50}, {0, 500}}).other});
  }
  return sums;
}

TEST(PublicApi, worlds_on_separate_threads_play_as_they_do_alone) {
  std::vector<uint32_t> results[4];
  std::vector<std::thread> threads;
  for (uint32_t seed = 0; seed < 4; ++seed) threads.emplace_back([&, seed] { results[seed] = play(seed); });
  for (std::thread& thread : threads) thread.join();
  for (uint32_t seed = 0; seed < 4; ++seed) EXPECT_EQ(results[seed], play(seed));
  EXPECT_NE(results[0], results[1]);
}

TEST(PublicApi, a_world_can_move_to_another_thread_and_end_there) {
  DiscWorld world;
  const DiscId disc = world.add_disc({.velocity = {2, 0}}).value;
  std::thread([moved = std::move(world), disc]() mutable {
    DiscWorld own = std::move(moved);
    own.step();
    EXPECT_EQ(own.disc(disc).value.position.x, 2);
  }).join();
}

TEST(PublicApi, a_refused_call_changes_nothing) {
  DiscWorld world;
  const DiscId kept = world.add_disc({}).value;
  const DiscId gone = world.add_disc({.position = {50, 0}}).value;
  const JointId joint = world.add_joint({kept, gone}).value;
  const WallId vertex = world.add_vertex({}).value;
  const WallId plane = world.add_plane({{0, 1}, -99}).value;
  const WallId tiles = world.add_tiles({{0, 0, kTile, kTile, 2, 2}}).value;
  ASSERT_TRUE(world.remove(gone).ok());
  EXPECT_FALSE(world.remove(joint).ok());
  const uint32_t before = world.checksum();

  DiscWorld other;
  DiscCheckpoint foreign;
  other.save(foreign);
  const std::vector<uint32_t> too_few(3);
  const std::vector<TileSide> too_long = {{1, 0, 0, kTile + 1, 0}};
  const std::vector<uint8_t> junk(40, 7);
  for (const Status status : {
           world.remove(gone),
           world.remove(DiscId{}),
           world.remove(DiscId{static_cast<uint32_t>(vertex)}),
           world.set_disc(gone, {}),
           world.set_disc(kept, {.radius = NAN}),
           world.add_disc({.position = {NAN, 0}}).status,
           world.add_joint({kept, gone}).status,
           world.add_segment({vertex, plane}).status,
           world.move_vertex(plane, {}),
           world.move_vertex(vertex, {0, NAN}),
           world.set_surface(plane, {.b_coef = NAN}),
           world.set_tile(tiles, {2, 0}, 1),
           world.set_tile(vertex, {0, 0}, 1),
           world.add_tiles({}).status,
           world.add_tiles({{0, 0, kTile, kTile, 2, 2}, too_few}).status,
           world.add_tiles({{0, 0, kTile, kTile, 2, 2}, {}, too_long}).status,
           world.rewind(foreign),
           world.rewind({}),
           world.restore(junk),
           world.restore(other.snapshot(), kSnapshotVersion + 1),
       }) {
    EXPECT_FALSE(status.ok());
  }
  EXPECT_EQ(world.checksum(), before);
}

TEST(PublicApi, a_match_keeps_its_ball_and_its_players_discs) {
  Match match;
  EXPECT_FALSE(match.set_pitch({}).ok());
  EXPECT_FALSE(match.start().ok());
  const DiscId ball = match.add_disc({.velocity = {5, 0}, .filter = {flag::kBall | flag::kScore, flag::kAll}}).value;
  const DiscId post = match.add_disc({.position = {0, 90}}).value;
  ASSERT_TRUE(match.add_goal(Team::kBlue, {30, -50}, {30, 50}).ok());
  ASSERT_TRUE(match.set_pitch({}).ok());
  const match::PlayerId player = match.add_player(Team::kRed).value;
  ASSERT_TRUE(match.start().ok());
  EXPECT_FALSE(match.remove(ball).ok());
  EXPECT_FALSE(match.remove(match.disc_of(player).value).ok());
  EXPECT_FALSE(match.set_input(player, 32).ok());
  EXPECT_FALSE(match.set_rules({.kick_min = -1}).ok());
  EXPECT_TRUE(match.remove(post).ok());

  MatchCheckpoint checkpoint;
  match.save(checkpoint);
  for (int step = 0; step < 10; ++step) match.step();
  EXPECT_EQ(match.standing().red_score, 1U);
  ASSERT_TRUE(match.restore(match.snapshot()).ok());
  ASSERT_TRUE(match.rewind(checkpoint).ok());
  EXPECT_EQ(match.standing().red_score, 0U);
}

}  // namespace
