import type Phaser from 'phaser';
import { TILE } from './level.js';

const INK = '#0b1016';
const ROCK = '#33465a';

/** Each picture's size, and its SVG paths by colour. */
const PICTURES: Record<string, [width: number, height: number, paths: Record<string, string>]> = {
  tiles: [3 * TILE, TILE, { [ROCK]: 'M0 0h20v20H0zM20 20L40 0v20zM40 0l20 20H40z' }],
  miner: [14, 20, { '#4fd6b0': 'M0 0h14v20H0z', '#ffc94d': 'M0 0h14v4H0z', [INK]: 'M6 7h2v5H6zM10 7h2v5h-2z' }],
  gem: [12, 14, { '#5aa9ff': 'M6 0l6 7-6 7-6-7z', '#cfe6ff': 'M6 0v7H0z' }],
  beetle: [18, 12, { '#ff6b57': 'M0 12a9 12 0 0 1 18 0z', [INK]: 'M5 6h2v3H5zM11 6h2v3h-2z' }],
  crate: [TILE, TILE, { '#a85f24': 'M0 0h20v20H0z', '#f29b45': 'M2 2h16v16H2z' }],
  ledge: [TILE, 6, { '#b79cff': 'M0 0h20v6H0z' }],
  lift: [40, 6, { '#7f93a8': 'M0 0h40v6H0z' }],
  pane: [3, TILE, { '#cfe6ff': 'M0 0h3v20H0z' }],
  bolt: [8, 3, { '#ffe08a': 'M0 0h8v3H0z' }],
};

export function paintTextures(textures: Phaser.Textures.TextureManager): void {
  for (const [key, [width, height, paths]] of Object.entries(PICTURES)) {
    if (textures.exists(key)) continue;
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    for (const [color, path] of Object.entries(paths)) {
      context.fillStyle = color;
      context.fill(new Path2D(path));
    }
    textures.addCanvas(key, canvas);
  }
}
