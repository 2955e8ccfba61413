// The three classes, each with the calls that a game can make on it.
import { BoxWorld, DiscWorld, Match } from 'carom';
import { BOX_MEMBERS, boxWorldArguments } from './box-members.js';
import { DISC_MEMBERS, discWorldArguments, MATCH_MEMBERS, matchArguments } from './disc-members.js';

const moving = (dice) => ({
  x: dice.between(-150, 150),
  y: dice.between(-150, 150),
  vx: dice.between(-2, 2),
  vy: dice.between(-2, 2),
});

/** `often` and `opening` name calls as `kind.member`: those that keep a world busy, and those that fill a new one. */
export const SUBJECTS = [
  {
    name: 'DiscWorld',
    Class: DiscWorld,
    constructorArguments: discWorldArguments,
    members: DISC_MEMBERS,
    addPlain: (world, dice) => world.addDisc({ ...moving(dice), radius: 6 }),
    often: ['world.addDisc', 'world.addDisc', 'world.addVertex', 'disc.remove', 'disc.vx'],
    opening: ['world.addDisc', 'world.addDisc', 'world.addDisc', 'world.addVertex', 'world.addSegment', 'world.on'],
  },
  {
    name: 'Match',
    Class: Match,
    constructorArguments: matchArguments,
    members: MATCH_MEMBERS,
    addPlain: ({ world }, dice) => world.addDisc({ ...moving(dice), radius: 6 }),
    often: ['player.input', 'player.input', 'player.input', 'player.input', 'match.addPlayer', 'player.team'],
    opening: ['match.addPlayer', 'match.start', 'player.input', 'match.on', 'match.onKick'],
  },
  {
    name: 'World',
    Class: BoxWorld,
    constructorArguments: boxWorldArguments,
    members: BOX_MEMBERS,
    addPlain: (world, dice) => world.addEntity({ ...moving(dice), w: 10, h: 10 }),
    often: ['world.addEntity', 'world.addEntity', 'entity.addHitbox', 'entity.remove', 'entity.vx', 'tiles.set'],
    opening: ['world.addEntity', 'world.addEntity', 'world.addTileLayer', 'world.defineGroup', 'world.on', 'entity.on'],
  },
];

/** What every simulation has. */
export const SHARED_MEMBERS = {
  step: (dice) => [dice.chance(0.02) ? 160 : dice.pick([1, 1, 1, 2, 5])],
  get: (dice) => [dice.below(40)],
  checksum: () => [],
  snapshot: () => [],
  restore: (dice, game) => [dice.pick(game.snapshots)],
  checkpoint: (dice, game) => (dice.chance(0.6) ? [] : [dice.pick(game.checkpoints)]),
  rewind: (dice, game) => [dice.pick(game.checkpoints.slice(-4))],
  dispose: () => [],
};

export function handlesOf(simulation) {
  if (simulation instanceof Match) return [...simulation.players, ...handlesOf(simulation.world)];
  if (simulation instanceof BoxWorld) {
    const { entities, layers, joints } = simulation;
    return [...entities, ...entities.flatMap((entity) => entity.hitboxes), ...layers, ...joints];
  }
  const { discs, vertexes, segments, planes, tileWalls, joints } = simulation;
  return [...discs, ...vertexes, ...segments, ...planes, ...tileWalls, ...joints];
}
