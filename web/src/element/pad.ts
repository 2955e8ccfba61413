import { Input } from '../index.js';

const { up, down, left, right, kick } = Input;

/** The bits of `Input` that each key holds, by `KeyboardEvent.code`. */
export type KeyMap = Readonly<Record<string, number>>;

export const HANDS: readonly KeyMap[] = [
  { KeyW: up, KeyS: down, KeyA: left, KeyD: right, Space: kick, KeyX: kick },
  { ArrowUp: up, ArrowDown: down, ArrowLeft: left, ArrowRight: right, Enter: kick, ShiftRight: kick },
];
/** By the standard mapping: the face buttons, shoulders and triggers kick, and the cross steers. */
const BUTTONS = [kick, kick, kick, kick, kick, kick, kick, kick, 0, 0, 0, 0, up, down, left, right];
/** CSS px that a drag must cover before it steers. */
const DRAG_DEAD_ZONE = 10;
const AXIS_DEAD_ZONE = 0.3;

/** A finger that steers: where it came down, and how far it has gone, in CSS px. */
export interface Drag {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface PadParts {
  /** Keys count while the focus is within it. */
  keyboard: HTMLElement | Window;
  hands: readonly KeyMap[];
  /** A drag that starts on it steers the first player. */
  surface: HTMLElement;
  kickButton: HTMLElement;
  /** Where a drag is measured from, if not from where it starts. */
  origin?(event: PointerEvent): { x: number; y: number };
  onDrag?(drag: Drag | null): void;
}

/** The input of one or more players, from keys, gamepads and fingers. */
export class Pad {
  /** For each player, the bits that each key or finger holds. */
  readonly #held: Map<string, number>[];
  /** Kept until they are read, so that a tap shorter than a step counts. */
  readonly #fresh: number[];

  constructor(parts: PadParts, signal: AbortSignal) {
    this.#held = parts.hands.map(() => new Map());
    this.#fresh = parts.hands.map(() => 0);
    this.#listenToKeys(parts, signal);
    this.#listenToFingers(parts, signal);
  }

  /** Each player's input bits for one step. Gamepads go to the players in turn. */
  read(): number[] {
    const inputs = this.#held.map((held, hand) => [...held.values()].reduce((a, b) => a | b, this.#fresh[hand]));
    this.#fresh.fill(0);
    for (const [index, bits] of gamepadInputs().entries()) inputs[index % inputs.length] |= bits;
    return inputs;
  }

  #listenToKeys({ keyboard, hands }: PadParts, signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent) => {
      const pressed = event.type === 'keydown';
      if (pressed && (event.ctrlKey || event.metaKey || event.altKey || isForControl(event))) return;
      for (const [hand, keys] of hands.entries()) {
        if (!Object.hasOwn(keys, event.code)) continue;
        if (pressed) event.preventDefault();
        this.#hold(hand, event.code, pressed ? keys[event.code] : 0);
      }
    };
    const letGo = () => {
      for (const held of this.#held) held.clear();
    };
    for (const type of ['keydown', 'keyup']) keyboard.addEventListener(type, onKey as EventListener, { signal });
    // A key that is let go elsewhere sends no keyup here.
    keyboard.addEventListener(keyboard instanceof Window ? 'blur' : 'focusout', letGo, { signal });
  }

  #listenToFingers({ surface, kickButton, origin, onDrag }: PadParts, signal: AbortSignal): void {
    const fingers = new Map<number, { x: number; y: number }>();
    const onPointer = (event: PointerEvent) => {
      const { type, pointerId, clientX: x, clientY: y } = event;
      const name = `finger ${pointerId}`;
      if (type === 'pointerdown') {
        surface.setPointerCapture(pointerId);
        if (event.target === kickButton) this.#hold(0, name, kick);
        else fingers.set(pointerId, origin?.(event) ?? { x, y });
      } else if (type !== 'pointermove') {
        if (fingers.delete(pointerId)) onDrag?.(null);
        this.#hold(0, name, 0);
      }
      const start = fingers.get(pointerId);
      if (!start) return;
      this.#hold(0, name, steering(x - start.x, y - start.y, DRAG_DEAD_ZONE));
      onDrag?.({ ...start, dx: x - start.x, dy: y - start.y });
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      surface.addEventListener(type, onPointer, { signal });
    }
  }

  #hold(hand: number, holder: string, bits: number): void {
    if (bits) this.#held[hand].set(holder, bits);
    else this.#held[hand].delete(holder);
    this.#fresh[hand] |= bits;
  }
}

/** Keys typed into a field, or aimed at a focused control, are not the game's. */
export function isForControl(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return false;
  if (target.closest('input:not([readonly]), textarea, select, dialog, [contenteditable]')) return true;
  return target.matches('button, a, summary') && (event.key === ' ' || event.key === 'Enter');
}

function gamepadInputs(): number[] {
  let pads: (Gamepad | null)[] = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // A page on plain http, or a frame without the permission, has none.
  }
  return pads.flatMap((pad) => {
    if (!pad) return [];
    const stick = steering(pad.axes[0] ?? 0, pad.axes[1] ?? 0, AXIS_DEAD_ZONE);
    return BUTTONS.reduce<number>((bits, bit, index) => (pad.buttons[index]?.pressed ? bits | bit : bits), stick);
  });
}

function steering(x: number, y: number, deadZone: number): number {
  // Eight equal sectors: sin 22.5° is 0.38.
  const least = Math.max(deadZone, 0.38 * Math.hypot(x, y));
  return (x < -least ? left : 0) | (x > least ? right : 0) | (y < -least ? up : 0) | (y > least ? down : 0);
}
