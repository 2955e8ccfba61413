/**
 * A scene plugin that has carom move the bodies of Phaser's Arcade Physics.
 * @module carom/phaser
 */
import { type EntityOptions, init, type TileType, type World } from '../index.js';
import { checkBoolean, checkFunction, checkObject, refuse } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import { KnownOptions } from '../runtime/known-options.js';
import type { Body, Scene } from './arcade.js';
import { Stepper } from './stepper.js';
import { takeOver } from './take-over.js';
import { tiledShapeOf } from './tiled-shapes.js';
import type { ShapeOfTile } from './tiles.js';

/** What `tileType` may rely on in one of Phaser's tiles. It is asked once for each mix of these. */
export interface PhaserTile {
  readonly index: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly rotation: number;
}

/** Settings of {@link caromPlugin}. */
export interface PluginOptions {
  /** The shape of a colliding tile in px of the world, such as `{ floor: [0, 32] }`, or undefined for the usual one. */
  tileType?(tile: PhaserTile): TileType | undefined;
  /** Gives tiles the shapes that were drawn in Tiled's collision editor, which Arcade ignores. Default false. */
  tiledShapes?: boolean;
}

/** How a body meets ledges and slopes, as for an entity. */
export type BodyOptions = Pick<EntityOptions, 'stepHeight' | 'cornerSlip' | 'maxSlope' | 'foot'>;

/** What a scene has as `this.carom`. */
export interface CaromScenePlugin {
  /** For queries and casts, as of the last step. Each entity's `data` is its Arcade body; the bounds have none. */
  readonly world: World;
  /** Gives a sprite, or a body, options that Arcade has no word for. */
  configure(sprite: object, options: BodyOptions): void;
}

/** An entry for `plugins.scene` in a game's config. */
export interface PluginEntry {
  key: string;
  mapping: 'carom';
  plugin: new (scene: never) => CaromScenePlugin;
}

const PLUGIN_OPTIONS = /* @__PURE__ */ new KnownOptions<PluginOptions>('caromPlugin', { tileType: 1, tiledShapes: 1 });
const BODY_OPTIONS = /* @__PURE__ */ new KnownOptions<BodyOptions>('configure', {
  stepHeight: 1,
  cornerSlip: 1,
  maxSlope: 1,
  foot: 1,
});

class ScenePlugin implements CaromScenePlugin {
  #stepper: Stepper | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly shapeOf: ShapeOfTile,
  ) {
    scene.sys.events.once('boot', () => this.boot());
  }

  get world(): World {
    return this.#running().world;
  }

  boot(): void {
    const { events } = this.scene.sys;
    // Arcade makes a new world at each start, in a listener that is by now ahead of this one.
    events.on('start', () => this.#start());
    for (const event of ['shutdown', 'destroy']) events.on(event, () => this.#stop());
  }

  configure(sprite: object, options: BodyOptions): void {
    const { body = sprite } = checkObject('sprite', sprite) as { body?: object | null };
    if (!body || !('isBody' in body)) refuse('sprite', 'a game object with an Arcade body', sprite);
    this.#running().configure(body as Body, BODY_OPTIONS.pick(BODY_OPTIONS.check(checkObject('options', options))));
  }

  #start(): void {
    this.#stop();
    // A menu may have no physics.
    const physics = this.scene.sys.arcadePhysics;
    if (!physics) return;
    this.#stepper = new Stepper(physics.world, this.shapeOf);
    takeOver(physics, this.#stepper);
  }

  #stop(): void {
    this.#stepper?.world.dispose();
    this.#stepper = undefined;
  }

  #running(): Stepper {
    if (this.#stepper) return this.#stepper;
    throw new CaromError(
      'removed',
      "This scene is not running, or has no Arcade physics: set physics.default to 'arcade'",
    );
  }
}

let pluginsMade = 0;

/** Loads the engine, and gives the plugin for a game that uses Arcade Physics. The game's scenes stay as they are. */
export async function caromPlugin(options: PluginOptions = {}): Promise<PluginEntry> {
  const { tileType, tiledShapes = false } = checkObject('options', PLUGIN_OPTIONS.check(options));
  if (tileType !== undefined) checkFunction('tileType', tileType);
  checkBoolean('tiledShapes', tiledShapes);
  await init();
  const plugin = class extends ScenePlugin {
    constructor(scene: Scene) {
      super(scene, (tile) => tileType?.(tile) ?? (tiledShapes ? tiledShapeOf(tile) : undefined));
    }
  };
  // Phaser keeps the first class that it is given for a key, across all the games of a page.
  return { key: `carom${++pluginsMade}`, mapping: 'carom', plugin };
}
