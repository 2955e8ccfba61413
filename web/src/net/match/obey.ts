import type { Team } from '../../index.js';
import { CaromError } from '../../runtime/errors.js';
import type { MatchCommand } from './commands.js';
import type { Referee } from './referee.js';
import { changeStadium } from './stadium-change.js';
import { memberOf, playerOf } from './touches.js';

/** Runs one of a match's own commands, whose shape has been checked. */
export function obey(play: Referee, command: MatchCommand): void {
  const { sim, state } = play;
  switch (command.type) {
    case 'team':
      playerOf(sim, memberOf(state, command.player)).team = command.team;
      break;
    case 'start':
      if (sim.phase !== 'stopped') throw new Error('the match is running already');
      play.emit({ type: 'start' });
      sim.start();
      break;
    case 'stop':
      sim.stop();
      break;
    case 'pause':
      if (sim.phase === 'stopped') throw new Error('there is no match to pause');
      sim.paused = command.paused;
      break;
    case 'lock':
      state.locked = command.locked;
      break;
    case 'host':
      state.host = command.player && memberOf(state, command.player).player;
      break;
    case 'stadium':
      if (sim.phase !== 'stopped') play.emit({ type: 'stop' });
      changeStadium(sim, state, command.file, command.newIds === true);
      play.emit({ type: 'stadium' });
      break;
    case 'limits':
      sim.scoreLimit = command.scoreLimit;
      sim.timeLimit = command.timeLimit;
      break;
    case 'disc': {
      const disc = sim.world.discs.find(({ id }) => id === command.disc);
      if (!disc) throw new CaromError('bad-argument', `there is no disc ${command.disc}`);
      disc.set(command.properties);
      break;
    }
    case 'referee': {
      const { type, ...call } = command;
      play.set(call);
      break;
    }
    case 'disallowGoal':
      play.disallowGoal();
      break;
    case 'kicking':
      play.allowKick(command.player, command.allowed);
      break;
    case 'avatar': {
      const member = memberOf(state, command.player);
      if (command.avatar) member.avatar = command.avatar;
      else delete member.avatar;
      break;
    }
    case 'colors': {
      const kitOf = (team: Team) => (team === command.team ? command.colors : state.colors?.[team]);
      const [red, blue] = [kitOf('red'), kitOf('blue')];
      state.colors = { ...(red && { red }), ...(blue && { blue }) };
      break;
    }
  }
}
