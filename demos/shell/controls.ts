import { el } from './dom.js';

export interface TouchLayout<Action> {
  /** A thumb stick on the left, which holds these actions. */
  stick?: { left: Action; right: Action; up?: Action; down?: Action };
  /** Round buttons on the right: the action and its label. */
  buttons?: readonly (readonly [Action, string])[];
}

/** Named actions, held by keys (as `KeyboardEvent.code`) or by fingers. Call `poll` at the start of each step. */
export class Controls<Action extends string> {
  /** What is holding each action now: a key's code, or the name of a touch control. */
  readonly #holders = new Map<Action, Set<string>>();
  #fresh = new Set<Action>();
  #pressed = new Set<Action>();
  #covered = 0;

  constructor(stage: HTMLElement, keys: Record<Action, readonly string[]>, touch: TouchLayout<NoInfer<Action>> = {}) {
    const actionsOf = (code: string) => (Object.keys(keys) as Action[]).filter((name) => keys[name].includes(code));
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToPage(event)) return;
      for (const action of actionsOf(event.code)) {
        event.preventDefault();
        this.#set(action, event.code, true);
      }
    });
    addEventListener('keyup', (event) => {
      for (const action of actionsOf(event.code)) this.#set(action, event.code, false);
    });
    // A key that is let go in another window sends no keyup here.
    addEventListener('blur', () => this.#holders.clear());

    if (!touch.stick && !touch.buttons) return;
    const buttons = (touch.buttons ?? []).map(([action, label]) => this.#button(action, label));
    const stick = touch.stick ? this.#stick(touch.stick) : el('div');
    const deck = el('div.touch', {}, stick, el('div.touch-buttons', {}, ...buttons));
    stage.append(deck);
    new ResizeObserver(() => {
      this.#covered = deck.offsetHeight && stage.clientHeight - deck.offsetTop;
    }).observe(deck);
  }

  /** The CSS px at the bottom of the stage that the touch controls take: a camera keeps the player above them. */
  get covered(): number {
    return this.#covered;
  }

  /** Takes in the presses since the last call, so that a tap shorter than a step still counts for one. */
  poll(): void {
    [this.#pressed, this.#fresh] = [this.#fresh, this.#pressed];
    this.#fresh.clear();
  }

  held(action: Action): boolean {
    return this.#pressed.has(action) || Boolean(this.#holders.get(action)?.size);
  }

  /** True for the one step in which the action began. */
  pressed(action: Action): boolean {
    return this.#pressed.has(action);
  }

  /** -1, 0 or 1. */
  axis(negative: Action, positive: Action): number {
    return Number(this.held(positive)) - Number(this.held(negative));
  }

  #set(action: Action | undefined, holder: string, down: boolean): void {
    if (!action) return;
    const holders = this.#holders.get(action) ?? new Set();
    this.#holders.set(action, holders);
    if (down && holders.size === 0) this.#fresh.add(action);
    if (down) holders.add(holder);
    else holders.delete(holder);
  }

  #button(action: Action, label: string): HTMLElement {
    const button = el('div.touch-button', { role: 'button' }, label);
    trackFinger(button, (finger) => this.#set(action, 'button', finger !== null));
    return button;
  }

  #stick(actions: NonNullable<TouchLayout<Action>['stick']>): HTMLElement {
    const knob = el('div');
    const stick = el('div.touch-stick', {}, knob);
    trackFinger(stick, (finger) => {
      const box = stick.getBoundingClientRect();
      const x = finger ? (2 * (finger.clientX - box.left)) / box.width - 1 : 0;
      const y = finger ? (2 * (finger.clientY - box.top)) / box.height - 1 : 0;
      const length = Math.hypot(x, y);
      // Eight equal sectors (sin 22.5° is 0.38) around a dead centre.
      const threshold = Math.max(0.22, 0.38 * length);
      this.#set(actions.left, 'stick', x < -threshold);
      this.#set(actions.right, 'stick', x > threshold);
      this.#set(actions.up, 'stick', y < -threshold);
      this.#set(actions.down, 'stick', y > threshold);
      const reach = box.width / 2 / Math.max(1, length / 0.6);
      knob.style.transform = `translate(${x * reach}px, ${y * reach}px)`;
    });
    return stick;
  }
}

/** Keys typed into a field, or aimed at a focused control, are not the game's. */
function belongsToPage(event: KeyboardEvent): boolean {
  if (!(event.target instanceof Element)) return false;
  if (event.target.closest('input:not([readonly]), textarea, select, dialog, [contenteditable]')) return true;
  return event.target.closest('button, a, summary') !== null && ['Space', 'Enter'].includes(event.code);
}

/** Reports the finger on an element as it lands and moves, and null when it lifts. */
function trackFinger(element: HTMLElement, report: (finger: PointerEvent | null) => void): void {
  let id: number | null = null;
  element.onpointerdown = (event) => {
    id = event.pointerId;
    element.setPointerCapture(id);
    element.classList.add('down');
    report(event);
  };
  element.onpointermove = (event) => event.pointerId === id && report(event);
  element.onpointerup = element.onpointercancel = (event) => {
    if (event.pointerId !== id) return;
    id = null;
    element.classList.remove('down');
    report(null);
  };
  element.oncontextmenu = (event) => event.preventDefault();
}
