import type { Box, Shape, Side, TileGrid, TileType } from './engine-types.js';

/** Custom properties or fields by name, as the editor typed them. */
export type Properties = Readonly<Record<string, unknown>>;

/** A place in px. */
export interface LevelPoint {
  readonly x: number;
  readonly y: number;
}

/** An ellipse or a capsule, exactly: a box whose corners are quarters of an ellipse. */
export interface Rounding {
  /** Of the box, with its rotation and flips worked in: top left, top right, bottom right, bottom left. */
  readonly corners: readonly LevelPoint[];
  /** The radii of the quarters, as shares of the box's width and height. */
  readonly across: number;
  readonly down: number;
}

/** A shape as a chain of points, with its rotation and flips worked in. Round shapes have 16 or more. */
export interface Outline {
  readonly shape: 'box' | 'ellipse' | 'capsule' | 'polygon' | 'polyline';
  readonly points: readonly LevelPoint[];
  readonly rounding?: Rounding;
}

/** What the editor calls a layer, a tile, an object or a tile's shape. */
export interface Labels {
  readonly name: string;
  /** Tiled's class; LDtk's identifier of an entity or an IntGrid value, or its type of layer. */
  readonly type: string;
  /** LDtk's tags, enum tags or IntGrid group; of a layer, the Tiled groups around it. */
  readonly tags: readonly string[];
  readonly properties: Properties;
}

/** A collision shape of a tile, in px from the top-left corner of its picture. */
export interface TileShape extends Outline, Labels {}

/** A tile of a tileset, or a value of an IntGrid. */
export interface LevelTile extends Labels {
  readonly kind: 'tile';
  /** Tiled's gid without its flip bits, LDtk's tile id, or the IntGrid value. */
  readonly id: number;
  /** The name of its tileset, and its index there; "" and the value for an IntGrid. */
  readonly tileset: string;
  readonly index: number;
  /** The path or URL of its picture, and its part of that picture. */
  readonly image: string | null;
  readonly source: Readonly<Box>;
  /** Where the picture lies, in px from the top-left corner of its cell. It may be larger than the cell. */
  readonly frame: Readonly<Box>;
  /** The CSS colour of an IntGrid value. */
  readonly color: string | null;
  readonly shapes: readonly TileShape[];
  /** Durations are in ms. */
  readonly animation: readonly { image: string | null; source: Readonly<Box>; duration: number }[];
  /** Only if its tileset does not say how wide its picture is. `source` then takes the picture to have one column. */
  readonly sheet?: { readonly margin: number; readonly spacing: number };
}

/** How a tile is mirrored. The diagonal flip, which swaps x and y, comes first. */
export interface Flips {
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly flipDiagonal: boolean;
}

/** A tile at its place in the world: its picture, once flipped, fills this box. */
export interface Sprite extends Readonly<Box>, Flips {
  readonly tile: LevelTile;
  /** Degrees clockwise about (x, y). */
  readonly rotation: number;
  readonly opacity: number;
  /** With these, the picture is not stretched: its borders, in px, line the box, and its middle is repeated. */
  readonly borders?: readonly [top: number, right: number, bottom: number, left: number];
}

/** A rectangle of cells, row by row. 0 is empty; Tiled's flip bits are kept. `cellsOf` decodes them. */
export interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  readonly cells: Uint32Array;
}

/**
 * What decided whether something is solid: an option of the loader; its own or its layer's property or name; having a
 * collision shape; being an IntGrid value; its layer's parallax; a guess from the rest of the level; or nothing at all.
 */
export type SolidityRule =
  | 'option'
  | 'property'
  | 'layer-property'
  | 'name'
  | 'layer-name'
  | 'shape'
  | 'int-grid'
  | 'parallax'
  | 'guess'
  | 'unmarked';

/** Whether one kind of tile or object in a layer is solid, and why. */
export interface Solidity {
  /** As in `TileKind`. */
  readonly name: string;
  readonly solid: boolean;
  readonly rule: SolidityRule;
  /** The `id` of each such tile or object. */
  readonly ids: readonly (number | string)[];
  /** How many cells or objects they are. */
  readonly count: number;
}

/** A layer, with all that it inherits from the groups around it. */
export interface LevelLayer extends Labels {
  readonly kind: 'tiles' | 'objects' | 'image';
  /** Where its origin lies in the world. */
  readonly x: number;
  readonly y: number;
  readonly visible: boolean;
  readonly opacity: number;
  /** A CSS colour to multiply by. */
  readonly tint: string | null;
  /** How fast it scrolls with the camera; 1 is with the world. */
  readonly parallaxX: number;
  readonly parallaxY: number;
  /** How large it is drawn, about the level's `parallaxOrigin`: LDtk shrinks what is far away. */
  readonly scale: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Tiled's tiles or LDtk's IntGrid values. One chunk, unless the map is infinite. */
  readonly chunks: readonly Chunk[];
  /** What the numbers in `chunks` stand for, by `id`. */
  readonly tiles: ReadonlyMap<number, LevelTile>;
  /** Pictures placed by px, in drawing order: LDtk's tiles and auto tiles, and those of objects. */
  readonly sprites: readonly Sprite[];
  readonly objects: readonly LevelObject[];
  /** For each kind of tile or object in it, whether that is solid, and by which rule. */
  readonly solidity: readonly Solidity[];
  /** The picture of an image layer. A size that the file does not give is 0. */
  readonly image: { path: string; w: number; h: number; repeatX: boolean; repeatY: boolean; source?: Box } | null;
}

/** A hitbox of an object, in px from the object's x and y. */
export type ObjectShape = Shape & { readonly oneWay?: boolean | Side };

/** How an object collides. */
export interface ObjectBody {
  /** "static" is a wall and "dynamic" a crate. "none" enters the world only if it is spawned. */
  readonly mode: 'static' | 'dynamic' | 'none';
  readonly oneWay: boolean | Side;
  /** Its true shapes, ready for `addHitbox`. */
  readonly shapes: readonly ObjectShape[];
  /** With `grids`, the nearest to those that boxes and tiles come. In px from the object's x and y. */
  readonly boxes: readonly Box[];
  /** The parts of a wall that slant or have a surface, as grids of one cell. */
  readonly grids: readonly TileGrid[];
}

/** A Tiled object or an LDtk entity. x, y, w and h bound it in the world, whatever its anchor and rotation. */
export interface LevelObject extends Labels, Readonly<Box> {
  readonly kind: 'object';
  /** Tiled's id, or LDtk's iid. */
  readonly id: number | string;
  /** The name of its layer. */
  readonly layer: string;
  readonly shape: Outline['shape'] | 'point' | 'text' | 'tile';
  /** The point that the editor places it by. */
  readonly anchor: LevelPoint;
  /** Degrees clockwise about the anchor. */
  readonly rotation: number;
  readonly visible: boolean;
  /** Its outline in the world: the corners of a polygon, the stops of a path. */
  readonly points: readonly LevelPoint[];
  readonly rounding?: Rounding;
  /** What collides, in the world: its tile's shapes if it has any, or else its own outline. Curves are within 1/16 px. */
  readonly outlines: readonly Outline[];
  readonly text: string | null;
  readonly sprite: Sprite | null;
  readonly body: ObjectBody;
}

/** What a tile number stands for in a level's grids, and so in tile events. */
export interface TileKind {
  /** The tile's class or identifier, or else the tag, property or layer that marked it; or "". */
  readonly name: string;
  readonly properties: Properties;
  readonly type: TileType;
}

/** Collision tiles, ready for `BoxWorld.addTileLayer` or `DiscWorld.addTiles`. */
export interface LevelGrid extends Required<TileGrid> {
  /** The name of the layer that it comes from. */
  readonly layer: string;
  readonly tiles: Uint16Array;
}

/** A picture that a level uses. */
export interface LevelImage {
  /** Its path or URL, and how the file wrote it. */
  path: string;
  written: string;
  /** A CSS colour that stands for no colour in it. */
  transparent?: string;
}

/** A Tiled map or an LDtk level, as plain data. x, y, w and h are its bounds in the world. */
export interface Level extends Readonly<Box> {
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The path or URL of the map or the project. */
  readonly file: string;
  /** With the middle of the view here, parallax moves no layer. */
  readonly parallaxOrigin: LevelPoint;
  /** A CSS colour. */
  readonly background: string | null;
  readonly properties: Properties;
  /** In drawing order, bottom first, with groups flattened. */
  readonly layers: readonly LevelLayer[];
  /** The objects of every layer. */
  readonly objects: readonly LevelObject[];
  readonly grids: readonly LevelGrid[];
  /** By tile number. Cells that mean the same share a number, whatever they look like. 0 is the empty cell. */
  readonly kinds: readonly TileKind[];
  readonly images: readonly LevelImage[];
  /** Guesses at what is solid, and what was left out. Each says what to change. */
  readonly warnings: readonly string[];
}
