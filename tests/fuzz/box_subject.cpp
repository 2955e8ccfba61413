#include <cstddef>

#include "subject.h"
#include "world/random_calls.h"

namespace carom::fuzz {
namespace {

struct BoxPlayer {
  Status restore(const Bytes& bytes) {
    world.world_listening = UINT32_MAX;
    return world.decode(bytes.data(), bytes.size(), world::RandomCalls::kGroups, 1);
  }
  Bytes snapshot() {
    Array<uint8_t> bytes;
    world.encode(bytes);
    return bytes_of(bytes);
  }
  uint32_t checksum() { return world.checksum(); }
  void save() { world.save(checkpoint); }
  void rewind() { world.rewind(checkpoint); }
  void play(uint32_t seed, int steps = 3) {
    world::RandomCalls calls(world, seed);
    for (; steps > 0; --steps) {
      world.step();
      for (int i = 0; i < 4 && world.state.next_id < kRoomyIds; ++i) calls.make_one();
      if (steps % 2 == 0) world.settle();
    }
  }

  world::RecordedWorld world;
  world::Checkpoint checkpoint;
};

// Plain boxes take the step's quick ways.
void add_crowd(world::World& world, uint32_t seed) {
  using world::px;
  world::Random random(seed);
  const world::Hitbox plain{{{0, 0, px(10), px(10)}}, 0, 0, 0, 0, 0, world::kSolidGroup, world::kNoSide, 1, 0};
  for (int i = 0; i < 40; ++i) {
    const uint32_t entity = world.add_entity(px(13) * (i % 8 - 4), px(13) * (i / 8 - 2));
    uint32_t slot = 0;
    require(world.add_hitbox(entity, plain, slot).ok(), "a plain box can be added");
    for (int32_t& velocity : world.state.bodies[entity].velocity) velocity = random.between(-200'000, 200'000);
  }
}

Bytes make_box_world(uint32_t seed) {
  BoxPlayer player;
  player.world.init(0, seed % 2 == 0 ? 0.5 : 0);
  if (seed % 5 == 0) add_crowd(player.world, seed);
  player.play(seed, 10 + static_cast<int>(seed % 30));
  return player.snapshot();
}

void survey_entity(Survey& survey) {
  using world::Body;
  const size_t hitbox_count_at = survey.at() + offsetof(Body, first_hitbox);
  const bool has_traits = survey.word(survey.at() + offsetof(Body, traits)) != 0;
  survey.record(0, offsetof(Body, mass));
  survey.record(1, sizeof(Body) - offsetof(Body, mass));
  if (has_traits) survey.record(offsetof(world::Traits, frame) / sizeof(double), sizeof(world::Traits));
  for (uint32_t left = survey.word(hitbox_count_at); left > 0 && !survey.is_done(); --left) {
    const bool is_box = survey.word(survey.at() + offsetof(world::Hitbox, kind)) == 0;
    survey.record(0, sizeof(world::Hitbox));
    if (is_box) continue;
    const uint32_t points = survey.word(survey.at()) >> 16;
    survey.record(0, offsetof(world::Shape, hitbox) + points * sizeof(world::Point));
  }
}

void survey_box_world(Survey& survey) {
  survey.record(0, 2 * sizeof(uint32_t));
  survey.record(2, 2 * sizeof(double) + sizeof(world::Groups));
  uint32_t entities = survey.word(survey.at());
  survey.record(0, sizeof entities);
  for (; entities > 0 && !survey.is_done(); --entities) survey_entity(survey);
  // Each entity makes several runs, which would otherwise get nearly all the mutations.
  const size_t before = survey.runs.size();
  while (!survey.is_done() && survey.word(survey.at()) != world::kNone) {
    survey.record(0, sizeof(uint32_t));
    survey.record(2, sizeof(world::Turn));
  }
  survey.record(0, sizeof(uint32_t));
  survey.list(0, sizeof(world::Attachment));
  survey.list(0, sizeof(world::Joint));
  for (const size_t bytes :
       {sizeof(world::Trace), sizeof(world::Impulse), sizeof(world::Impulse), sizeof(world::Overlap),
        sizeof(world::TileTrigger), sizeof(world::Exemption), sizeof(world::Layer), sizeof(world::TileType),
        sizeof(world::Rect), sizeof(world::Point)}) {
    survey.list(0, bytes);
  }
  survey.record(0, sizeof(uint32_t));
  for (size_t i = before; i < survey.runs.size() && survey.runs.size() < 2 * before; ++i) {
    survey.runs.push_back(survey.runs[i]);
  }
}

}  // namespace

const Subject kBoxWorld = {"World", make_box_world, survey_box_world, examine<BoxPlayer>};

}  // namespace carom::fuzz
