#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>

#include "world/contacts/contacts.h"
#include "world/scene.h"

namespace carom::world {
namespace {

constexpr int kRoomSteps = 40;
constexpr uint8_t kLonerGroup = 3;

// A closed room, cut in two by a wall 1/256 px thick. Odd seeds mix in everything that platform games add.
class Room {
 public:
  explicit Room(uint32_t seed) : random_(seed), mixed_(seed % 2 == 1), scene(random_.pick({0.0, 0.5, 0.5})) {
    const int columns = random_.between(10, 20);
    const int rows = random_.between(8, 14);
    std::vector<std::string> map(rows, std::string(columns, '#'));
    for (int row = 1; row < rows - 1; ++row) {
      for (int column = 1; column < columns - 1; ++column) {
        const bool filled = column != columns / 2 && random_.chance(mixed_ && row == rows - 2 ? 0.6 : 0.08);
        map[row][column] = !filled ? '.' : mixed_ ? "#-//\\\\ab_r7>~"[random_.between(0, 12)] : '#';
      }
    }
    EXPECT_TRUE(scene.define_group(kLonerGroup, true, bit(kTilesGroup)).ok());
    scene.add_tiles(map);
    size_ = {{0, 0, px(columns * 16), px(rows * 16)}};
    const int middle = columns / 2;
    scene.add({.x = middle * 16.0 + 5, .y = 16, .w = 1.0 / 256, .h = (rows - 2) * 16.0, .mass = kInfinity});
    const double grain = random_.pick({1.0 / 256, 1.0, 4.0});
    for (int tries = random_.between(10, 150); tries > 0; --tries) try_to_add(grain);
  }

  void step() {
    for (uint32_t entity = 1; entity < count_; ++entity) {
      if (!random_.chance(stir_)) continue;
      const double top = random_.pick({2, 2, 2, 10, 10, 100});
      scene.set_velocity(entity, kX, random_.real(-top, top));
      if (random_.chance(0.6)) scene.set_velocity(entity, kY, random_.real(-top, top));
    }
    scene.step();
  }

  // By brute force, with no use of the index.
  void expect_sound() {
    for (uint32_t slot = 0; slot < scene.state.hitboxes.size(); ++slot) {
      const Hitbox& own = scene.state.hitboxes[slot];
      const Rect box = box_at(own);
      ASSERT_TRUE(contains(box, scene.box_of(slot)) && contains(scene.box_of(slot), box)) << own.owner;
      if (own.group == kSensorGroup) continue;
      ASSERT_TRUE(contains(grown(size_, -px(16)), box)) << own.owner << " left the room";
      ASSERT_FALSE(is_in_tiles(box)) << own.owner << " is in a tile";
      for (const Hitbox& other : scene.state.hitboxes) {
        if (!block(own, other)) continue;
        ASSERT_FALSE(overlaps(box, box_at(other))) << own.owner << " overlaps " << other.owner;
      }
      if (own.owner == 0 || own.group != kSolidGroup || own.one_way != kNoSide) continue;
      ASSERT_EQ(scene.x(own.owner) < scene.x(0), starts_left_[own.owner - 1]) << own.owner << " crossed the wall";
    }
    for (uint32_t entity = 0; entity < count_; ++entity) {
      ASSERT_EQ(scene.state.bodies[entity].touching, find_touching(scene, entity)) << entity;
    }
  }

  [[nodiscard]] auto motion() const {
    std::vector<std::tuple<double, double, double, double, uint32_t>> all;
    all.reserve(count_);
    for (uint32_t i = 0; i < count_; ++i) {
      all.emplace_back(scene.x(i), scene.y(i), scene.vx(i), scene.vy(i), scene.state.bodies[i].touching);
    }
    return all;
  }

  [[nodiscard]] auto heard() const {
    std::vector<std::tuple<uint32_t, uint32_t, uint32_t, uint32_t, int32_t>> all;
    for (const Event& event : scene.events) {
      if (event.slot >= count_) continue;
      all.emplace_back(event.type, event.slot, event.hitbox_id, event.contact.other_hitbox_id, event.detail);
    }
    return all;
  }

 private:
  [[nodiscard]] Rect box_at(const Hitbox& hitbox) const {
    const int32_t* const position = scene.state.bodies[hitbox.owner].position;
    return shifted(hitbox.offset, position[kX], position[kY]);
  }

  static bool block(const Hitbox& a, const Hitbox& b) {
    return a.owner != b.owner && a.group == kSolidGroup && b.group == kSolidGroup && a.one_way == kNoSide &&
           b.one_way == kNoSide;
  }

  [[nodiscard]] bool is_in_tiles(const Rect& box) const {
    bool inside = false;
    scene.tiles.for_each_shape(box, UINT32_MAX, kSolidCells, [&](const TileShape& shape) {
      inside |= shape.type->one_way == kNoSide && overlaps(box, shape);
    });
    return inside;
  }

  void try_to_add(double grain) {
    const auto length = [&](double low, double high) { return std::ceil(random_.real(low, high) / grain) * grain; };
    Spec spec{length(16, size_[kRight] / 256.0 - 32), length(16, size_[kDown] / 256.0 - 32), length(1, 24),
              length(1, 24)};
    spec.mass = random_.pick({1.0, 1.0, 1.0, 2.0, 0.01, 500.0, 1e12, kInfinity});
    spec.group = random_.chance(0.85) ? kSolidGroup : random_.pick<uint8_t>({kSensorGroup, kLonerGroup, kLonerGroup});
    const Rect second{{px(spec.w), 0, px(spec.w + length(1, 12)), px(length(1, 12))}};
    const bool two = random_.chance(0.15);
    const Rect all = shifted(hull({{0, 0, px(spec.w), px(spec.h)}}, two ? second : Rect{}), px(spec.x), px(spec.y));
    if (!contains(grown(size_, -px(16)), all) || is_in_tiles(all)) return;
    for (const Hitbox& other : scene.state.hitboxes) {
      if (overlaps(all, box_at(other))) return;
    }
    if (mixed_) {
      spec.options = random_.pick<uint32_t>({0, 0, 0, kCarries, kUnpushableX, kUnpushableX | kUnpushableY});
      if (!two && random_.chance(0.1)) spec.one_way = random_.pick({kUp, kUp, kLeft});
    }
    const uint32_t entity = scene.add(spec);
    if (two) scene.add_box(entity, second, spec.group);
    starts_left_.push_back(spec.x < scene.x(0));
    count_ = entity + 1;
    if (!mixed_ || random_.chance(0.5)) return;
    scene.tune(entity, [this](Traits& traits) {
      traits.bounce = random_.pick({0.0, 0.0, 0.6});
      traits.friction = random_.pick({0.0, 0.5});
      traits.step_height = random_.pick({0, 8});
      traits.corner_slip = random_.pick({0, 4});
      traits.has_gravity_scale = random_.chance(0.1) ? 1 : 0;
      traits.gravity_scale = -1;
    });
  }

  Random random_;
  bool mixed_;
  double stir_ = random_.pick({0.2, 0.01});
  Rect size_{};
  uint32_t count_ = 1;
  std::vector<bool> starts_left_;

 public:
  Scene scene;
};

// Runs two copies of each room, and lets `meddle` at the second before each step.
template <class Meddle>
void expect_no_effect(Meddle meddle, bool same_events = true) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    Room plain(seed);
    Room meddled(seed);
    for (int step = 0; step < kRoomSteps; ++step) {
      meddle(meddled.scene, step);
      plain.step();
      meddled.step();
      ASSERT_EQ(plain.motion(), meddled.motion()) << "seed " << seed << ", step " << step;
      ASSERT_TRUE(!same_events || plain.heard() == meddled.heard()) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(promises, nothing_overlaps_or_gets_through_and_touches_follow_the_geometry) {
  for (uint32_t seed = 0; seed < 3 * scene_count(); ++seed) {
    Room room(seed);
    for (int step = 0; step < kRoomSteps; ++step) {
      room.step();
      ASSERT_NO_FATAL_FAILURE(room.expect_sound()) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(promises, far_strangers_change_nothing_whatever_they_are_and_do) {
  expect_no_effect([](Scene& scene, int step) {
    if (step != 3) return;
    scene.add({.x = -5000, .y = -5000, .vx = -300, .vy = -200});
    scene.add({.x = -9000, .y = 9000, .vx = -1, .mass = kInfinity});
    const uint32_t rider = scene.add({.x = -9000, .y = 8990, .options = kProbes});
    scene.tune(rider, [](Traits& traits) { traits.bounce = traits.corner_slip = traits.step_height = 1; });
  });
}

TEST(promises, a_sensor_over_the_room_moves_nothing) {
  expect_no_effect(
      [](Scene& scene, int step) {
        if (step != 0) return;
        EXPECT_TRUE(scene.define_group(4, false, UINT32_MAX).ok());
        scene.add({.w = 200, .h = 200, .vx = 1, .group = 4});
      },
      false);
}

TEST(promises, no_result_depends_on_a_cache) {
  expect_no_effect([](Scene& scene, int) {
    scene.state.revision = 0;
    scene.rebuild_caches();
  });
}

TEST(promises, listening_and_asking_change_nothing) {
  expect_no_effect(
      [](Scene& scene, int step) {
        scene.world_listening = 0;
        scene.find_contacts(step % scene.state.bodies.size());
        scene.hitboxes_meeting(kWorld, UINT32_MAX);
      },
      false);
}

// The order in which a push is worked out may round it differently, so the two are brought together after each step.
TEST(promises, sleeping_changes_no_more_than_the_rounding) {
  for (uint32_t seed = first_scene(); seed < first_scene() + scene_count(); ++seed) {
    Room drowsy(seed);
    Room wakeful(seed);
    for (int step = 0; step < 2 * kRoomSteps; ++step) {
      wakeful.scene.state = drowsy.scene.state;
      wakeful.scene.state.revision = 0;
      for (Body& body : wakeful.scene.state.bodies) body.flags &= ~kAsleep;
      wakeful.scene.rebuild_caches();
      drowsy.step();
      wakeful.step();
      for (uint32_t i = 0; i < drowsy.scene.positions.size(); ++i) {
        ASSERT_NEAR(drowsy.scene.positions[i], wakeful.scene.positions[i], 2.0 / kPixel)
            << "seed " << seed << ", step " << step << ", entity " << i / 2;
      }
    }
  }
}

}  // namespace
}  // namespace carom::world
