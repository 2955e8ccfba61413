import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { outOfLine } from '../../runtime/out-of-line.js';
import type { Entity } from './entity.js';
import { indexOf } from './store.js';
import type { Side } from './types.js';

const askForSides = /* @__PURE__ */ outOfLine((entity: Entity): number => {
  const { store } = entity;
  const index = indexOf(entity);
  store.refresh();
  const at = entity.slot + store.touchingField;
  return at >= 0 ? heap.i32[at] : core._boxTouching(store.address, index);
});

/** A live view of the sides that an entity touches. */
export class Touching implements Readonly<Record<Side, boolean>> {
  declare readonly up: boolean;
  declare readonly right: boolean;
  declare readonly down: boolean;
  declare readonly left: boolean;
  readonly #entity: Entity;

  // Own properties, so that it can be spread, logged and compared. All views share the functions, and so one shape.
  static #sides: PropertyDescriptorMap | undefined;

  static #side(bit: number): PropertyDescriptor {
    return {
      enumerable: true,
      get(this: Touching) {
        const entity = this.#entity;
        const at = entity.slot + entity.store.touchingField;
        return ((at >= 0 ? heap.i32[at] : askForSides(entity)) & bit) !== 0;
      },
    };
  }

  constructor(entity: Entity) {
    const side = Touching.#side;
    Touching.#sides ??= { up: side(2), right: side(4), down: side(8), left: side(1) };
    this.#entity = entity;
    Object.defineProperties(this, Touching.#sides);
  }
}
