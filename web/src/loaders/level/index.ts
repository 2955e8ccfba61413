// What carom/tiled and carom/ldtk both export.
export { type FileSet, type Reader, readerOf } from '../files/readers.js';
export type { FileData } from '../files/text.js';
export { type AddLevelOptions, addLevel, type PlacedLevel, type Spawn } from './add-level.js';
export { addLevelWalls } from './add-level-walls.js';
export { cellsOf, type LevelCell } from './cells.js';
export { type DrawLevelOptions, drawLevel } from './draw-level.js';
export { drawSprite } from './draw-sprite.js';
export { type ImageFault, type LevelImages, loadImages } from './images.js';
export type * from './level.js';
export type { LayerLabels, LevelLimits, LevelOptions, ParseOptions, SolidRule, UnbuiltObject } from './options.js';
