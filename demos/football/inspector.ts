import { canCollide, type Disc, type FlagName, Flags, type Match, type Wall } from 'carom';
import { type Camera, trace } from 'carom/draw';
import { el, note, section, setText, toggle } from '../shell/index.js';

type Vector = { x: number; y: number };
const distance = (a: Vector, b: Vector) => Math.hypot(a.x - b.x, a.y - b.y);

type FlagField = 'cGroup' | 'cMask';
const FIELDS = [
  ['cGroup', 'what it is'],
  ['cMask', 'what it hits'],
] as const;

/** Outlines all that collides with one disc, and shows that disc's flags as checkboxes. */
export class Inspector {
  readonly #summary = el('p.note', { id: 'collides' });
  readonly #locked = note("The match sets a player's cMask.");
  readonly #boxes: { field: FlagField; bits: number; input: HTMLInputElement }[] = [];
  readonly #details = el('div.inspector', { hidden: true }, this.#summary);
  readonly #switch = toggle('Show what collides', false, (on) => this.#enable(on));
  readonly element = section(
    'Flags',
    this.#switch,
    note('Click any disc to pick it; with this on, a tap does too.'),
    this.#details,
  );
  #disc: Disc | null = null;

  constructor() {
    for (const [field, meaning] of FIELDS) {
      const chips = (Object.keys(Flags) as FlagName[]).map((name) => this.#chip(field, name));
      this.#details.append(el('fieldset', {}, el('legend', {}, el('code', {}, field), ` ${meaning}`), ...chips));
    }
    this.#details.append(this.#locked);
  }

  get shown(): boolean {
    return !this.#details.hidden;
  }

  /** Picks the disc whose edge is nearest to a point, if there is one within `slack`. */
  pick(match: Match, point: Vector, slack: number): void {
    const near = match.world.discs.filter((disc) => distance(disc, point) < disc.radius + slack);
    const edge = (disc: Disc) => Math.abs(distance(disc, point) - disc.radius);
    const [disc] = near.sort((a, b) => edge(a) - edge(b));
    if (!disc) return;
    this.#disc = disc;
    this.#enable(true);
  }

  draw(context: CanvasRenderingContext2D, camera: Camera, match: Match, positionOf: (disc: Disc) => Vector): void {
    if (this.#details.hidden) return;
    const { discs, planes, segments, vertexes } = match.world;
    const disc = this.#disc && discs.includes(this.#disc) ? this.#disc : match.ball;
    this.#disc = disc;
    const others = discs.filter((other) => other !== disc && canCollide(disc, other));
    // A disc that cannot move is never tested against walls.
    const walls: Wall[] = disc.invMass === 0 ? [] : [...planes, ...segments, ...vertexes];
    const hit = walls.filter((wall) => canCollide(disc, wall));
    this.#report(match, disc, others.length, hit.length);

    const ring = (each: Disc, color: string) => {
      const { x, y } = positionOf(each);
      context.beginPath();
      context.arc(x, y, Math.max(0, each.radius) + 4 / camera.zoom, 0, 2 * Math.PI);
      context.strokeStyle = color;
      context.stroke();
    };
    context.save();
    context.fillStyle = '#0b101680';
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    camera.apply(context);
    context.lineWidth = 3 / camera.zoom;
    context.strokeStyle = '#5dff9d';
    context.beginPath();
    for (const wall of hit) trace(context, wall);
    context.stroke();
    for (const other of others) ring(other, '#5dff9d');
    ring(disc, '#ffc94d');
    context.restore();
  }

  #report(match: Match, disc: Disc, discs: number, walls: number): void {
    const player = match.players.find((each) => each.disc === disc);
    const index = match.world.discs.indexOf(disc);
    const name = player ? `This ${player.team} player` : index === 0 ? 'The ball' : `Disc ${index}`;
    const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;
    setText(this.#summary, `${name} collides with ${count(discs, 'disc')} and ${count(walls, 'wall')}.`);
    this.#locked.hidden = !player;
    for (const { field, bits, input } of this.#boxes) {
      input.checked = (disc[field] & bits) === bits;
      input.disabled = field === 'cMask' && player !== undefined;
    }
  }

  #chip(field: FlagField, name: FlagName): HTMLElement {
    const bits = Flags[name];
    const input = el('input', { type: 'checkbox', ariaLabel: `${field} ${name}` });
    input.onchange = () => {
      const disc = this.#disc;
      if (disc && !disc.removed) disc[field] = input.checked ? disc[field] | bits : disc[field] & ~bits;
    };
    this.#boxes.push({ field, bits, input });
    return el('label.chip', {}, input, name);
  }

  #enable(on: boolean): void {
    this.#details.hidden = !on;
    const input = this.#switch.querySelector('input');
    if (input) input.checked = on;
  }
}
