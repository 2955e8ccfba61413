// One small scene for each class, in which every step has at least two events of one type.
import { BoxWorld, CaromError, DiscWorld, Match } from 'carom';
import { expect } from 'vitest';

function addPressedDiscs(world) {
  world.addPlane({ normal: [0, -1], dist: -100 });
  return [200, 300].map((x) => world.addDisc({ x, y: 95, gravityY: 1, bCoef: 0 }));
}

export const SCENES = [
  {
    name: 'DiscWorld',
    Class: DiscWorld,
    event: 'contact',
    make() {
      const simulation = new DiscWorld();
      return { simulation, body: addPressedDiscs(simulation)[0], add: () => simulation.addDisc({ x: 900 }) };
    },
  },
  {
    name: 'Match',
    Class: Match,
    event: 'contact',
    make() {
      const simulation = new Match({});
      simulation.addPlayer({ team: 'red' });
      simulation.start();
      const [body] = addPressedDiscs(simulation.world);
      return { simulation, body, add: () => simulation.world.addDisc({ x: 900 }) };
    },
  },
  {
    name: 'World',
    Class: BoxWorld,
    event: 'collision',
    make() {
      const simulation = new BoxWorld();
      simulation.addEntity({ w: 50, h: 50, group: 'sensor' });
      const body = simulation.addEntity({ w: 10, h: 10 });
      return { simulation, body, add: () => simulation.addEntity({ x: 900, w: 5, h: 5 }) };
    },
  },
];

/** The code of the CaromError that `call` throws, or undefined if it returns. */
export function codeOf(call: () => unknown): string | undefined {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(CaromError);
    return error.code;
  }
}
