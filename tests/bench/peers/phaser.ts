// Phaser's Arcade Physics, with plain objects in place of the scene, sprites, groups and tile layer.
import { headingsAt } from '../../scenes/open-scenes.js';
import { JUMP_PERIOD, JUMP_VY } from '../../scenes/tile-walkers.js';

const HZ = 60;
const DYNAMIC = 0;

const noop = () => {};

export function createSprite({ x, y, w, h }) {
  return {
    hasTransformComponent: true,
    body: null,
    x,
    y,
    angle: 0,
    scaleX: 1,
    scaleY: 1,
    originX: 0.5,
    originY: 0.5,
    displayWidth: w,
    displayHeight: h,
    displayOriginX: w / 2,
    displayOriginY: h / 2,
  };
}

export function createGroup(sprites, physicsType = DYNAMIC) {
  const children = new Set(sprites);
  return {
    isParent: true,
    physicsType,
    children,
    collisionCategory: 1,
    collisionMask: 1,
    getChildren: () => sprites,
    getLength: () => sprites.length,
    contains: (sprite) => children.has(sprite),
  };
}

// The fields of Phaser's Tile that Arcade reads; the class itself needs a browser.
function createTile(layer, x, y, size, collides) {
  return {
    layer,
    tilemapLayer: null,
    index: collides ? 1 : -1,
    x,
    y,
    width: size,
    height: size,
    collides,
    collideLeft: collides,
    collideRight: collides,
    collideUp: collides,
    collideDown: collides,
    faceLeft: false,
    faceRight: false,
    faceTop: false,
    faceBottom: false,
    hasInterestingFace: false,
    collisionCallback: undefined,
    resetFaces: noop,
  };
}

export function createTileLayer({ size, columns, rows, solid }, { LayerData, WorldToTileXY, CalculateFacesWithin }) {
  const layer = new LayerData({ width: columns, height: rows, tileWidth: size, tileHeight: size });
  layer.data = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => createTile(layer, x, y, size, solid[y * columns + x] === 1)),
  );
  CalculateFacesWithin(0, 0, columns, rows, layer);
  layer.tilemapLayer = {
    isTilemap: true,
    layer,
    x: 0,
    y: 0,
    scaleX: 1,
    scaleY: 1,
    scrollFactorX: 1,
    scrollFactorY: 1,
    collisionCategory: 1,
    collisionMask: 1,
    scene: { cameras: { main: { scrollX: 0, scrollY: 0 } } },
    tilemap: { _convert: { WorldToTileXY } },
    tileToWorldXY: (x, y) => ({ x: x * size, y: y * size }),
  };
  for (const tile of layer.data.flat()) {
    tile.tilemapLayer = layer.tilemapLayer;
    tile.hasInterestingFace = tile.faceLeft || tile.faceRight || tile.faceTop || tile.faceBottom;
  }
  return layer.tilemapLayer;
}

export async function run(scene, phaser) {
  const scale = { width: scene.width, height: scene.height };
  const world = new phaser.World({ sys: { scale } }, { gravity: { x: 0, y: scene.gravity * HZ * HZ }, useTree: true });

  const sprites = scene.bodies.map((start) => {
    const sprite = world.enableBody(createSprite(start), DYNAMIC);
    const { body } = sprite;
    if (start.r) body.setCircle(start.r);
    body.velocity.set(start.vx * HZ, start.vy * HZ);
    body.bounce.set(scene.restitution, scene.restitution);
    body.allowRotation = false;
    // The world bounds are Arcade's cheapest form of the four outer walls.
    body.collideWorldBounds = !scene.tiles;
    return sprite;
  });

  if (scene.bodiesCollide) world.addCollider(createGroup(sprites));
  if (scene.tiles) world.addCollider(sprites, createTileLayer(scene.tiles, phaser));

  const walkVx = Float64Array.from(scene.bodies, (body) => body.vx);
  const centres = new Float64Array(2 * sprites.length);
  let step = 0;

  function walk(body, i) {
    if (walkVx[i] > 0 ? body.blocked.right : body.blocked.left) walkVx[i] = -walkVx[i];
    body.setVelocityX(walkVx[i] * HZ);
    if (body.blocked.down && step % JUMP_PERIOD === scene.jumpSteps[i]) body.setVelocityY(JUMP_VY * HZ);
  }

  function steer(body, i) {
    const heading = headingsAt(scene.headings, step);
    body.velocity.set(heading[2 * i] * HZ, heading[2 * i + 1] * HZ);
  }

  const control = { tileWalkers: walk, crateCrowd: steer }[scene.kind];
  return {
    step() {
      if (control) for (let i = 0; i < sprites.length; i++) control(sprites[i].body, i);
      world.singleStep();
      step++;
    },
    positions() {
      for (let i = 0; i < sprites.length; i++) {
        centres[2 * i] = sprites[i].x;
        centres[2 * i + 1] = sprites[i].y;
      }
      return centres;
    },
    dispose() {},
  };
}
