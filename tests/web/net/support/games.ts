import { BoxWorld, DiscWorld } from 'carom';
import { defineGame } from 'carom/net';

/** A simulation that owes nothing to carom: counters on a line. */
export class Track {
  runners = [];
  ballast = '';

  step() {
    for (const runner of this.runners) runner.x += runner.speed;
  }
  snapshot() {
    return new TextEncoder().encode(JSON.stringify([this.runners, this.ballast]));
  }
  restore(snapshot) {
    const [runners, ballast] = JSON.parse(new TextDecoder().decode(snapshot));
    if (!runners.every((runner) => Number.isFinite(runner.x + runner.speed + runner.id))) throw new Error('bad runner');
    [this.runners, this.ballast] = [runners, ballast];
  }
  checkpoint() {
    return this.runners.map((runner) => ({ ...runner }));
  }
  rewind(checkpoint) {
    this.runners = checkpoint.map((runner) => ({ ...runner }));
  }
  checksum() {
    return this.runners.reduce((hash, { x }) => Math.imul(hash, 31) + x, 7) >>> 0;
  }
}

/** A player's input is their speed. Passing a multiple of 100 is a lap. */
export function trackGame(changes = {}) {
  return defineGame({
    name: 'track',
    create: () => new Track(),
    state: () => ({ laps: 0, notes: [] }),
    join(play, player, info) {
      play.sim.runners.push({ id: player, x: 0, y: 0, speed: 0 });
      if (info?.banned) throw new Error('you are banned');
    },
    leave(play, player) {
      play.sim.runners = play.sim.runners.filter(({ id }) => id !== player);
    },
    allow: (_, request) => request,
    command(play, command, player) {
      play.state.notes.push([player, command.note]);
      if (command.fail) throw new Error('that failed half way');
    },
    step(play) {
      for (const runner of play.sim.runners) {
        runner.speed = play.input(runner.id) % 64;
        if (Math.floor((runner.x + runner.speed) / 100) === Math.floor(runner.x / 100)) continue;
        play.state.laps++;
        play.emit({ type: 'lap', player: runner.id });
      }
      play.sim.step();
    },
    summarize: ({ state }) => state.laps,
    bodies: (sim) => sim.runners,
    ...changes,
  });
}

export const runnerOf = (host, player) => host.sim.runners.find(({ id }) => id === player);

/** A hill under a windmill, with balls, one of them on a rope. */
function addMill(world: BoxWorld): void {
  const wall = { mass: Infinity, group: 'tiles' };
  const hill = [0, 30, 70, 100].map((x, i) => [x, i % 3 ? -12 - i : 0] as const);
  world.addEntity({ ...wall, x: 240, y: 160, points: hill });
  world.addEntity({ ...wall, x: 290, y: 90, radius: 3, dx: 45, spin: 0.04 });
  const balls = [60, 180, 420, 540].map((x) =>
    world.addEntity({ x, y: 100, radius: 7, grip: 0.3, bounce: 0.5, damping: 0.99 }),
  );
  world.addJoint({ a: balls[2], b: { x: 400, y: 40 }, length: [0, 105] });
}

/** Players run, jump, push crates and throw stones in a walled room. The server digs and builds. */
export function cratesGame() {
  const [columns, rows] = [40, 12];
  return defineGame({
    name: 'crates',
    create() {
      const world = new BoxWorld({ gravity: { y: 0.5 } });
      const isWall = (_, at) =>
        Number(at % columns === 0 || at % columns === columns - 1 || at >= columns * (rows - 2));
      world.addTileLayer({ columns, rows, tileWidth: 16, tiles: Array.from({ length: columns * rows }, isWall) });
      for (let crate = 0; crate < 4; crate++)
        world.addEntity({ x: 100 + crate * 120, y: 140, w: 16, h: 16, friction: 0.2 });
      addMill(world);
      return world;
    },
    state: () => ({ bodies: {}, stone: null, landings: 0 }),
    setup(play) {
      play.sim.on('touchDown', ({ entity }) => {
        play.state.landings++;
        play.emit({ type: 'landed', entity: entity.id });
      });
    },
    join(play, player) {
      play.state.bodies[player] = play.sim.addEntity({ x: 30 + (player % 12) * 48, y: 0, w: 12, h: 20 }).id;
    },
    leave(play, player) {
      play.sim.get(play.state.bodies[player]).remove();
      delete play.state.bodies[player];
    },
    command: ({ sim }, { column, tile }) => sim.layers[0].set(column, rows - 2, tile),
    step(play) {
      const { sim, state } = play;
      if (state.stone && play.tick >= state.stone.until) {
        sim.get(state.stone.id).remove();
        state.stone = null;
      }
      for (const player of play.players) {
        const [body, input] = [sim.get(state.bodies[player]), play.input(player)];
        body.vx = (input & 8 ? 2 : 0) - (input & 4 ? 2 : 0);
        if (input & 1 && body.touching.down) body.vy = -6;
        if (input & 16 && !state.stone) {
          state.stone = { id: sim.addEntity({ x: body.x, y: 0, w: 4, h: 4 }).id, until: play.tick + 90 };
        }
      }
      sim.step();
    },
  });
}

/** While a player holds 1, they have a bullet in flight, for 60 steps at a time, at a height of their own. */
export const shooter = defineGame({
  name: 'shooter',
  create: () => new DiscWorld(),
  state: () => ({ bullets: [] }),
  step(play) {
    const { sim, state, tick } = play;
    for (const { id, until } of state.bullets) if (until === tick) sim.get(id).remove();
    state.bullets = state.bullets.filter(({ until }) => until > tick);
    for (const player of play.players) {
      if (play.input(player) !== 1 || state.bullets.some((bullet) => bullet.player === player)) continue;
      const { id } = play.spawn(sim.addDisc({ y: player * 50, vx: 1 + play.random() }), 'bullet', player);
      state.bullets.push({ id, player, until: tick + 60 });
    }
    sim.step();
  },
});
