import { BoxWorld, DiscWorld, init, Match, parseStadium, setStrict, setWarningHandler } from 'carom';
import { Camera } from 'carom/draw';
import { Interpolator, Loop } from 'carom/loop';
import * as net from 'carom/net';
import { addLevel, addLevelWalls, parseTiled } from 'carom/tiled';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

await init();
let warnings: string[];
beforeEach(() => {
  warnings = [];
  setWarningHandler((message) => warnings.push(message));
});
afterEach(() => setStrict(false));

const grid = { columns: 1, rows: 1, tileWidth: 16 };
const map = JSON.stringify({
  width: 1,
  height: 1,
  tilewidth: 16,
  tileheight: 16,
  orientation: 'orthogonal',
  tilesets: [{ firstgid: 1, name: 'set', tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1 }],
  layers: [{ type: 'tilelayer', name: 'solid', width: 1, height: 1, data: [1] }],
});
const level = await parseTiled(map);
const boxes = new BoxWorld();
const discs = new DiscWorld();
const match = new Match({});
const ends = { v0: discs.addVertex({ x: 0, y: 0 }), v1: discs.addVertex({ x: 9, y: 0 }) };
const rules = { name: 'game', create: () => new BoxWorld() };
const game = net.defineGame(rules);

const calls: Record<string, (more: object) => unknown> = {
  World: (more) => new BoxWorld(more),
  gravity: (more) => new BoxWorld({ gravity: { y: 1, ...more } }),
  addEntity: (more) => boxes.addEntity({ w: 1, h: 1, ...more }),
  pushable: (more) => Object.assign(boxes.addEntity(), { pushable: { x: false, ...more } }),
  defineGroup: (more) => boxes.defineGroup('coin', more),
  addTileLayer: (more) => boxes.addTileLayer({ ...level.grids[0], ...more }),
  'A tile type': (more) => boxes.addTileLayer({ ...grid, types: { 1: more } }),
  'A query': (more) => boxes.castRay(0, 0, 1, 1, more),
  DiscWorld: (more) => new DiscWorld(more),
  'A disc': (more) => discs.addDisc().set(more),
  addVertex: (more) => discs.addVertex({ x: 0, y: 0, ...more }),
  addSegment: (more) => discs.addSegment({ ...ends, ...more }),
  addPlane: (more) => discs.addPlane({ normal: [0, 1], dist: 0, ...more }),
  addJoint: (more) => discs.addJoint({ d0: discs.addDisc(), d1: discs.addDisc(), ...more }),
  addTiles: (more) => discs.addTiles({ ...grid, ...more }),
  'A query of discs': (more) => discs.queryPoint(0, 0, more),
  Match: (more) => new Match({}, more),
  kickRate: (more) => new Match({}, { kickRate: { min: 2, rate: 0, burst: 0, ...more } }),
  addPlayer: (more) => match.addPlayer(more),
  setPhysics: (more) => match.addPlayer().setPhysics(more),
  parseStadium: (more) => parseStadium('{}', more),
  Loop: (more) => new Loop({ world: boxes, snapDistance: 4, ...more }),
  Interpolator: (more) => new Interpolator(boxes, more),
  Camera: (more) => new Camera(more),
  'A level loader': (more) => parseTiled(map, more),
  addLevel: (more) => addLevel(boxes, level, more),
  addLevelWalls: (more) => addLevelWalls(discs, level, more),
  defineGame: (more) => net.defineGame({ ...rules, ...more }),
  matchGame: (more) => net.matchGame({ scoreLimit: 1, ...more }).create(),
  Session: (more) => new net.Session(game, more),
  NetServer: (more) => new net.NetServer(game, { sendRate: 20, ...more }),
  NetClient: (more) => new net.NetClient(game, new net.SimulatedLink().client, more),
  smoothing: (more) => new net.NetClient(game, new net.SimulatedLink().client, { smoothing: more }),
  Room: (more) => new net.Room({ name: 'room', ...more }),
  RoomClient: (more) => new net.RoomClient(new net.SimulatedLink().client, { name: 'Ann', ...more }),
  'RoomClient.create': (more) => net.RoomClient.create(new net.LocalLobby(), { room: { name: 'room' }, ...more }),
  'A new room': (more) => net.RoomClient.create(new net.LocalLobby(), { room: more }),
  Recorder: (more) => new net.Recorder(new net.Session(game), more),
  keepTime: (more) => net.keepTime(() => {}, more)(),
  SimulatedLink: (more) => new net.SimulatedLink({ lag: 1, ...more }),
};

test.each(Object.entries(calls))('%s warns once of an unknown option, or throws if strict', async (owner, call) => {
  await call({});
  expect(warnings).toEqual([]);
  await call({ zzz: 1 });
  await call({ zzz: 2 });
  expect(warnings).toEqual([expect.stringContaining(`${owner} has no option "zzz"; it takes `)]);
  setStrict(true);
  await expect(async () => call({ zzz: 1 })).rejects.toMatchObject({ code: 'bad-argument', message: warnings[0] });
});

test.each([
  ['width', 'w'],
  ['height', 'h'],
  ['bonuce', 'bounce'],
  ['maxvx', 'maxVx'],
  ['step_height', 'stepHeight'],
  ['gravity', 'gravityScale'],
])('the nearest name to %s is %s', (name, nearest) => {
  boxes.addEntity({ [name]: 1 });
  expect(warnings).toEqual([`addEntity has no option "${name}"; did you mean "${nearest}"?`]);
});

test('an unknown name is found in the place where a known one last was', () => {
  boxes.addEntity({ x: 1, y: 1 });
  boxes.addEntity({ x: 1, constructor: 1, y: 1 });
  expect(warnings).toEqual([expect.stringContaining('"constructor"')]);
});

test('a strict refusal leaves the world as it was', () => {
  setStrict(true);
  const before = boxes.checksum();
  expect(() => boxes.addEntity({ width: 8, height: 8 })).toThrow('did you mean "w"?');
  expect(boxes.checksum()).toBe(before);
});

test('a handle stands for its properties', () => {
  const copy = discs.addDisc(discs.addDisc({ radius: 3 }));
  expect([copy.radius, warnings]).toEqual([3, []]);
});

test('without a handler, warnings go to the console', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  setWarningHandler(null);
  new DiscWorld({ continous: true });
  expect(warn.mock.calls).toEqual([['carom: DiscWorld has no option "continous"; did you mean "continuous"?']]);
  warn.mockRestore();
});
