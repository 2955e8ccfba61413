/**
 * The engine: call `init`, then make a `World`, a `DiscWorld` or a `Match`.
 * @module carom
 */
export { type FileData, parseStadium, stringifyStadium } from './loaders/hbs/index.js';
export { lintStadium, type StadiumProblem } from './loaders/hbs/lint/index.js';
export type * from './loaders/hbs/stadium.js';
export type { Checkpoint } from './runtime/checkpoint.js';
export { CaromError, type ErrorCode } from './runtime/errors.js';
export type { Handle, HandleKind } from './runtime/handle.js';
export { type Build, build, type InitOptions, init } from './runtime/init.js';
export { type MemoryUsage, memoryUsage, setMemoryLimit } from './runtime/memory.js';
export type { Simulation } from './runtime/simulation.js';
export { setStrict, setWarningHandler } from './runtime/warnings.js';
export * from './worlds/boxes/index.js';
export * from './worlds/discs/index.js';
export * from './worlds/match/index.js';
