// Plays a recorded scene in the native build, as scenes.js does, and prints its checksums.
// Arguments: the class, a file with the core's part of a snapshot, a file of moves, moves a step, steps a checksum.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "carom/match.h"
#include "core/bytes.h"
#include "match/match_state.h"
#include "world/save/recorded_world.h"

namespace carom {
namespace {

struct Move {
  uint32_t who;
  int32_t a;
  int32_t b;
};

// The recorded moves name discs and players by their places, which are read as the wrapper reads them.
void apply(DiscWorld& world, Move move) {
  const discs::Storage storage = world.storage();
  const discs::DiscId id{static_cast<const discs::Disc*>(storage.discs)[move.who % storage.disc_count].id};
  discs::DiscOptions disc = world.disc(id).value;
  disc.velocity = {move.a / 256.0, move.b / 256.0};
  if (!world.set_disc(id, disc).ok()) std::abort();
}

void apply(Match& match, Move move) {
  const match::Storage storage = match.match_storage();
  const match::PlayerId id{static_cast<const match::Player*>(storage.players)[move.who % storage.player_count].id};
  if (!match.set_input(id, move.a & match::input::kAll).ok()) std::abort();
}

void apply(carom::world::RecordedWorld& world, Move move) {
  carom::world::Body& body = world.state.bodies[move.who % world.state.bodies.size()];
  body.velocity[0] = move.a * 256;
  body.velocity[1] = move.b * 256;
}

std::vector<uint8_t> read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class World>
int play(World& world, Status restored, const std::vector<std::string>& arguments) {
  if (!restored.ok()) {
    std::fprintf(stderr, "%s\n", restored.reason());
    return 1;
  }
  const std::vector<uint8_t> bytes = read_file(arguments[2]);
  ByteReader moves(bytes.data(), bytes.size());
  const size_t moves_per_step = std::stoul(arguments[3]);
  const size_t steps_per_checksum = std::stoul(arguments[4]);
  std::printf("%u\n", world.checksum());
  for (size_t step = 1; step <= bytes.size() / sizeof(Move) / moves_per_step; ++step) {
    for (size_t i = 0; i < moves_per_step; ++i) apply(world, moves.read<Move>());
    world.step();
    if (step % steps_per_checksum == 0) std::printf("%u\n", world.checksum());
  }
  return 0;
}

int play(const std::vector<std::string>& arguments) {
  const std::vector<uint8_t> state = read_file(arguments[1]);
  if (arguments[0] == "DiscWorld") {
    DiscWorld world;
    return play(world, world.restore(state), arguments);
  }
  if (arguments[0] == "Match") {
    Match match;
    return play(match, match.restore(state), arguments);
  }
  // The names stay in JavaScript, so any number of them will do.
  constexpr uint32_t kBuiltInGroups = 3;
  world::RecordedWorld world;
  return play(world, world.decode(state.data(), state.size(), kBuiltInGroups, UINT32_MAX), arguments);
}

}  // namespace
}  // namespace carom

int main(int count, char** arguments) { return count == 6 ? carom::play({arguments + 1, arguments + count}) : 2; }
