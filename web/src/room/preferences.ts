import { MatchSounds } from '../element/index.js';
import { recall, remember } from './storage.js';

const ZOOMS = [0.6, 0.8, 1, 1.25, 1.6, 2];

type Key = 'name' | 'avatar' | 'muted' | 'zoom';

/** What a player has chosen, kept in the browser. */
export class Preferences {
  readonly sounds = new MatchSounds();
  readonly #values = new Map<Key, string>();

  /** `name` comes from the page, and wins over a remembered one. */
  constructor(name: string | null) {
    for (const key of ['name', 'avatar', 'muted', 'zoom'] as const)
      this.#values.set(key, recall('localStorage', key) ?? '');
    if (name) this.#values.set('name', name);
    this.sounds.muted = this.get('muted') !== '';
  }

  get(key: Key): string {
    return this.#values.get(key) ?? '';
  }

  set(key: Key, value: string): void {
    this.#values.set(key, value);
    remember('localStorage', key, value);
  }

  get zoom(): number {
    return ZOOMS.find((zoom) => zoom === Number(this.get('zoom'))) ?? 1;
  }

  /** One step in or out. */
  zoomBy(steps: 1 | -1): void {
    this.set('zoom', String(ZOOMS[ZOOMS.indexOf(this.zoom) + steps] ?? this.zoom));
  }

  toggleSound(): void {
    this.sounds.muted = !this.sounds.muted;
    this.set('muted', this.sounds.muted ? 'yes' : '');
  }
}
