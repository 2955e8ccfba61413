import { CaromError } from '../../runtime/errors.js';
import { isWhole } from '../values.js';
import { malformed, parseJson } from '../wire/bytes.js';

type Pairs = [name: string, number: number][];

/**
 * Names spawned things by who made them and how many of that kind they had made before. An id depends on all that
 * everyone spawned earlier, so a late word from another player changes it; such a key stays.
 */
export class SpawnKeys {
  #ids = new Map<string, number>();
  #keys = new Map<number, string>();
  /** By `kind:owner`. */
  #counts = new Map<string, number>();
  /** Undefined once something has changed. */
  #saved: string | undefined = '';

  get size(): number {
    return this.#ids.size;
  }

  add(id: number, kind: string, owner: number): string {
    if (this.#keys.has(id)) throw new CaromError('bad-argument', `${id} has the key ${this.#keys.get(id)} already`);
    const series = `${kind}:${owner}`;
    let count = (this.#counts.get(series) ?? 0) + 1;
    while (this.#ids.has(`${series}:${count}`)) count++;
    const key = `${series}:${count}`;
    this.#counts.set(series, count);
    this.#ids.set(key, id);
    this.#keys.set(id, key);
    this.#saved = undefined;
    return key;
  }

  keyOf(id: number): string | undefined {
    return this.#keys.get(id);
  }

  idOf(key: string): number | undefined {
    return this.#ids.get(key);
  }

  keepOnly(exists: (id: number) => boolean): void {
    for (const [key, id] of this.#ids) {
      if (exists(id)) continue;
      this.#ids.delete(key);
      this.#keys.delete(id);
      this.#saved = undefined;
    }
  }

  forgetOwner(owner: number): void {
    for (const series of this.#counts.keys()) {
      if (series.endsWith(`:${owner}`) && this.#counts.delete(series)) this.#saved = undefined;
    }
  }

  /** Empty for a game that has no keys. */
  save(): string {
    this.#saved ??= this.#ids.size + this.#counts.size > 0 ? JSON.stringify([[...this.#ids], [...this.#counts]]) : '';
    return this.#saved;
  }

  load(saved: string): void {
    if (saved === this.#saved) return;
    const [ids, counts] = readSpawnKeys(saved);
    this.#ids = new Map(ids);
    this.#keys = new Map(ids.map(([key, id]) => [id, key]));
    this.#counts = new Map(counts);
    this.#saved = saved;
  }
}

export function readSpawnKeys(saved: string): [ids: Pairs, counts: Pairs] {
  const lists = saved === '' ? [[], []] : parseJson(saved);
  const isPair = (pair: unknown) => Array.isArray(pair) && typeof pair[0] === 'string' && isWhole(pair[1], 0, 2 ** 48);
  if (
    !Array.isArray(lists) ||
    lists.length !== 2 ||
    !lists.every((list) => Array.isArray(list) && list.every(isPair))
  ) {
    throw malformed('its spawn keys are malformed');
  }
  return lists as [Pairs, Pairs];
}
