// Only types come from the engine, so a loader runs without the core.
export type {
  Box,
  BoxWorld,
  DiscWorld,
  Entity,
  EntityOptions,
  FlagSet,
  Handle,
  Point,
  Shape,
  Side,
  TileGrid,
  TileLayer,
  TileType,
} from '../../index.js';
