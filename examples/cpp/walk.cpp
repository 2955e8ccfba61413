// A hero walks up a ramp, through a coin and into a wall. It prints where the hero stops, the coins that it took, and
// the checksum that JavaScript would give.
#include <carom/world.h>

#include <cstdio>

using namespace carom::entities;

int main() {
  carom::World world;
  const uint32_t tiles[] = {0, 0, 0, 0, 0, 1,  //
                            0, 0, 2, 1, 1, 1,  //
                            1, 1, 1, 1, 1, 1};
  const TileType types[] = {{.tile = 2, .floor = {{0, 16}}}};
  const auto map =
      world.add_tile_layer({.tile_size = {16, 16}, .columns = 6, .rows = 3, .tiles = tiles, .types = types});
  const auto hero = world.add_entity({.behavior = {.max_speed = {4, 8}}}, {Shape::box({0, 0, 10, 14})});
  const auto coin = world.add_entity({.position = {60, 8}}, {Shape::circle({}, 3), kSensor});
  if (!map.ok() || !hero.ok() || !coin.ok() || !world.set_gravity({0, 0.3}).ok()) return 1;
  if (!world.listen(hero.value, set_of(EventType::kOverlap)).ok()) return 1;

  int coins = 0;
  for (int step = 0; step < 120; ++step) {
    if (!world.set_velocity(hero.value, {1.1, world.entity(hero.value).value.velocity.y}).ok()) return 1;
    for (const Event& event : world.step()) coins += world.remove(event.contact.other.entity).ok() ? 1 : 0;
  }
  const Point position = world.entity(hero.value).value.position;
  std::printf("%.0f %.0f %d %u\n", position.x, position.y, coins, world.checksum());
}
