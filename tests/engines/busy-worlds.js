// Random box worlds with enough moving in them to take every quick way of the step, and enough going on to leave it.

const EVENTS = ['crushed', 'hit', 'touchLeft', 'lossLeft', 'touchDown', 'lossUp', 'overlap', 'separate', 'tileEnter'];
const STEPS = 60;

/**
 * Returns a hash of the checksum, the events and a query after each step. `next` gives numbers from 0 to 1.
 * With `cold`, the world is restored before each step, which leaves it no cache.
 */
export function playBusyWorld({ BoxWorld }, next, cold = false) {
  const real = (low, high) => low + next() * (high - low);
  const pick = (...choices) => choices[Math.floor(next() * choices.length)];
  const chance = (share) => next() < share;
  let hash = 0;
  const mix = (...values) => {
    for (const value of values) hash = Math.imul(hash ^ (hash >>> 15) ^ (value | 0), 0x2c1b3c6d) + 1;
  };

  const count = pick(10, 40, 150, 400);
  const size = pick(12, 12, 3, 40);
  const sizes = pick(0, 0, 0.6);
  const side = Math.ceil(size * Math.sqrt(count / pick(0.02, 0.25, 0.25, 0.55)));
  const speed = pick(0.2, 1.5, 1.5, 3.9, 6);
  const [oddness, idleness, edits] = [pick(0, 0, 0.02, 0.2), pick(0, 0, 0.3, 0.9), pick(0, 0, 0.2, 1)];
  const [sensors, ghosts, patches] = [pick(0, 0, 0.02, 0.4), pick(0, 0, 0, 0.5), pick(0, 0, 0, 300_000)];
  const masses = pick([1], [1], [1, 3], [0.1, 0.7, 1e4]);
  const world = new BoxWorld({ gravity: pick({}, {}, { y: 0.25 }, { x: -0.1, y: 0.1 }) });
  world.defineGroup('ghost', { physical: true, with: ['solid', 'tiles', 'sensor'] });
  const hear = (target) => {
    for (const type of EVENTS) {
      target.on(type, (event) => mix(EVENTS.indexOf(type), event.entity.id, event.other?.id, event.speed * 256));
    }
  };
  const listeners = pick(0, 0, 0.1, 1);
  if (listeners === 1) hear(world);

  if (chance(0.3)) {
    const columns = Math.ceil(side / 16) + 2;
    const kinds = pick([1], [1], [1, 2, 3, 4]);
    const tiles = Array.from({ length: columns * columns }, () => (chance(0.04) ? pick(...kinds) : 0));
    const types = kinds.length > 1 ? { 2: { oneWay: true }, 3: { floor: [0, 16] }, 4: { solid: false } } : {};
    world.addTileLayer({ x: -16, y: -16, columns, rows: columns, tileWidth: 16, tiles, types });
  }
  for (const [x, y, w, h] of [
    [-64, -64, side + 128, 64],
    [-64, side, side + 128, 64],
    [-64, 0, 64, side],
    [side, 0, 64, side],
  ]) {
    world.addEntity({ x, y, mass: Infinity }).addHitbox('wall', 'solid', 0, 0, 0, w, h);
  }

  const steered = [];
  const spawn = () => {
    const odd = chance(oddness)
      ? pick(
          ...[{ mass: Infinity }, { mass: Infinity, unstoppable: true }, { bounce: 0.8 }, { damping: 0.9 }],
          ...[{ pushable: false }, { carries: true }, { stepHeight: 4 }, { mode: 'probe' }, { vx: 90, vy: -30 }],
        )
      : {};
    const far = patches * pick(0, 1, -3);
    const entity = world.addEntity({ x: far + real(0, side), y: far + real(0, side), mass: pick(...masses), ...odd });
    const length = () => size * (1 + real(-sizes, sizes)) * (chance(oddness / 4) ? 8 : 1);
    const group = chance(sensors) ? 'sensor' : chance(ghosts) ? 'ghost' : 'solid';
    entity.addHitbox('body', group, 0, 0, 0, length(), length()).oneWay = chance(oddness / 4);
    if (chance(oddness)) entity.addHitbox('arm', pick('solid', 'sensor'), 1, -size / 2, 0, size, size / 2);
    if (listeners < 1 && chance(listeners)) hear(entity);
    if (!chance(idleness) && !odd.vx) steered.push({ entity, vx: real(-speed, speed), vy: real(-speed, speed) });
  };
  for (let i = 0; i < count; i++) spawn();

  const edit = () => {
    const entity = pick(...world.entities.slice(4));
    if (!entity) return spawn();
    const [hitbox] = entity.hitboxes;
    pick(
      spawn,
      () => entity.remove(),
      () => entity.teleport(real(0, side), real(0, side)),
      () => entity.moveBy(real(-30, 30), real(-30, 30)),
      () => Object.assign(entity, { vx: real(-200, 200), vy: real(-200, 200) }),
      () => Object.assign(hitbox, pick({ enabled: !hitbox.enabled }, { group: pick('solid', 'sensor') }, { w: size })),
      () => entity.ignore(world.entities[0]),
    )();
  };

  let checkpoint;
  for (let step = 0; step < STEPS; step++) {
    for (const steer of steered) {
      if (chance(0.03)) Object.assign(steer, { vx: real(-speed, speed), vy: pick(0, real(-speed, speed)) });
      if (!steer.entity.removed) Object.assign(steer.entity, { vx: steer.vx, vy: steer.vy });
    }
    for (let i = 0; i < 3; i++) if (chance(edits)) edit();
    if (cold) world.restore(world.snapshot());
    world.step();
    const found = world.queryBox({ x: real(0, side), y: real(0, side), w: 50, h: 50 });
    mix(world.checksum(), ...found.map(({ id }) => id), ...world.positions.map((value) => value * 256));
    if (step % 20 === 5) checkpoint = world.checkpoint(checkpoint);
    if (step % 20 === 12 && chance(0.5)) world.rewind(checkpoint);
    if (chance(0.01)) world.restore(world.snapshot());
  }
  checkpoint.dispose();
  world.dispose();
  return hash >>> 0;
}
