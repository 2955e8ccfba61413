import type { WithOneOf } from '../../runtime/known-options.js';
import type { FlagSet } from '../flag-names.js';

/** x and y, in px or px per step. */
export type StadiumPoint = readonly [x: number, y: number];

/** How a part of a stadium collides. */
export interface StadiumSurface {
  readonly bCoef: number;
  /** Flag bits. */
  readonly cGroup: number;
  /** Flag bits. */
  readonly cMask: number;
}

/** A point that discs bounce off, and that segments end at. */
export interface StadiumVertex extends StadiumSurface {
  readonly x: number;
  readonly y: number;
}

/** A straight or curved wall between two vertexes. */
export interface StadiumSegment extends StadiumSurface {
  /** An index into `vertexes`. */
  readonly v0: number;
  /** An index into `vertexes`. */
  readonly v1: number;
  /** The arc in degrees, as the file has it: a negative one has not swapped the ends. */
  readonly curve: number;
  /** The cotangent of half the arc, or null unless the file gives it. It wins over `curve`. */
  readonly curveF: number | null;
  readonly bias: number;
  /** Whether it is drawn. */
  readonly vis: boolean;
  /** 0xRRGGBB, or -1 for transparent. */
  readonly color: number;
}

/** An endless wall. */
export interface StadiumPlane extends StadiumSurface {
  /** As the file has it, so perhaps zero. A match divides it by its length. */
  readonly normal: StadiumPoint;
  readonly dist: number;
}

/** A disc as it stands when a match starts. */
export interface StadiumDisc extends StadiumSurface {
  readonly pos: StadiumPoint;
  readonly speed: StadiumPoint;
  readonly gravity: StadiumPoint;
  readonly radius: number;
  readonly invMass: number;
  readonly damping: number;
  /** 0xRRGGBB, or -1 for transparent. */
  readonly color: number;
}

/** A rod, rope or spring between two discs. */
export interface StadiumJoint {
  /** An index into the stadium's discs, where 0 is the ball. */
  readonly d0: number;
  /** An index into the stadium's discs, where 0 is the ball. */
  readonly d1: number;
  /** null is the distance between the two discs' `pos`. */
  readonly length: number | readonly [min: number, max: number] | null;
  readonly strength: number | 'rigid';
  /** 0xRRGGBB, or -1 for transparent. */
  readonly color: number;
}

/** A goal line. */
export interface StadiumGoal {
  readonly p0: StadiumPoint;
  readonly p1: StadiumPoint;
  /** The team that defends it. */
  readonly team: 'red' | 'blue';
}

/** The pitch that is painted under a match. It never collides. */
export interface StadiumBackground {
  readonly type: 'none' | 'grass' | 'hockey';
  /** Half the pitch's width. */
  readonly width: number;
  /** Half the pitch's height. */
  readonly height: number;
  readonly kickOffRadius: number;
  readonly cornerRadius: number;
  /** How far the goal lines of a hockey rink lie from its ends. */
  readonly goalLine: number;
  /** 0xRRGGBB. */
  readonly color: number;
}

/** What every player's disc starts with. */
export interface PlayerPhysics {
  readonly radius: number;
  readonly invMass: number;
  readonly damping: number;
  readonly bCoef: number;
  readonly gravity: StadiumPoint;
  /** Flag bits that a player has besides the team's. */
  readonly cGroup: number;
  readonly acceleration: number;
  readonly kickingAcceleration: number;
  readonly kickingDamping: number;
  readonly kickStrength: number;
  readonly kickback: number;
}

/** A stadium file as plain data, under the file's names, with traits and defaults filled in. */
export interface Stadium {
  readonly name: string;
  /** Half the width that the camera may show. */
  readonly width: number;
  /** Half the height that the camera may show. */
  readonly height: number;
  /** The most px that a view shows across; 0 is no limit. */
  readonly maxViewWidth: number;
  readonly cameraFollow: 'ball' | 'player';
  readonly canBeStored: boolean;
  readonly spawnDistance: number;
  readonly kickOffReset: 'partial' | 'full';
  readonly bg: StadiumBackground;
  readonly playerPhysics: PlayerPhysics;
  /** Always "disc0": a ball that the file describes here has been put in front of `discs`. An edit changes that ball. */
  readonly ballPhysics: 'disc0';
  readonly vertexes: readonly StadiumVertex[];
  readonly segments: readonly StadiumSegment[];
  readonly planes: readonly StadiumPlane[];
  /** The ball first, so never empty. */
  readonly discs: readonly StadiumDisc[];
  readonly joints: readonly StadiumJoint[];
  readonly goals: readonly StadiumGoal[];
  readonly redSpawnPoints: readonly StadiumPoint[];
  readonly blueSpawnPoints: readonly StadiumPoint[];
  /** What the file holds that was ignored and looks like a slip, once a kind. */
  readonly warnings: readonly string[];
}

/** A part of a stadium as a file may write it: any field left out, flags by name, colours as text. */
export type StadiumPart<Part> = {
  readonly [Key in keyof Part]?: Key extends 'cGroup' | 'cMask'
    ? FlagSet
    : Key extends 'color'
      ? number | string | readonly [r: number, g: number, b: number]
      : Part[Key];
} & { readonly trait?: string };

/**
 * Parts that each have this field, or a `trait` to take it from. It is said of one method, since a second array type
 * would overload them all.
 */
type Having<Part, Key extends keyof Part> = { slice(): readonly WithOneOf<StadiumPart<Part>, Key | 'trait'>[] };

/** A list of parts, with the fields that have no default. */
export type StadiumList<
  Part,
  A extends keyof Part,
  B extends keyof Part,
  C extends keyof Part = B,
> = readonly StadiumPart<Part>[] & Having<Part, A> & Having<Part, B> & Having<Part, C>;

/** A stadium written in code, by the rules of a file. Every `Stadium` is one. */
export interface StadiumOptions
  extends Partial<
    Omit<
      Stadium,
      'bg' | 'playerPhysics' | 'ballPhysics' | 'vertexes' | 'segments' | 'planes' | 'discs' | 'joints' | 'goals'
    >
  > {
  readonly bg?: StadiumPart<StadiumBackground>;
  readonly playerPhysics?: StadiumPart<PlayerPhysics>;
  readonly ballPhysics?: 'disc0' | StadiumPart<StadiumDisc>;
  readonly vertexes?: StadiumList<StadiumVertex, 'x', 'y'>;
  readonly segments?: StadiumList<StadiumSegment, 'v0', 'v1'>;
  readonly planes?: StadiumList<StadiumPlane, 'normal', 'dist'>;
  readonly discs?: readonly StadiumPart<StadiumDisc>[];
  readonly joints?: StadiumList<StadiumJoint, 'd0', 'd1'>;
  readonly goals?: StadiumList<StadiumGoal, 'p0', 'p1', 'team'>;
  readonly traits?: Readonly<
    Record<
      string,
      StadiumPart<StadiumVertex & StadiumSegment & StadiumPlane & StadiumDisc & StadiumJoint & StadiumGoal>
    >
  >;
}
