#include <gtest/gtest.h>

#include <cmath>
#include <thread>
#include <vector>

#include "carom/world.h"

namespace {

using carom::Status;
using carom::World;
using carom::WorldCheckpoint;
using namespace carom::entities;

const Point kWedge[] = {{0, 16}, {16, 0}, {16, 16}, {0, 16}};
const Point kBowTie[] = {{0, 0}, {8, 8}, {8, 0}, {0, 8}};
const HitboxOptions kCrate{Shape::box({0, 0, 10, 10})};

// Twenty blocks of 16 px, with their tops at y = 100.
LayerId add_floor(World& world) {
  const std::vector<uint32_t> tiles(20, 1);
  const Shape shapes[] = {Shape::polygon(kWedge), Shape::box({0, 12, 4, 4})};
  const TileType types[] = {{.tile = 3, .solid = false}, {.tile = 2, .shapes = shapes}};
  const auto layer = world.add_tile_layer({{0, 100}, {16, 16}, 20, 1, tiles, types});
  EXPECT_TRUE(layer.ok());
  EXPECT_TRUE(world.set_gravity({0, 0.25}).ok());
  return layer.value;
}

std::vector<uint32_t> play(uint32_t seed) {
  World world;
  const LayerId floor = add_floor(world);
  std::vector<EntityId> ids;
  for (int row = 0; row < 2; ++row) {
    for (int column = 0; column < 20; ++column) {
      const HitboxOptions hitbox = column % 2 == 0 ? kCrate : HitboxOptions{Shape::circle({}, 4)};
      ids.push_back(world.add_entity({.position = {column * 15.0 + seed, 40 + row * 20.0}}, hitbox).value);
    }
  }
  EXPECT_TRUE(world.add_joint({ids[1], ids[3]}).ok());
  world.listen(kAll);
  WorldCheckpoint checkpoint;
  std::vector<uint32_t> sums;
  for (uint32_t step = 0; step < 30; ++step) {
    world.save(checkpoint);
    EXPECT_TRUE(world.set_tile({floor, step % 20, 0}, step % 4).ok());
    sums.push_back(world.step().size());
    EXPECT_TRUE((step % 7 == 0 ? world.rewind(checkpoint) : world.restore(world.snapshot())).ok());
    sums.push_back(world.query(Shape::polygon(kWedge, {step * 5.0, 40})).value.size());
    sums.push_back(world.cast_ray_all({-10, 45}, {400, 70}).value.size());
    sums.push_back(world.checksum());
  }
  return sums;
}

TEST(PublicWorld, worlds_on_separate_threads_play_as_they_do_alone) {
  std::vector<uint32_t> results[4];
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (uint32_t seed = 0; seed < 4; ++seed) threads.emplace_back([&, seed] { results[seed] = play(seed); });
  for (std::thread& thread : threads) thread.join();
  for (uint32_t seed = 0; seed < 4; ++seed) EXPECT_EQ(results[seed], play(seed));
  EXPECT_NE(results[0], results[1]);
}

TEST(PublicWorld, a_refused_call_changes_nothing) {
  World world;
  const LayerId floor = add_floor(world);
  const EntityId kept = world.add_entity({}, kCrate).value;
  const HitboxId body = world.hitboxes(kept).value[0];
  const EntityId gone = world.add_entity({.position = {50, 0}}, kCrate).value;
  const JointId stale = world.add_joint({kept, gone}).value;
  const JointId rope = world.add_joint({.a = kept, .length = Length{0, 9}}).value;
  ASSERT_TRUE(world.remove(gone).ok());
  const uint32_t before = world.checksum();

  WorldCheckpoint foreign;
  World().save(foreign);
  const std::vector<uint32_t> too_few(3);
  const std::vector<uint8_t> junk(40, 7);
  const auto add_types = [&world](std::initializer_list<TileType> types) {
    return world.add_tile_layer({.tile_size = {8, 8}, .columns = 1, .rows = 1, .types = types}).status;
  };
  const Shape too_large[] = {Shape::polygon(kWedge)};
  const Shape crossed[] = {Shape::polygon(kBowTie)};
  int index = 0;
  for (const Status status : {
           world.remove(gone),
           world.remove(stale),
           world.remove(LayerId{}),
           world.remove(HitboxId{gone, body.number}),
           world.listen(gone, kAll),
           world.set_gravity({NAN, 0}),
           world.define_group(32, {}),
           world.add_entity({.position = {5e6, 0}}).status,
           world.add_entity({.velocity = {kInfinity, 0}}).status,
           world.add_entity({.mass = 0}).status,
           world.add_entity({.behavior = {.bounce = -1}}).status,
           world.add_entity({}, {}).status,
           world.add_entity({.position = {3'999'995, 0}}, kCrate).status,
           world.add_entity({}, {Shape::polygon(kWedge)}).status,
           world.add_entity({.mass = kInfinity, .angle = 1}, {Shape::polygon(kBowTie)}).status,
           world.add_hitbox(kept, {Shape::circle({}, 3)}).status,
           world.add_hitbox(kept, {Shape::chain({}), kSensor}).status,
           world.set_hitbox(body, {kCrate.shape, 40}),
           world.teleport(kept, {4e6, 0}),
           world.set_mass(kept, NAN),
           world.set_turn(kept, 0, 1e4),
           world.set_behavior(kept, {.damping = NAN, .slide = true}),
           world.ignore(kept, kept),
           world.attach(kept, kept),
           world.move_by(kept, {NAN, 0}).status,
           world.add_joint({kept, kept}).status,
           world.add_joint({kept, gone}).status,
           world.set_joint(rope, {5, 4}),
           world.add_tile_layer({{}, {8, 8}, 2, 2, too_few}).status,
           world.add_tile_layer({{}, {1, 1}, UINT32_MAX, UINT32_MAX}).status,
           add_types({{.tile = 1}, {.tile = 1}}),
           add_types({{.tile = 1, .floor = {{0, 9}}}}),
           add_types({{.tile = 1, .shapes = too_large}}),
           add_types({{.tile = 1, .shapes = crossed}}),
           world.set_tile({floor, 20, 0}, 1),
           world.query(Shape::circle({}, NAN)).status,
           world.cast(Shape::polygon(kBowTie), {1, 0}).status,
           world.nearest({}, -1).status,
           world.rewind(foreign),
           world.restore(junk),
           world.restore(world.snapshot(), kSnapshotVersion + 1),
       }) {
    EXPECT_FALSE(status.ok()) << "call " << index;
    ++index;
  }
  EXPECT_EQ(world.checksum(), before);
}

TEST(PublicWorld, what_was_given_reads_back_after_a_restore) {
  World first;
  const Behavior behavior{.gravity_scale = 2, .bounce = 0.5, .carries = false, .pushable_y = false};
  const HitboxOptions ramp{Shape::polygon(kWedge, {1, 2}), kTiles, 7, Side::kUp};
  const EntityId id = first.add_entity({{3, 4}, {1e9, -1}, kInfinity, 0, 0, true, behavior}, ramp).value;
  const JointId joint = first.add_joint({.a = id, .offset_b = {6, 8}}).value;
  World world;
  ASSERT_TRUE(world.restore(first.snapshot()).ok());

  const EntityOptions entity = world.entity(id).value;
  EXPECT_EQ(entity.velocity.x, 4096);
  EXPECT_EQ(entity.behavior.gravity_scale, 2);
  EXPECT_EQ(entity.behavior.carries, false);
  EXPECT_TRUE(entity.flip_x && entity.behavior.pushable_x && !entity.behavior.pushable_y);
  const HitboxId hitbox = world.hitboxes(id).value[0];
  EXPECT_EQ(world.hitbox(hitbox).value.shape.points.size(), 3U);
  EXPECT_EQ(world.hitbox(hitbox).value.one_way, Side::kUp);
  EXPECT_EQ(world.bounds(hitbox).value.x, 3 - 1 - 16);
  EXPECT_EQ(world.joint(joint).value.length.value_or(Length{}).most, 5);
}

TEST(PublicWorld, events_come_only_to_those_who_listen_and_a_rewind_keeps_who_does) {
  World world;
  const LayerId floor = add_floor(world);
  const EntityId first = world.add_entity({.position = {2, 89}, .velocity = {0, 2}}, kCrate).value;
  const EntityId second = world.add_entity({.position = {34, 89}, .velocity = {0, 2}}, kCrate).value;
  ASSERT_TRUE(world.listen(second, set_of(EventType::kHit)).ok());
  WorldCheckpoint checkpoint;
  world.save(checkpoint);
  ASSERT_TRUE(world.remove(first).ok());
  EXPECT_EQ(world.entity_ids().size(), 1U);
  ASSERT_TRUE(world.rewind(checkpoint).ok());

  const auto events = world.step();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].entity, second);
  EXPECT_EQ(events[0].speed, 2.25);
  EXPECT_EQ(events[0].contact.cell.layer, floor);
  EXPECT_EQ(events[0].contact.cell.column, 2U);
  EXPECT_EQ(events[0].contact.normal.y, -1);
  EXPECT_TRUE(world.touching(first).value.down);
  EXPECT_EQ(world.ground(first).value.value_or(Contact{}).tile, 1U);
}

TEST(PublicWorld, queries_and_contacts_name_an_attached_entity_and_not_its_parent) {
  World world;
  const EntityId parent = world.add_entity({.mass = kInfinity}, kCrate).value;
  const EntityId child = world.add_entity({}).value;
  const HitboxId arm = world.add_hitbox(child, kCrate).value;
  const EntityId walker = world.add_entity({.position = {60, 0}}, kCrate).value;
  ASSERT_TRUE(world.attach(child, parent, {20, 0}).ok());

  EXPECT_EQ(world.query(Point{25, 5}).value[0], arm);
  EXPECT_EQ(world.nearest({35, 5}).value, arm);
  EXPECT_EQ(world.nearest({35, 5}, 4).value, std::nullopt);
  const CastHit hit = world.cast_ray({65, 5}, {-70, 0}, {.ignore = walker}).value.value_or(CastHit{});
  EXPECT_EQ(hit.hitbox, arm);
  EXPECT_EQ(hit.position.x, 30);
  EXPECT_NEAR(world.cast(Shape::circle({50, 5}, 4), {-50, 0}).value.value_or(CastHit{}).position.x, 34, 0.01);
  EXPECT_FALSE(world.fits(walker, {-35, 0, 10, 10}).value);
  EXPECT_EQ(world.move_by(walker, {-50, 0}).value[0].other, arm);
  EXPECT_EQ(world.positions()[2].x, 30);
  EXPECT_FALSE(world.remove(HitboxId{parent, arm.number}).ok());
}

}  // namespace
