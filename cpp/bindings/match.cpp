#include "carom/match.h"

#include "bindings/worlds.h"

namespace carom::match {
namespace {

DiscScene& scene_of(Match& match) { return match; }

// JavaScript then writes the players' physics into the record of the newcomer.
Status set_pitch(Match& match, double width, double spawn_distance, bool resets_every_disc) {
  return match.set_pitch({width, spawn_distance, resets_every_disc});
}

Status add_goal(Match& match, Team team, double x0, double y0, double x1, double y1) {
  return match.add_goal(team, {x0, y0}, {x1, y1});
}

Status add_spawn_point(Match& match, Team team, double x, double y) { return match.add_spawn_point(team, {x, y}); }

Status add_player(Match& match, Team team) { return match.add_player(team).status; }

}  // namespace

CAROM_EXPORT const Storage* match_storage(Match& match) {
  static Storage storage;
  storage = match.match_storage();
  return &storage;
}

// Each returns the number of events so far; `match_begin_step` gives -1 if the step is already over.
CAROM_EXPORT uint32_t match_step(Match& match) { return match.step(); }
CAROM_EXPORT int32_t match_begin_step(Match& match) { return match.begin_step() ? match.events().size() : -1; }
CAROM_EXPORT uint32_t match_finish_step(Match& match) { return match.finish_step(); }

CAROM_EXPORT void match_save(Match& match, MatchCheckpoint& checkpoint) { match.save(checkpoint); }
CAROM_EXPORT const char* match_rewind(Match& match, const MatchCheckpoint& checkpoint) {
  return match.rewind(checkpoint).reason();
}

EMSCRIPTEN_BINDINGS(match) {
  bind<&create_world<Match>>("matchCreate");
  bind<&destroy_simulation<Match>>("matchDestroy");
  bind<&scene_of>("matchScene");
  bind<&create<MatchCheckpoint>>("matchCreateCheckpoint");
  bind<&destroy<MatchCheckpoint>>("matchDestroyCheckpoint");
  bind<&set_pitch>("matchSetPitch");
  bind<&add_goal>("matchAddGoal");
  bind<&add_spawn_point>("matchAddSpawnPoint");
  bind<&add_player>("matchAddPlayer");
  bind<&Match::set_team>("matchSetTeam");
  bind<&Match::remove_player>("matchRemovePlayer");
  bind<&Match::start>("matchStart");
  bind<&Match::stop>("matchStop");
  bind<&Match::set_phase>("matchSetPhase");
  bind<&Match::set_paused>("matchSetPaused");
  bind<&take_snapshot<Match>>("matchSnapshot");
  bind<&restore_transferred<Match>>("matchRestore");
  bind<&release_workspace<Match>>("matchReleaseWorkspace");
  bind<&Match::checksum>("matchChecksum");
}

}  // namespace carom::match
