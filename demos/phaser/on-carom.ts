import { caromPlugin } from 'carom/phaser';
import Phaser from 'phaser';
import { Cavern } from './cavern.js';
import { RAMPS } from './level.js';

export async function start(host: Phaser.Types.Core.GameConfig): Promise<Phaser.Game> {
  return new Phaser.Game({
    ...host,
    physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 900 } } },
    plugins: { scene: [await caromPlugin({ tileType: ({ index }) => RAMPS[index] })] },
    scene: Cavern,
  });
}
