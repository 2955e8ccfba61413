#include <algorithm>
#include <cstddef>

#include "discs/save/save.h"
#include "discs/scenes.h"
#include "match/simulation.h"
#include "subject.h"

namespace carom::fuzz {
namespace {

using namespace discs;
using match::Mark;
using match::Pitch;
using match::Player;
using match::Scoreboard;
using match::Team;
namespace input = match::input;

constexpr double kReach = 120;

void furnish(Simulation& world, test::Random& random) {
  world.set_continuous(random.chance(0.4));
  // Small worlds and large ones find their pairs in different ways.
  for (uint32_t left = random.pick({1, 4, 12, 40, 150}); left > 0; --left) {
    world.add_disc(random.point(kReach), {.velocity = random.point(random.pick({0, 3, 40})),
                                          .gravity = random.point(random.pick({0.0, 0.0, 0.2})),
                                          .radius = random.real(0, random.pick({8, 8, 8, 60})),
                                          .inv_mass = random.pick({0.0, 1.0, 1.0, 3.0}),
                                          .filter = {random.pick({flag::kAll, ~0U, flag::kRed}), flag::kAll}});
  }
  if (random.chance(0.7)) test::add_box(world, kReach);
  for (uint32_t left = random.pick({0, 3, 30}); left > 0; --left) {
    test::add_segment(
        world, random.point(kReach), random.point(kReach),
        {.offset = random.pick({0, 0, 5, -5}) * 1.0, .curve_f = random.pick({kInfinity, 0.0, 2.0, -1.0})});
  }
  for (uint32_t left = random.below(3); left > 0; --left) {
    constexpr int32_t kTile = 20 * kUnitsPerPx;
    const TileSide sides[] = {{2, 0, kTile, kTile, 0, kTile}, {3, 0, 0, kTile, 0, kTile, 1}, {4, 0, 9, 9, 0}};
    uint32_t tiles[12];
    for (uint32_t& tile : tiles) tile = random.below(5);
    require(world.add_tiles({{-2 * kTile, kTile, kTile, kTile, 4, 3}, tiles, sides}).ok(), "tiles can be added");
  }
  const Array<Disc>& discs = world.state().discs;
  for (uint32_t left = random.below(4); left > 0; --left) {
    world.add_joint({10, random.pick({10.0, 50.0}), random.pick({kInfinity, 0.01}),
                     discs[random.below(discs.size())].id, discs[random.below(discs.size())].id});
  }
}

// A match needs its ball and its players' discs.
void meddle(Simulation& world, test::Random& random, bool may_remove_discs) {
  const State& state = world.state();
  for (int i = 0; i < 2; ++i) {
    const Point at = to_point(random.point(kReach));
    world.cast({at, to_point(random.point(random.pick({0.0, 2 * kReach, 1e300}))), random.pick({0.0, 5.0})}, {});
    world.overlapping({at, at, 30}, {});
    world.nearest(to_vec2(at), kInfinity, {});
  }
  world.record(static_cast<Recording>(random.below(3)));
  if (state.next_id < kRoomyIds && random.chance(0.3)) world.add_disc(random.point(kReach), {});
  if (!state.discs.empty()) {
    const uint32_t disc = random.below(state.discs.size());
    world.disc(disc).velocity = random.point(9);
    world.wake(disc);
    if (may_remove_discs && random.chance(0.2)) world.remove_disc(disc);
  }
  const StaticGeometry& geometry = state.geometry;
  world.compact(true);
  if (!geometry.maps.empty() && random.chance(0.5)) {
    const uint32_t map = random.below(geometry.maps.size());
    const auto column = static_cast<int32_t>(random.below(geometry.maps[map].grid.columns));
    static_cast<void>(world.set_tile(map, {column, 0}, random.below(5)));
  }
  if (!geometry.walls.empty() && random.chance(0.3)) {
    const uint32_t wall = random.below(geometry.walls.size());
    if (geometry.walls[wall].kind == WallKind::kVertex) world.move_vertex(wall, random.point(kReach));
    if (random.chance(0.3)) world.remove_wall(wall);
  }
  if (!geometry.joints.empty() && random.chance(0.1)) world.remove_joint(random.below(geometry.joints.size()));
}

void meddle(Simulation& world, test::Random& random) { meddle(world, random, true); }

void meddle(match::Simulation& match, test::Random& random) {
  meddle(match.world(), random, false);
  const uint32_t count = match.state().players.size();
  for (uint32_t i = 0; i < count; ++i) {
    match.player(i).input = random.below(input::kAll + 1);
    match.player(i).armed = random.below(2);
  }
  if (match.world().state().next_id >= kRoomyIds) return;
  const auto team = static_cast<Team>(random.below(3));
  const uint32_t choice = random.below(30);
  if (choice == 0) match.add_player(team);
  if (choice == 1 && count > 0) match.set_team(random.below(count), team);
  if (choice == 2 && count > 0) match.remove_player(random.below(count));
  if (choice == 3) match.start();
  if (choice == 4) match.stop();
  if (choice == 5) match.set_paused(random.chance(0.3));
}

template <class World, class Snapshot, class Checkpoint>
struct DiscPlayer {
  Status restore(const Bytes& bytes) { return test::restore<Snapshot>(world, bytes); }
  Bytes snapshot() { return bytes_of(test::snapshot_of(world)); }
  uint32_t checksum() { return checksum_of(world); }
  void save() { world.save(checkpoint); }
  void rewind() { world.rewind(checkpoint); }
  void play(uint32_t seed) {
    test::Random random(seed);
    for (int step = 0; step < 5; ++step) {
      world.step();
      if (random.chance(0.5)) meddle(world, random);
    }
  }

  World world;
  Checkpoint checkpoint;
};
using WorldPlayer = DiscPlayer<Simulation, State, State>;
using MatchPlayer = DiscPlayer<match::Simulation, match::Snapshot, match::Checkpoint>;

Bytes make_disc_world(uint32_t seed) {
  test::Random random(seed);
  WorldPlayer player;
  furnish(player.world, random);
  player.play(seed);
  return player.snapshot();
}

Bytes make_match(uint32_t seed) {
  test::Random random(seed);
  MatchPlayer player;
  match::Simulation& match = player.world;
  match.world().add_disc(Vec2{}, {.velocity = random.point(6), .filter = {~0U, flag::kAll}});
  furnish(match.world(), random);
  for (const Team team : {Team::kRed, Team::kBlue}) {
    match.pitch().goals.push({random.point(kReach), random.point(kReach), team});
    if (random.chance(0.5)) match.pitch().spawn_points.push({random.point(30), Vec2{}, team});
  }
  match.pitch().spawn_distance = 25;
  match.pitch().resets_every_disc = random.below(2);
  match.adopt_discs();
  for (uint32_t left = random.below(7); left > 0; --left) match.add_player(static_cast<Team>(random.below(3)));
  match.start();
  player.play(seed);
  // So that a few steps see the next phase begin.
  match.board().countdown = std::min(match.board().countdown, 3U);
  match.board().score_limit = random.below(3);
  return player.snapshot();
}

template <class Record>
void survey_list(Survey& survey) {
  survey.list(Record::kDoubles, stored_bytes(kFormatOf<Record>));
}

template <class Record>
void survey_record(Survey& survey) {
  survey.record(Record::kDoubles, stored_bytes(kFormatOf<Record>));
}

void survey_disc_world(Survey& survey) {
  survey.record(1, offsetof(State, shape_version));
  survey.list(2, sizeof(Vec2));
  survey_list<Disc>(survey);
  survey_list<Wall>(survey);
  survey_list<TileEdge>(survey);
  survey_list<Joint>(survey);
  survey.record(0, 2 * sizeof(uint32_t));
  for (uint32_t maps = survey.word(survey.at() - sizeof(uint32_t)); maps > 0 && !survey.is_done(); --maps) {
    survey.record(0, sizeof(uint32_t));
    survey.list(0, sizeof(TileSide));
    // The runs of the twelve cells that a map is made with.
    for (uint64_t cells = 0; cells < 12 && !survey.is_done(); cells += survey.word(survey.at() - sizeof(uint32_t))) {
      survey.record(0, 2 * sizeof(uint32_t));
    }
  }
  survey_list<Touch>(survey);
}

void survey_match(Survey& survey) {
  survey_disc_world(survey);
  survey_record<Scoreboard>(survey);
  survey_list<Player>(survey);
  survey_record<Pitch>(survey);
  survey_record<Player>(survey);
  survey_list<Mark>(survey);
  survey_list<Mark>(survey);
  survey.list(2, sizeof(Vec2));
  survey_list<Disc>(survey);
}

}  // namespace

const Subject kDiscWorld = {"DiscWorld", make_disc_world, survey_disc_world, examine<WorldPlayer>};
const Subject kMatch = {"Match", make_match, survey_match, examine<MatchPlayer>};

}  // namespace carom::fuzz
