// The rules, the same on a server and on a page that hosts. Each hit makes a fighter fly further from the next one.
import type { Entity, World } from 'carom';
import { atan2, cos, sin } from 'carom/math';
import { defineGame, defineInputs, type Play, type TypesOf } from 'carom/net';
import { createStage, entityOf, HEIGHT, PLATFORMS, WIDTH } from './stage.ts';

export const FIGHTERS = 4;
export const [FIGHTER_SIZE, SHOT_SIZE, PICKUP_SIZE] = [26, 6, 18];
const [RUN_SPEED, JUMP_SPEED, SHOT_SPEED] = [4, 10, 11];
const PICKUP_STEPS = 240;
const MOST_PICKUPS = 3;
/** How far beyond the view a fighter is out, and a shot is gone. */
const BLAST_ZONE = 150;

export const controls = defineInputs({ move: 'axis', aim: 'angle', jump: 'button', fire: 'button' });

export interface Fighter {
  player: number;
  /** 0 to 3: their colour, and where they enter. */
  corner: number;
  id: number;
  aim: number;
  damage: number;
  knockouts: number;
  /** The player who gets the knockout if they fall now, or 0. */
  hitBy: number;
  jumpsLeft: number;
  heldJump: boolean;
  /** These three count steps down. */
  reload: number;
  stun: number;
  rapidFire: number;
}

interface State {
  fighters: Fighter[];
  shots: { id: number; player: number }[];
  pickups: { id: number; kind: 'heal' | 'rapid' }[];
}

type Event =
  { type: 'hit' | 'pickup'; player: number; key: string | undefined } | { type: 'out'; player: number; by: number };
type Rules = Play<World, State, Event>;

export const brawl = defineGame({
  name: 'brawl',
  create: createStage,
  state: (): State => ({ fighters: [], shots: [], pickups: [] }),

  setup(play: Rules) {
    play.sim.on('overlap', ({ entity, other }) => meet(play, entity, other));
  },

  join({ sim, state }, player) {
    const corner = [...Array(FIGHTERS).keys()].find((free) => state.fighters.every((other) => other.corner !== free));
    if (corner === undefined) throw new Error(`the fight is full, with ${FIGHTERS}`);
    const { id } = sim.addEntity({
      ...entrance(corner),
      w: FIGHTER_SIZE,
      h: FIGHTER_SIZE,
      group: 'fighter',
      maxVy: 14,
    });
    const timers = { reload: 0, stun: 0, rapidFire: 0 };
    state.fighters.push({
      player,
      corner,
      id,
      aim: 0,
      damage: 0,
      knockouts: 0,
      hitBy: 0,
      jumpsLeft: 0,
      heldJump: false,
      ...timers,
    });
  },

  leave({ sim, state }, player) {
    for (const fighter of state.fighters) if (fighter.player === player) entityOf(sim, fighter.id).remove();
    state.fighters = state.fighters.filter((fighter) => fighter.player !== player);
  },

  step(play) {
    const { sim, state, tick } = play;
    for (const fighter of state.fighters) control(play, fighter);
    if (tick % PICKUP_STEPS === 0 && state.pickups.length < MOST_PICKUPS) dropPickup(play);
    sim.step();
    for (const fighter of state.fighters) if (isOut(entityOf(sim, fighter.id))) knockOut(play, fighter);
    for (const { id } of state.shots) if (isOut(entityOf(sim, id))) remove(play, entityOf(sim, id));
  },

  summarize: ({ state }) =>
    state.fighters.map(({ player, corner, damage, knockouts }) => ({ player, corner, damage, knockouts })),

  /** It keeps to the middle, and shoots in bursts at whoever came first. */
  bot({ sim, state, tick }, player) {
    const [me, rival] = [true, false].map((own) => state.fighters.find((each) => (each.player === player) === own));
    if (!me || !rival) return 0;
    const [body, target] = [entityOf(sim, me.id), entityOf(sim, rival.id)];
    const post = WIDTH / 2 + 150 * sin(tick / 90 + player);
    const isFalling = body.vy > 2 && body.y > PLATFORMS[0].y - FIGHTER_SIZE;
    const aim = atan2(target.y - body.y, target.x - body.x);
    return controls.pack({
      move: Math.round((post - body.x) / 40),
      aim,
      jump: isFalling || tick % 150 === 0,
      fire: tick % 120 < 45,
    });
  },
});

export type Brawl = TypesOf<typeof brawl>;

const entrance = (corner: number) => ({ x: [260, 514, 340, 434][corner], y: 300, vx: 0, vy: 0 });
const isOut = ({ x, y }: Entity) =>
  Math.abs(x - WIDTH / 2) > WIDTH / 2 + BLAST_ZONE || y > HEIGHT + BLAST_ZONE || y < -HEIGHT;

function control(play: Rules, fighter: Fighter): void {
  const { move, aim, jump, fire } = controls.unpack(play.input(fighter.player));
  const body = entityOf(play.sim, fighter.id);
  body.vx += (move * RUN_SPEED - body.vx) * (fighter.stun > 0 ? 0.02 : 0.2);
  if (body.touching.down) fighter.jumpsLeft = 2;
  if (jump && !fighter.heldJump && fighter.jumpsLeft > 0) {
    fighter.jumpsLeft--;
    body.vy = -JUMP_SPEED;
  }
  fighter.heldJump = jump;
  fighter.aim = aim;
  fighter.stun = Math.max(0, fighter.stun - 1);
  fighter.reload = Math.max(0, fighter.reload - 1);
  fighter.rapidFire = Math.max(0, fighter.rapidFire - 1);
  if (!fire || fighter.reload > 0) return;

  fighter.reload = fighter.rapidFire > 0 ? 7 : 20;
  const inset = (FIGHTER_SIZE - SHOT_SIZE) / 2;
  const flight = { x: body.x + inset, y: body.y + inset, vx: SHOT_SPEED * cos(aim), vy: SHOT_SPEED * sin(aim) };
  const shot = play.sim.addEntity({ ...flight, w: SHOT_SIZE, h: SHOT_SIZE, group: 'shot' });
  shot.ignore(body);
  play.state.shots.push({ id: play.spawn(shot, 'shot', fighter.player).id, player: fighter.player });
}

function dropPickup(play: Rules): void {
  const { x, y, w } = PLATFORMS[Math.floor(play.random() * PLATFORMS.length)];
  const place = { x: x + Math.floor(play.random() * (w - PICKUP_SIZE)), y: y - PICKUP_SIZE - 4 };
  const { id } = play.spawn(
    play.sim.addEntity({ ...place, w: PICKUP_SIZE, h: PICKUP_SIZE, group: 'pickup' }),
    'pickup',
  );
  play.state.pickups.push({ id, kind: play.random() < 0.5 ? 'heal' : 'rapid' });
}

function meet(play: Rules, thing: Entity, other: Entity): void {
  const { state } = play;
  const shot = state.shots.find(({ id }) => id === thing.id);
  const pickup = state.pickups.find(({ id }) => id === thing.id);
  const fighter = state.fighters.find(({ id }) => id === other.id);
  if (!shot && !pickup) return;
  if (fighter && shot) {
    fighter.damage += 8;
    Object.assign(fighter, { hitBy: shot.player, stun: 20 });
    const force = 2 + fighter.damage / 12;
    other.vx += (thing.vx / SHOT_SPEED) * force;
    other.vy -= force / 2;
  }
  if (fighter && pickup?.kind === 'heal') fighter.damage = Math.max(0, fighter.damage - 40);
  if (fighter && pickup?.kind === 'rapid') fighter.rapidFire = 360;
  // By its key, since an id could differ between the predicted event and the confirmed one.
  if (fighter) play.emit({ type: shot ? 'hit' : 'pickup', player: fighter.player, key: play.keyOf(thing) });
  remove(play, thing);
}

function remove({ state }: Rules, thing: Entity): void {
  state.shots = state.shots.filter(({ id }) => id !== thing.id);
  state.pickups = state.pickups.filter(({ id }) => id !== thing.id);
  thing.remove();
}

function knockOut(play: Rules, fighter: Fighter): void {
  for (const other of play.state.fighters) if (other.player === fighter.hitBy) other.knockouts++;
  play.emit({ type: 'out', player: fighter.player, by: fighter.hitBy });
  Object.assign(fighter, { damage: 0, hitBy: 0, stun: 0 });
  Object.assign(entityOf(play.sim, fighter.id), entrance(fighter.corner));
}
