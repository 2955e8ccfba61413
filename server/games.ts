import { type Game, type Games, type GameTypes, Room, type ServerLimits } from 'carom/net';

const SIMULATION_METHODS = ['step', 'snapshot', 'restore', 'checkpoint', 'rewind', 'checksum'] as const;

/** A game that cannot be hosted should fail now, and not for the first player. */
export function checkGames(games: Games, limits: Partial<ServerLimits> | undefined): void {
  const entries = typeof games === 'object' && !Array.isArray(games) ? Object.entries(games) : [];
  if (entries.length === 0) throw new Error('games must be an object with at least one game, such as { football }');
  for (const [key, game] of entries) {
    try {
      rehearse(game, limits);
    } catch (cause) {
      throw new Error(`the game "${key}" cannot be hosted: ${(cause as Error).message}`, { cause });
    }
  }
}

function rehearse(game: Game, limits: Partial<ServerLimits> | undefined): void {
  if (typeof game?.tickRate !== 'number' || typeof game.create !== 'function') {
    throw new Error('it is not the result of defineGame or matchGame');
  }
  const sim = game.create();
  const lacking = SIMULATION_METHODS.find((method) => typeof sim?.[method] !== 'function');
  sim?.dispose?.();
  if (lacking) throw new Error(`its simulation has no method ${lacking}`);
  const room = new Room<GameTypes>({ game, limits });
  try {
    room.server.session.step();
    room.server.verify();
  } finally {
    room.close();
  }
}
