#include "world/reference.h"

#include <cstring>
#include <string>
#include <vector>

#include "world/random_calls.h"

namespace carom::world {
namespace {

constexpr uint8_t kWalkerGroup = 3;
constexpr uint8_t kWaterGroup = 4;

// A level as games have them. Each seed picks a few features, so that the quick paths get their turn.
class Game {
 public:
  explicit Game(uint32_t seed) : random_(seed), scene(random_.pick({0.0, 0.0, 0.25, 0.25, 0.5, -0.25})) {
    EXPECT_TRUE(scene.define_group(kWalkerGroup, true, bit(kTilesGroup) | bit(kSensorGroup)).ok());
    EXPECT_TRUE(scene.define_group(kWaterGroup, random_.chance(0.5), bit(kSolidGroup)).ok());
    scene.world_listening = random_.pick({0U, UINT32_MAX, bit(kTouchDownEvent) | bit(kOverlapEvent)});
    features_ =
        random_.between(0, 1 << 20) & random_.between(0, 1 << 20) & random_.pick({-1, random_.between(0, 1 << 20)});
    if (random_.chance(0.8)) add_map();
    if (random_.chance(0.3)) add_shapes();
    const double walkers = random_.pick({0.0, 0.0, 0.5, 1.0});
    const double pitch = tile_ * random_.pick({0.8, 1.0, 1.5, 2.5});
    for (double y = tile_; y < (kRows - 2) * tile_; y += pitch) {
      for (double x = tile_; x < (kColumns - 2) * tile_; x += pitch) add_entity(x, y, random_.chance(walkers));
    }
  }

  void steer() {
    for (uint32_t entity = 0; entity < scene.state.bodies.size(); ++entity) {
      if (scene.state.bodies[entity].mass == kInfinity && entity % 2 == 0) continue;
      if (horde_) {
        scene.set_velocity(entity, kX, clamp((kColumns * tile_ / 2 - scene.x(entity)) / 32, -top_, top_));
        scene.set_velocity(entity, kY, clamp((kRows * tile_ / 2 - scene.y(entity)) / 32, -top_, top_));
      }
      if (!random_.chance(stir_)) continue;
      const double top = has_feature(0) && random_.chance(0.05) ? 40 : top_;
      scene.set_velocity(
          entity, kX, random_.pick({0.0, top / 2, -top / 2, 0.001, random_.real(-top, top), random_.real(-top, top)}));
      if (random_.chance(0.3)) scene.set_velocity(entity, kY, random_.real(-2 * top, 2 * top));
      if (has_feature(1) && random_.chance(0.1)) scene.drop_through(entity);
    }
  }

 private:
  static constexpr int kColumns = 18;
  static constexpr int kRows = 12;

  [[nodiscard]] bool has_feature(int feature) const { return (features_ >> feature & 1) != 0; }
  bool sometimes(int feature) { return has_feature(feature) && random_.chance(share_); }

  void add_map() {
    std::vector<std::string> map(kRows, std::string(kColumns, '#'));
    const std::string kinds = std::string("#") + (has_feature(2) ? "--" : "") + (has_feature(3) ? "//\\\\ab" : "") +
                              (has_feature(4) ? "_r7>~" : "") + (has_feature(4) && random_.chance(0.5) ? "cp" : "");
    for (int row = 1; row < kRows - 1; ++row) {
      for (int column = 1; column < kColumns - 1; ++column) {
        const bool filled = random_.chance(row == kRows - 2 || row == 1 ? 0.4 : row % 4 == 0 ? 0.3 : 0.02);
        map[row][column] = filled ? kinds[random_.between(0, static_cast<int>(kinds.size()) - 1)] : '.';
      }
    }
    if (!has_feature(5)) return scene.add_tiles(map, tile_);
    for (int row = 0; row < kRows; row += 2) {
      for (int column = 0; column < kColumns; column += 6)
        scene.add_tiles({map[row].substr(column, 6), map[row + 1].substr(column, 6)}, tile_, column, row);
    }
    scene.add_tiles({"#~", "-."}, tile_ * random_.pick({1.0, 0.7}), 5, 5,
                    random_.pick<uint8_t>({kTilesGroup, kWaterGroup}));
  }

  // Walls and sensors that stand, move or turn.
  void add_shapes() {
    for (int left = random_.between(1, 8); left > 0; --left) {
      const auto kind = static_cast<ShapeKind>(random_.between(1, 4));
      const bool round = kind <= ShapeKind::kCapsule;
      const struct {
        Shape head;
        Point points[3];
      } shape{{kind, 0, static_cast<uint16_t>(round ? static_cast<int>(kind) : 3), round ? px(tile_ / 2) : 0},
              {{0, 0}, {px(3 * tile_), px(random_.real(-1, 1) * tile_)}, {px(tile_), px(-tile_)}}};
      const uint32_t entity =
          scene.add_entity(px(random_.real(1, kColumns - 4) * tile_), px(random_.real(2, kRows - 1) * tile_));
      const Hitbox wanted{{},
                          0,
                          0,
                          0,
                          0,
                          0,
                          random_.pick<uint8_t>({kTilesGroup, kTilesGroup, kSensorGroup}),
                          random_.pick<uint8_t>({kNoSide, kNoSide, kNoSide, kUp}),
                          1};
      uint32_t slot = 0;
      EXPECT_TRUE(scene.set_mass(entity, kInfinity).ok());
      EXPECT_TRUE(scene.add_hitbox(entity, wanted, slot, &shape.head).ok());
      EXPECT_TRUE(scene.set_turn(entity, 0, random_.pick({0.0, 0.0, 0.03, -0.4})).ok());
    }
  }

  void add_entity(double x, double y, bool walker) {
    const auto length = [&] {
      return tile_ * (has_feature(6) ? random_.pick({0.75, 1.0, 0.3, 0.01, 1.4, 2.0}) : 0.75);
    };
    Spec spec{x, y, length(), length()};
    bool free = true;
    scene.tiles.for_each_shape({{px(x), px(y), px(x + spec.w), px(y + spec.h)}}, UINT32_MAX, kSolidCells,
                               [&](const TileShape&) { free = false; });
    if (!free && !sometimes(7)) return;
    spec.group = walker ? kWalkerGroup : kSolidGroup;
    spec.mass = has_feature(8) ? random_.pick({1.0, 3.0, 0.1, 1e7}) : 1;
    if (has_feature(9) && random_.chance(0.1))
      spec = {x,
              y,
              spec.w,
              spec.h,
              0,
              0,
              kInfinity,
              random_.pick({0U, 0U, kUnstoppable}),
              random_.pick<uint8_t>({kSolidGroup, kTilesGroup})};
    if (has_feature(10) && random_.chance(spec.mass == kInfinity ? 0.6 : 0.1))
      spec.one_way = random_.pick({kUp, kUp, kLeft});
    if (has_feature(11) && random_.chance(0.1)) spec.group = kSensorGroup;
    if (sometimes(12)) spec.options |= random_.pick({kCarries, kUnpushableX, kUnpushableX | kUnpushableY});
    if (sometimes(13)) spec.options |= random_.pick({kFootCenter, kProbes, kSlides});
    const uint32_t entity = scene.add(spec);
    if (sometimes(14))
      scene.add_box(entity, {{-px(2), 0, px(spec.w), px(spec.h / 2) + 1}},
                    random_.chance(0.9) ? kSensorGroup : spec.group);
    if (sometimes(15) && entity > 0) scene.ignore(entity, entity - 1, true);
    scene.tune(entity, [this](Traits& traits) {
      if (sometimes(16)) traits.bounce = random_.pick({0.5, 1.0, 3.0});
      if (sometimes(17)) traits.step_height = random_.pick({2.0, tile_ / 2, tile_});
      if (sometimes(18)) traits.corner_slip = random_.pick({0.0, 2.0, 4.0, tile_});
      if (sometimes(18)) traits.snap_down = random_.pick({0.0, 4.0, tile_});
      if (!sometimes(19)) return;
      traits.friction = random_.pick({0.0, 0.2});
      traits.damping = random_.pick({1.0, 0.8});
      traits.max_slope = random_.pick({1.0, 0.5, 3.0, kInfinity});
      traits.max_speed[kY] = random_.pick({kInfinity, 3.0});
      traits.has_gravity_scale = random_.chance(0.3) ? 1 : 0;
      traits.gravity_scale = random_.pick({0, -1, 2});
    });
  }

  Random random_;
  int features_ = 0;
  double tile_ = random_.pick({16.0, 16.0, 24.0, 7.25});
  double top_ = random_.pick({1.0, 2.0, 5.0});
  double stir_ = random_.pick({1.0, 0.2, 0.01});
  double share_ = random_.pick({0.1, 0.5, 1.0});
  bool horde_ = random_.chance(0.2);

 public:
  Scene scene;
};

void expect_same(const World& quick, const World& plain) {
  ASSERT_EQ(quick.state.bodies.size(), plain.state.bodies.size());
  for (uint32_t entity = 0; entity < quick.state.bodies.size(); ++entity) {
    const auto facts = [entity](const World& world) {
      const Body& body = world.state.bodies[entity];
      return std::vector<int64_t>{body.position[kX],  body.position[kY],  body.velocity[kX], body.velocity[kY],
                                  body.remainder[kX], body.remainder[kY], body.touching,     body.flags & kStoredFlags};
    };
    ASSERT_EQ(facts(quick), facts(plain)) << "entity " << entity;
  }
  ASSERT_EQ(quick.state.overlaps.size(), plain.state.overlaps.size());
  ASSERT_EQ(quick.state.triggers.size(), plain.state.triggers.size());
  ASSERT_EQ(quick.events.size(), plain.events.size());
  for (uint32_t i = 0; i < quick.events.size(); ++i) {
    Event events[2] = {quick.events[i], plain.events[i]};
    for (Event& event : events) {
      // These hold the hitboxes' slots, which follow from the order of the free ones.
      if (event.type >= kSeparateEvent && event.type <= kCollisionEvent) event.contact.column = event.contact.row = 0;
    }
    ASSERT_EQ(std::memcmp(&events[0], &events[1], sizeof(Event)), 0)
        << "event " << i << " of entity " << quick.events[i].slot;
  }
}

TEST(reference, the_step_equals_it_in_games_with_any_mix_of_features) {
  for (uint32_t seed = first_scene(); seed < first_scene() + 2 * scene_count(); ++seed) {
    Game quick(seed);
    Game plain(seed);
    for (int step = 0; step < 40; ++step) {
      quick.steer();
      plain.steer();
      quick.scene.step();
      reference_step(plain.scene);
      ASSERT_NO_FATAL_FAILURE(expect_same(quick.scene, plain.scene)) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(reference, touching_follows_the_geometry_between_steps) {
  for (uint32_t seed = first_scene(); seed < first_scene() + scene_count(); ++seed) {
    Game game(seed);
    Scene& scene = game.scene;
    Random random(seed);
    const auto last = static_cast<int>(scene.state.bodies.size()) - 1;
    for (int round = 0; round < 12 && last > 0; ++round) {
      if (round % 3 == 0) scene.step();
      // Flush beside another, which has had no cause to look.
      const uint32_t moved = random.between(0, last);
      const Rect beside = scene.box_of(scene.state.bodies[random.between(0, last)].first_hitbox);
      ASSERT_TRUE(scene.teleport(moved, beside[kRight], beside[kUp]).ok());
      if (random.chance(0.5)) scene.move_by(moved, 0, px(random.real(-80, 80)));
      for (int entity = 0; entity <= last; ++entity) {
        ASSERT_EQ(scene.touching(entity), find_touching(scene, entity, scene.state.bodies[entity].touching))
            << "seed " << seed << ", round " << round << ", entity " << entity;
      }
    }
  }
}

TEST(reference, the_step_equals_it_after_any_calls) {
  for (uint32_t seed = first_scene(); seed < first_scene() + scene_count(); ++seed) {
    RecordedWorld worlds[2];
    for (RecordedWorld& world : worlds) {
      world.init(0, seed % 2 * 0.5);
      world.world_listening = UINT32_MAX;
    }
    RandomCalls calls[2] = {{worlds[0], seed}, {worlds[1], seed}};
    for (int step = 0; step < 30; ++step) {
      for (uint32_t i = 0; i < 12; ++i) calls[i % 2].make_one();
      worlds[0].step();
      reference_step(worlds[1]);
      ASSERT_NO_FATAL_FAILURE(expect_same(worlds[0], worlds[1])) << "seed " << seed << ", step " << step;
      ASSERT_EQ(worlds[0].checksum(), worlds[1].checksum()) << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace carom::world
