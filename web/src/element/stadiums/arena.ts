import type { StadiumOptions } from '../../index.js';

type Parts<Key extends 'vertexes' | 'segments' | 'planes' | 'discs'> = NonNullable<StadiumOptions[Key]>[number][];
type SegmentStyle = Omit<Parts<'segments'>[number], 'v0' | 'v1'>;
/** x, y, and the curve in degrees of the stretch that leads there. */
type Stop = readonly [x: number, y: number, curve?: number];

export interface ArenaOptions {
  /** Half the pitch's width and height. */
  width: number;
  height: number;
  corner: number;
  /** Half the width of a goal's mouth. */
  mouth: number;
  circle: number;
  /** Whether the boards hold players in as well as the ball. */
  closed: boolean;
  boardColor: string;
  bounce: number;
}

const MARGIN = 56;
const GOAL_DEPTH = 38;
const NET_CORNER = 16;

/** The parts that our stadiums share: boards, nets, posts, goals and the kick-off barrier. */
export class Arena {
  readonly vertexes: Parts<'vertexes'> = [];
  readonly segments: Parts<'segments'> = [];
  readonly planes: Parts<'planes'> = [];
  readonly discs: Parts<'discs'> = [];
  readonly #options: ArenaOptions;

  constructor(options: ArenaOptions) {
    this.#options = options;
    for (const side of [1, -1]) this.#half(side);
  }

  /** Joins points with segments. Its vertexes collide only if `ends` is set. */
  path(stops: readonly Stop[], style: SegmentStyle, ends = false): void {
    for (const [index, [x, y, curve]] of stops.entries()) {
      const filter = ends ? { bCoef: style.bCoef ?? 1, cMask: style.cMask ?? ['all' as const] } : { cMask: [] };
      const v1 = this.vertexes.push({ x, y, ...filter }) - 1;
      if (index > 0) this.segments.push({ v0: v1 - 1, v1, ...(curve ? { curve } : {}), ...style });
    }
  }

  /** The half-way line and the circle, for a stadium whose background paints none. */
  markCentre(color: string): void {
    const { height, circle } = this.#options;
    const stops: Stop[] = [
      [0, 2 - height],
      [0, -circle],
      [0, circle, 180],
      [0, -circle, 180],
      [0, height - 2],
    ];
    this.path(stops, { cMask: [], color });
  }

  /** The stadium's file, with more fields of its own. */
  file(type: 'grass' | 'hockey' | 'none', color: string, fields: StadiumOptions): string {
    const { width, height, corner, mouth, circle } = this.#options;
    const stadium: StadiumOptions = {
      width: width + MARGIN,
      height: height + MARGIN,
      spawnDistance: Math.round(width / 2),
      bg: { type, color, width, height, cornerRadius: corner, kickOffRadius: circle },
      goals: [
        { p0: [-width, -mouth], p1: [-width, mouth], team: 'red' },
        { p0: [width, -mouth], p1: [width, mouth], team: 'blue' },
      ],
      vertexes: this.vertexes,
      segments: this.segments,
      planes: this.planes,
      discs: this.discs,
      ...fields,
    };
    return JSON.stringify(stadium);
  }

  /** The right half for side 1; for -1, the same turned about the centre spot. */
  #half(side: number): void {
    const { width: w, height: h, corner, mouth, circle, closed, boardColor, bounce } = this.#options;
    const path = (style: SegmentStyle, ...stops: Stop[]) =>
      this.path(
        stops.map(([x, y, curve = 0]) => [side * x, side * y, curve]),
        style,
      );
    // Paths run clockwise, so a negative bias makes a wall thick on its outside and no shot gets through.
    const wall: SegmentStyle = { cMask: closed ? ['all'] : ['ball'], bias: -30 };
    const boards = { ...wall, bCoef: bounce, color: boardColor };
    path(boards, [w, mouth], [w, h - corner], [w - corner, h, 90], [corner - w, h], [-w, h - corner, 90], [-w, mouth]);

    const back = w + GOAL_DEPTH;
    const tint = side > 0 ? '9CCBFF' : 'FFA99C';
    path(
      { ...wall, bCoef: 0.1, color: tint },
      [w, -mouth],
      [back - NET_CORNER, -mouth],
      [back, NET_CORNER - mouth, 90],
      [back, mouth - NET_CORNER],
      [back - NET_CORNER, mouth, 90],
      [w, mouth],
    );
    for (const y of [-mouth, mouth]) this.discs.push({ pos: [side * w, y], radius: 7, invMass: 0, color: tint });

    const barrier: SegmentStyle = { vis: false, bCoef: 0.1, cMask: ['red', 'blue'] };
    path({ ...barrier, cGroup: ['redKO', 'blueKO'] }, [0, circle], [0, h + MARGIN]);
    path({ ...barrier, cGroup: [side > 0 ? 'redKO' : 'blueKO'] }, [0, -circle], [0, circle, 180]);
    this.planes.push({ normal: [side, 0], dist: -w - MARGIN, bCoef: 0.1 });
    this.planes.push({ normal: [0, side], dist: -h - MARGIN, bCoef: 0.1 });
  }
}
