import type { Stadium } from '../index.js';
import type { Theme } from './options.js';
import type { Scene } from './scene.js';

const STRIPE = 60;

/** The colour of all that is not pitch. Authors of hockey stadiums draw for a hard floor, and leave `bg.color` unset. */
export function surroundOf({ bg }: Stadium, theme: Required<Theme>): number {
  return bg.type === 'hockey' ? theme.floor : bg.color;
}

export function drawPitch(scene: Scene, stadium: Stadium): void {
  const { context, theme } = scene;
  const { type, width, height, kickOffRadius, cornerRadius, goalLine } = stadium.bg;
  if (type === 'none' || !(width > 0 && height > 0 && width + height < 1e9)) return;
  const corner = Math.max(0, Math.min(cornerRadius, width, height));
  const outline = () => {
    context.beginPath();
    context.moveTo(0, -height);
    context.arcTo(width, -height, width, 0, corner);
    context.arcTo(width, height, 0, height, corner);
    context.arcTo(-width, height, -width, 0, corner);
    context.arcTo(-width, -height, 0, -height, corner);
    context.closePath();
  };
  /** Half the pitch's height at some x, which is less within a corner. */
  const reachAt = (x: number) => {
    const into = Math.min(corner, Math.max(0, Math.abs(x) - (width - corner)));
    return height - corner + Math.sqrt(corner * corner - into * into);
  };

  outline();
  if (type === 'hockey') {
    scene.fill(theme.ice);
  } else {
    scene.fill(theme.grass);
    context.save();
    if (corner > 0) context.clip();
    mow(scene, width, height);
    context.restore();
  }

  outline();
  scene.line(0, -height, 0, height);
  if (kickOffRadius > 0) scene.circle(0, 0, kickOffRadius);
  scene.stroke(theme.marking, 2.5, 0.55);

  if (type !== 'hockey' || !(goalLine > 0 && goalLine < width)) return;
  for (const x of [goalLine - width, width - goalLine]) {
    context.beginPath();
    scene.line(x, -reachAt(x), x, reachAt(x));
    scene.stroke(x < 0 ? theme.red : theme.blue, 2.5, 0.8);
  }
}

function mow(scene: Scene, width: number, height: number): void {
  const stripe = width / Math.max(1, Math.round(width / STRIPE));
  if (stripe < 4 * scene.px) return;
  const first = 2 * Math.floor(Math.max(0, scene.left + width) / (2 * stripe));
  const end = Math.min(width - stripe / 2, scene.right);
  scene.context.beginPath();
  for (let x = first * stripe - width; x < end; x += 2 * stripe) scene.context.rect(x, -height, stripe, 2 * height);
  scene.fill(scene.theme.marking, 0.045);
}
