import { hex } from '../../element/dom.js';
import { type Kit, stripesOf } from '../../element/kit.js';
import type { Team } from '../../index.js';

const [INK, WHITE] = [0x0b1016, 0xffffff];

/** What a host can choose from besides the usual. Red's are warm and blue's cool, so that any two can be told apart. */
export const KITS: Readonly<Record<Team, Readonly<Record<string, Kit>>>> = {
  red: {
    'Red and white': { angle: 0, text: INK, stripes: [0xe5383b, WHITE, 0xe5383b] },
    'Red and black': { angle: 60, text: WHITE, stripes: [0xe5383b, 0x23232b, 0xe5383b] },
    Orange: { angle: 0, text: INK, stripes: [0xff9f1c] },
    'Gold and red': { angle: 90, text: INK, stripes: [0xd62839, 0xffd23f, 0xd62839] },
  },
  blue: {
    'Sky and white': { angle: 0, text: INK, stripes: [0x6ec6ff, WHITE, 0x6ec6ff] },
    'Blue and black': { angle: 60, text: WHITE, stripes: [0x2f6bff, 0x23232b, 0x2f6bff] },
    Violet: { angle: 0, text: WHITE, stripes: [0x7d55e0] },
    'Teal and navy': { angle: 90, text: WHITE, stripes: [0x14b8a6, 0x173a70] },
  },
};

/** Paints an element like a disc of the team. */
export function dress({ style }: HTMLElement, kit: Kit): void {
  style.background = stripesOf(kit, kit.angle);
  style.color = hex(kit.text);
}
