// Under the sanitizers these also show that no allowed call, and no accepted snapshot, is undefined.
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <memory>

#include "world/random_calls.h"

namespace carom::world {
namespace {

uint32_t number_from(const char* variable, uint32_t otherwise) {
  const char* const text = std::getenv(variable);
  return text == nullptr ? otherwise : static_cast<uint32_t>(std::strtoul(text, nullptr, 10));
}

// CAROM_SCENES multiplies the number of scenes, and CAROM_SEED picks other ones, for a longer search.
template <class Test>
void for_each_scene(uint32_t count, Test test) {
  const uint32_t first = number_from("CAROM_SEED", 0) * 100'000;
  for (uint32_t seed = first; seed < first + count * number_from("CAROM_SCENES", 1); ++seed) {
    SCOPED_TRACE(seed);
    const auto world = std::make_unique<RecordedWorld>();
    world->init(0, 0.5);
    world->world_listening = UINT32_MAX;
    test(*world, seed);
  }
}

void play(RecordedWorld& world, uint32_t seed, int steps) {
  RandomCalls calls(world, seed);
  for (; steps > 0; --steps) {
    world.step();
    for (int i = 0; i < 5; ++i) calls.make_one();
    if (steps % 3 == 0) world.settle();
  }
}

Status decode_into(RecordedWorld& world, const Array<uint8_t>& bytes) {
  world.world_listening = UINT32_MAX;
  return world.decode(bytes.data(), bytes.size(), RandomCalls::kGroups, 1);
}

TEST(Recording, whatever_calls_make_can_be_restored_and_goes_on_alike) {
  for_each_scene(16, [](RecordedWorld& world, uint32_t seed) {
    play(world, seed, 25);
    Array<uint8_t> bytes;
    world.encode(bytes);
    RecordedWorld copy;
    ASSERT_STREQ(decode_into(copy, bytes).reason(), nullptr);
    play(world, seed, 10);
    play(copy, seed, 10);
    EXPECT_EQ(copy.checksum(), world.checksum());
  });
}

TEST(Recording, a_rewind_to_any_branch_gives_the_same_future) {
  for_each_scene(8, [](RecordedWorld& world, uint32_t seed) {
    Random random(seed);
    Checkpoint checkpoints[4];
    uint32_t futures[4] = {};
    for (int round = 0; round < 16; ++round) {
      const int which = round < 4 ? round : random.between(0, 3);
      const bool saves = round < 4 || random.chance(0.5);
      if (saves) {
        world.save(checkpoints[which]);
      } else {
        world.rewind(checkpoints[which]);
      }
      play(world, seed + 1000 * which, 3);
      if (saves) futures[which] = world.checksum();
      ASSERT_EQ(world.checksum(), futures[which]) << "round " << round;
    }
  });
}

TEST(Recording, a_forged_snapshot_is_refused_or_safe_to_play_on) {
  int accepted = 0;
  int refused = 0;
  for_each_scene(6, [&](RecordedWorld& world, uint32_t seed) {
    Random random(seed);
    play(world, seed, 12);
    Array<uint8_t> original;
    world.encode(original);
    for (int round = 0; round < 50; ++round) {
      Array<uint8_t> bytes = original;
      for (int left = random.between(1, 3); left > 0; --left) {
        uint8_t* const at = &bytes[size_t{4} * random.between(0, static_cast<int>(bytes.size() / 4) - 1)];
        uint32_t word = 0;
        std::memcpy(&word, at, sizeof word);
        word = random.pick<uint32_t>({word ^ bit(random.between(0, 31)), word ^ bit(random.between(0, 17)), word + 1,
                                      word - 1, 0, UINT32_MAX, kWorldEdge, kMaxSpeed, kStoredFlags});
        std::memcpy(at, &word, sizeof word);
      }
      RecordedWorld forged;
      if (!decode_into(forged, bytes).ok()) {
        ++refused;
        continue;
      }
      ++accepted;
      play(forged, seed, 3);
      bytes.clear();
      forged.encode(bytes);
      RecordedWorld again;
      ASSERT_STREQ(decode_into(again, bytes).reason(), nullptr) << "round " << round;
    }
  });
  EXPECT_GT(min(accepted, refused), 30);
}

}  // namespace
}  // namespace carom::world
