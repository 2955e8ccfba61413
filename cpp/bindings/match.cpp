#include "match/match.h"

#include <cstddef>

#include "bindings/bind.h"
#include "bindings/disc_snapshots.h"

namespace carom {
namespace {

// web/src/worlds/match/layout.ts
static_assert(sizeof(Player) == 128 && offsetof(Player, extra_group) == 88 && offsetof(Player, disc_id) == 116);
static_assert(offsetof(Scoreboard, score_limit) == 16 && offsetof(Scoreboard, blue_score) == 52);
static_assert(sizeof(MatchEvent) == 12);

const Player* players(const Match& match) { return match.state().players.data(); }
uint32_t player_count(const Match& match) { return match.state().players.size(); }
const MatchEvent* events(const Match& match) { return match.events().data(); }

// Once the world holds the stadium. Returns the record that JavaScript fills with the players' physics.
Player& set_pitch(Match& match, double width, double spawn_distance, bool resets_every_disc) {
  Pitch& pitch = match.pitch();
  pitch.width = width;
  pitch.spawn_distance = spawn_distance;
  pitch.resets_every_disc = resets_every_disc ? 1 : 0;
  match.adopt_discs();
  return pitch.newcomer;
}

void add_goal(Match& match, Team team, double x0, double y0, double x1, double y1) {
  match.pitch().goals.push({{x0, y0}, {x1, y1}, team});
}

void add_spawn_point(Match& match, Team team, double x, double y) {
  match.pitch().spawn_points.push({{x, y}, {}, team});
}

// Each returns the number of events.
uint32_t start_match(Match& match) {
  match.clear_events();
  match.start();
  return match.events().size();
}

uint32_t set_phase(Match& match, Phase phase) {
  match.clear_events();
  match.set_phase(phase);
  return match.events().size();
}

uint32_t stop_match(Match& match) {
  match.clear_events();
  match.stop();
  return match.events().size();
}

}  // namespace

// Each returns the number of events so far; `match_begin_step` gives -1 if the step is already over.
CAROM_EXPORT uint32_t match_step(Match& match) {
  match.step();
  return match.events().size();
}
CAROM_EXPORT int32_t match_begin_step(Match& match) { return match.begin_step() ? match.events().size() : -1; }
CAROM_EXPORT uint32_t match_finish_step(Match& match) {
  match.finish_step();
  return match.events().size();
}

CAROM_EXPORT void match_save(Match& match, MatchCheckpoint& checkpoint) { match.save(checkpoint); }
CAROM_EXPORT void match_rewind(Match& match, const MatchCheckpoint& checkpoint) { match.rewind(checkpoint); }

EMSCRIPTEN_BINDINGS(match) {
  bind<&create<Match>>("matchCreate");
  bind<&destroy_simulation<Match>>("matchDestroy");
  bind<&create<MatchCheckpoint>>("matchCreateCheckpoint");
  bind<&destroy<MatchCheckpoint>>("matchDestroyCheckpoint");
  bind<&create<MatchSnapshot>>("matchCreateSnapshot");
  bind<&destroy<MatchSnapshot>>("matchDestroySnapshot");
  bind<&Match::world>("matchWorld");
  bind<&Match::board>("matchBoard");
  bind<&players>("matchPlayers");
  bind<&player_count>("matchPlayerCount");
  bind<&events>("matchEvents");
  bind<&set_pitch>("matchSetPitch");
  bind<&add_goal>("matchAddGoal");
  bind<&add_spawn_point>("matchAddSpawnPoint");
  bind<&Match::add_player>("matchAddPlayer");
  bind<&Match::set_team>("matchSetTeam");
  bind<&Match::remove_player>("matchRemovePlayer");
  bind<&start_match>("matchStart");
  bind<&stop_match>("matchStop");
  bind<&set_phase>("matchSetPhase");
  bind<&Match::set_paused>("matchSetPaused");
  bind<&encode_snapshot<Match>>("matchEncode");
  bind<&decode_snapshot<Match, MatchSnapshot>>("matchDecode");
  bind<&checksum_of<Match>>("matchChecksum");
}

}  // namespace carom
