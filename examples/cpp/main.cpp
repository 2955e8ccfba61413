// A ball falls on a floor. It prints where the ball rests, and the checksum that JavaScript would give.
#include <carom/disc_world.h>

#include <cstdio>

int main() {
  carom::DiscWorld world;
  const auto ball = world.add_disc({.gravity = {0, 0.2}});
  const auto floor = world.add_plane({.normal = {0, -1}, .dist = -100});
  if (!ball.ok() || !floor.ok()) return 1;

  for (int step = 0; step < 600; ++step) world.step();
  std::printf("%.0f %u\n", world.disc(ball.value).value.position.y, world.checksum());
}
