#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "core/memory.h"
#include "discs/scenes.h"

namespace carom::test {
namespace {

void fill_playground(Simulation& world, uint32_t discs) {
  Random random(discs);
  const double reach = add_gas(world, random, discs, 0.3);
  add_box(world, reach);
  add_segment(world, Vec2{-reach, 0}, Vec2{0, reach / 2});
  add_segment(world, Vec2{0, -reach}, Vec2{reach / 2, 0}, {.curve_f = 1});
  world.add_joint({20, 40, kInfinity, world.disc(1).id, world.disc(2).id});
}

// Steps with edits that depend on nothing but the state.
std::vector<uint32_t> play(Simulation& world, int steps) {
  std::vector<uint32_t> sums;
  for (int step = 0; step < steps; ++step) {
    if (step % 7 == 3) {
      world.remove_disc(step % 5);
      world.add_disc(Vec2{1.0 * step, 0}, {.radius = 3.0 + step % 9});
      world.edit_wall(step % 4).b_coef = 0.1 * (step % 10);
    }
    world.step();
    sums.push_back(checksum_of(world));
  }
  return sums;
}

TEST(DiscState, ARestoredWorldGoesOnLikeTheOriginal) {
  for (const uint32_t discs : {12, 400}) {
    Simulation original;
    fill_playground(original, discs);
    play(original, 25);
    Simulation copy;
    fill_playground(copy, 150);
    play(copy, 5);
    ASSERT_TRUE(restore<State>(copy, snapshot_of(original)).ok());
    EXPECT_EQ(play(copy, 60), play(original, 60));
  }
}

TEST(DiscState, ARewoundWorldGoesOnAsItDidBefore) {
  for (const uint32_t discs : {12, 400}) {
    Simulation world;
    fill_playground(world, discs);
    State checkpoint;
    // Three steps have no edit, so they take the short way back.
    for (const int steps : {3, 40, 3, 17}) {
      world.save(checkpoint);
      const std::vector<uint32_t> first = play(world, steps);
      world.rewind(checkpoint);
      EXPECT_EQ(play(world, steps), first);
    }
  }
}

TEST(DiscState, EveryNaNHasTheSameChecksum) {
  Simulation one;
  Simulation other;
  one.add_disc(splat(std::numeric_limits<double>::quiet_NaN()), {});
  other.add_disc(splat(-std::numeric_limits<double>::quiet_NaN()), {});
  EXPECT_EQ(checksum_of(one), checksum_of(other));
}

TEST(DiscState, ACutSnapshotIsRefused) {
  Simulation world;
  fill_playground(world, 4);
  Array<uint8_t> bytes = snapshot_of(world);
  while (!bytes.empty()) {
    bytes.pop();
    ASSERT_FALSE(restore<State>(world, bytes).ok()) << bytes.size();
  }
}

TEST(DiscState, ADamagedSnapshotIsRefusedOrSafeToStep) {
  Simulation source;
  fill_playground(source, PairStage::kMostWithoutGrid + 5);
  const Array<uint8_t> sound = snapshot_of(source);
  Random random(1);
  Simulation world;
  int accepted = 0;
  constexpr int kTrials = 600;
  for (int trial = 0; trial < kTrials; ++trial) {
    Array<uint8_t> bytes = sound;
    for (int i = 0; i < 6; ++i) bytes[random.below(bytes.size())] = random.pick({0U, 0x7fU, 0xffU, random.below(256)});
    if (!restore<State>(world, bytes).ok()) continue;
    ++accepted;
    for (int step = 0; step < 3; ++step) world.step();
    ASSERT_TRUE(restore<State>(world, snapshot_of(world)).ok()) << trial;
  }
  EXPECT_GT(accepted, kTrials / 4);
  EXPECT_LT(accepted, kTrials);
}

TEST(DiscState, AStepAllocatesNothingAfterTheFirst) {
  static int allocations = 0;
  for (const uint32_t discs : {12, 2000}) {
    Simulation world;
    fill_playground(world, discs);
    for (uint32_t i = 0; i < discs; ++i) world.disc(i).radius = 6;
    world.step();
    set_memory_hooks({.allocated = [] { ++allocations; }});
    for (int step = 0; step < 200; ++step) world.step();
    set_memory_hooks({});
    EXPECT_EQ(allocations, 0) << discs;
  }
}

TEST(DiscState, ADiscSleepsOnceItsSubnormalSpeedStopsChanging) {
  Simulation world;
  world.add_disc(Vec2{100, 0}, {.velocity = Vec2{1e-300, 0}, .damping = 0.96});
  for (int step = 0; step < 100; ++step) world.step();
  EXPECT_EQ(*world.activity().awake.words(), 1);
  for (int step = 0; step < 2000; ++step) world.step();
  EXPECT_GT(world.disc(0).velocity[0], 0);
  EXPECT_LT(world.disc(0).velocity[0], std::numeric_limits<double>::min());
  EXPECT_EQ(*world.activity().awake.words(), 0);
}

}  // namespace
}  // namespace carom::test
