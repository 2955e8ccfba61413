import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { lintStadium, parseStadium, setWarningHandler, stringifyStadium } from 'carom';
import { afterEach, describe, expect, test } from 'vitest';

afterEach(() => setWarningHandler(null));

const corners = [
  [-200, -40],
  [-200, -100],
  [200, -100],
  [200, -40],
  [200, 40],
  [200, 100],
  [-200, 100],
  [-200, 40],
];
const yard = parseStadium(
  JSON.stringify({
    width: 260,
    height: 140,
    spawnDistance: 100,
    vertexes: corners.map(([x, y]) => ({ x, y, cMask: ['ball'] })),
    segments: [0, 1, 2, 4, 5, 6].map((v0) => ({ v0, v1: v0 + 1, cMask: ['ball'] })),
    planes: [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map((normal) => ({ normal, dist: normal[0] ? -260 : -140 })),
    goals: [-200, 200].map((x) => ({ p0: [x, -40], p1: [x, 40], team: x < 0 ? 'red' : 'blue' })),
  }),
);
const post = (x: number, more = {}) => ({ pos: [x, 50], invMass: 0, ...more });

describe('lintStadium', () => {
  test('finds nothing in a sound stadium', () => {
    expect(lintStadium({ ...yard, discs: [...yard.discs, post(50), post(55, { cMask: [] })] })).toEqual([]);
  });

  test.each([
    [0, [-200, -70]],
    [3, [200, 70]],
  ])('names the middle of the gap where segment %d is missing', (missing, [x, y]) => {
    const problems = lintStadium({ ...yard, segments: yard.segments.filter((_, i) => i !== missing) });
    expect(problems.map(({ kind }) => kind)).toEqual(['gap']);
    expect(Math.hypot(problems[0].at[0] - x, problems[0].at[1] - y)).toBeLessThan(10);
  });

  test.each([
    [8, 0],
    [30, 1],
  ])('a break of %d px gives %d gaps, as the ball is 20 wide', (width, count) => {
    const vertexes = [...yard.vertexes, ...[0, width].map((x) => ({ x, y: -100, cMask: 1 }))];
    const halves = [
      { v0: 1, v1: 8, cMask: 1 },
      { v0: 9, v1: 2, cMask: 1 },
    ];
    expect(lintStadium({ ...yard, vertexes, segments: yard.segments.toSpliced(1, 1, ...halves) })).toHaveLength(count);
  });

  test.each([
    [
      'spawn-outside',
      'blueSpawnPoints[1]',
      {
        blueSpawnPoints: [
          [50, 0],
          [300, 0],
        ],
      },
    ],
    ['no-goal', 'goals', { goals: yard.goals.map((goal) => ({ ...goal, team: 'red' })) }],
    ['fixed-overlap', 'discs[1]', { discs: [...yard.discs, post(50), post(65)] }],
    ['unkickable-ball', 'discs[0].cGroup', { discs: [{ cGroup: ['ball'] }] }],
    ['unkickable-ball', 'playerPhysics.kickStrength', { playerPhysics: { kickStrength: 0 } }],
    ['too-many', 'vertexes', { vertexes: [...yard.vertexes, ...Array(248).fill({ x: 0, y: 0, cMask: [] })] }],
  ])('finds %s at %s', (kind, path, change) => {
    expect(lintStadium({ ...yard, ...change })).toMatchObject([{ kind, path, message: expect.stringContaining(path) }]);
  });

  test.each([0, 1e300, Infinity])('copes with sizes of %d', (size) => {
    const vertexes = [
      { x: -size, y: 0 },
      { x: size, y: size },
    ];
    const odd = { width: size, vertexes, segments: [{ v0: 0, v1: 1, curve: 90 }], discs: [{ radius: size }] };
    expect(lintStadium({ ...odd, ballPhysics: 'disc0' }).map(({ kind }) => kind)).toContain('no-goal');
  });

  const gym = new URL('../../../../shared/data/stadiums/gym/', import.meta.url);
  test('finds nothing in real stadiums that are known to be sound', ({ skip }) => {
    skip(!existsSync(gym), 'the real stadiums are absent');
    const files = readdirSync(gym).filter((file) => /^(classic|hockey|rounded)\.hbs$/.test(file));
    expect(files.map((file) => lintStadium(parseStadium(readFileSync(new URL(file, gym)))))).toEqual([[], [], []]);
  });
});

describe('an edit of a parsed stadium', () => {
  const arc = (fields: string) =>
    parseStadium(`{ vertexes: [{x:0,y:0},{x:9,y:0}], segments: [{v0:0, v1:1, ${fields}}] }`);
  function warningsOf(stadium) {
    const warnings: string[] = [];
    setWarningHandler((message) => warnings.push(message));
    stringifyStadium(stadium);
    return warnings;
  }

  test('to ballPhysics changes the ball, and makes no second one', () => {
    const stadium = parseStadium('{ ballPhysics: { radius: 8, bCoef: 0.3 }, discs: [{ pos: [50, 0] }] }');
    for (const discs of [stadium.discs, stadium.discs.slice(1)]) {
      const edited = parseStadium(stringifyStadium({ ...stadium, discs, ballPhysics: { radius: 20 } }));
      expect(edited.discs.map(({ radius }) => radius)).toEqual([20, 10]);
      expect(edited.discs[0].bCoef).toBe(discs === stadium.discs ? 0.3 : 0.5);
    }
  });

  test.each([
    ['curve: 90, curveF: 1', { curve: 45 }, 'curve'],
    ['curve: 90, curveF: 1', { curve: 0 }, 'curve'],
    ['curve: 90, curveF: 1', { curve: 45, curveF: null }, null],
    ['curve: 90, curveF: 1', { curveF: 2 }, null],
    ['curve: 30, curveF: 1', { bias: 2 }, null],
    ['curve: 90', { trait: 'net' }, 'trait'],
    ['curve: 90', { bcoef: 2 }, 'bcoef'],
  ])('with %s, by %j, warns of %s', (fields, edit, lost) => {
    const stadium = arc(fields);
    const warnings = warningsOf({ ...stadium, segments: [{ ...stadium.segments[0], ...edit }] });
    expect(warnings.slice(0, 1)).toEqual(lost ? [expect.stringContaining(`segments[0].${lost}`)] : []);
  });

  test('to the traits, or to the curve of a deep copy, is reported', () => {
    const stadium = structuredClone(arc('curve: 90, curveF: 1'));
    expect(warningsOf({ ...stadium, traits: { net: { bCoef: 0 } } })).toEqual([expect.stringContaining('traits.net')]);
    Object.assign(stadium.segments[0], { curve: 20 });
    expect(warningsOf(stadium)).toEqual([expect.stringContaining('curveF')]);
  });
});
