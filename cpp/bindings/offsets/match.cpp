#include "bindings/offsets/print.h"
#include "match/match_state.h"

int main() {
  using namespace carom::match;
  using namespace carom::offsets;
  print_constants(kBytes, {{"MOST_PLAYERS", kMaxPlayers}, {"PAUSED", Scoreboard::kPaused}});
  print_constants(kDoubles, {{"PLAYER_SIZE", sizeof(Player)}});
  print_enum("EventType", kBytes,
             {{"Kick", Event::Type::kKick},
              {"Goal", Event::Type::kGoal},
              {"Kickoff", Event::Type::kKickoff},
              {"Reset", Event::Type::kReset},
              {"End", Event::Type::kEnd},
              {"Stop", Event::Type::kStop}});
  print_enum("EventWord", kWords,
             {{"Type", offsetof(Event, type)},
              {"Who", offsetof(Event, who)},
              {"Disc", offsetof(Event, disc)},
              {"Words", sizeof(Event)}});
  print_enum("PlayerDouble", kDoubles,
             {{"GravityX", offsetof(Player, gravity)},
              {"GravityY", offsetof(Player, gravity) + sizeof(double)},
              {"Radius", offsetof(Player, radius)},
              {"InvMass", offsetof(Player, inv_mass)},
              {"BCoef", offsetof(Player, b_coef)},
              {"Damping", offsetof(Player, gaits[0].damping)},
              {"Acceleration", offsetof(Player, gaits[0].acceleration)},
              {"KickingDamping", offsetof(Player, gaits[1].damping)},
              {"KickingAcceleration", offsetof(Player, gaits[1].acceleration)},
              {"KickStrength", offsetof(Player, kick_strength)},
              {"Kickback", offsetof(Player, kickback)}});
  print_enum("PlayerWord", kWords,
             {{"ExtraGroup", offsetof(Player, extra_group)},
              {"Id", offsetof(Player, id)},
              {"Team", offsetof(Player, team)},
              {"Input", offsetof(Player, input)},
              {"Armed", offsetof(Player, armed)},
              {"DiscId", offsetof(Player, disc_id)}});
  print_enum("BoardDouble", kDoubles,
             {{"Seconds", offsetof(Scoreboard, seconds)}, {"MinutesLimit", offsetof(Scoreboard, minutes_limit)}});
  // The wrapper writes the score limit and the kick rate at once, and both scores.
  static_assert(offsetof(Scoreboard, kick_min) == offsetof(Scoreboard, score_limit) + 4 &&
                offsetof(Scoreboard, kick_rate) == offsetof(Scoreboard, score_limit) + 8 &&
                offsetof(Scoreboard, kick_cap) == offsetof(Scoreboard, score_limit) + 12 &&
                offsetof(Scoreboard, blue_score) == offsetof(Scoreboard, red_score) + 4);
  print_enum("BoardWord", kWords,
             {{"ScoreLimit", offsetof(Scoreboard, score_limit)},
              {"KickMin", offsetof(Scoreboard, kick_min)},
              {"KickRate", offsetof(Scoreboard, kick_rate)},
              {"KickCap", offsetof(Scoreboard, kick_cap)},
              {"Phase", offsetof(Scoreboard, phase)},
              {"Pause", offsetof(Scoreboard, pause)},
              {"KickoffTeam", offsetof(Scoreboard, kickoff_team)},
              {"RedScore", offsetof(Scoreboard, red_score)},
              {"BlueScore", offsetof(Scoreboard, blue_score)}});
  print_enum("MatchStorage", kWords,
             {{"Board", offsetof(Storage, board)},
              {"Newcomer", offsetof(Storage, newcomer)},
              {"Players", offsetof(Storage, players)},
              {"Events", offsetof(Storage, events)},
              {"PlayerCount", offsetof(Storage, player_count)},
              {"EventCount", offsetof(Storage, event_count)},
              {"Serial", offsetof(Storage, serial)}});
}
