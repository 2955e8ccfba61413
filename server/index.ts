/**
 * The game server as a library: rooms of any game over WebSockets, on Colyseus, with Redis for several processes.
 * @module carom/server
 */
import { init } from 'carom';
import { type Game, type Games, type MatchGameTypes, matchGame } from 'carom/net';
import { checkGames } from './games.js';
import type { GameServer, ServeOptions } from './options.js';
import { importPeers } from './peers.js';
import { NUMBERS, resolveSettings, TEXTS } from './settings.js';

export type { GameServer, Load, ServeOptions, ServerRoom } from './options.js';
export type { ServerSettings } from './settings.js';

const CALLBACKS = ['admit', 'onRoom', 'onError', 'pages'] as const;
const OTHERS = ['origins', 'games', 'rooms', 'playerRooms', 'limits', 'stepBudget', 'signals'];

/** Starts the server, and resolves once it listens. Colyseus's matchmaker is global, so a process runs one at a time. */
export async function serve<G extends Games = { 'carom-match': Game<MatchGameTypes> }>(
  options: ServeOptions<G> = {},
): Promise<GameServer<G>> {
  const known = [...Object.keys(NUMBERS), ...TEXTS, ...CALLBACKS, ...OTHERS];
  // A misspelt `admit` would leave the door open, so this is no mere warning.
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new Error(`serve has no option "${unknown}"; it takes ${known.join(', ')}`);
  const uncallable = CALLBACKS.find((name) => options[name] !== undefined && typeof options[name] !== 'function');
  if (uncallable) throw new Error(`${uncallable} must be a function`);
  const settings = resolveSettings(options);
  await init();
  const games: Games = options.games ?? { 'carom-match': matchGame() };
  checkGames(games, options.limits);
  const packages = '@colyseus/core@0.17 @colyseus/ws-transport@0.17 express ws';
  const { startGameServer } = await importPeers(import('./game-server.js'), packages);
  // The types of the games matter only to the caller's own functions.
  const untyped = options as unknown as ServeOptions<Games>;
  return (await startGameServer({ ...untyped, ...settings, games })) as unknown as GameServer<G>;
}
