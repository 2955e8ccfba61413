// Calls each collider's callbacks, with the arguments that Arcade would give them.
import type { World } from '../index.js';
import type { ArcadeWorld, Body, Collider, Layer, Tile } from './arcade.js';
import type { Party } from './party.js';
import { forEachNearPair, overlapTimes, passedThrough } from './paths.js';
import { isParty, mayMeet, type Rule } from './rules.js';
import { isLeftToArcade } from './tiles.js';
import { Twin } from './twin.js';

/** Arcade's own test, and separation, of one pair. */
type Resolve = (a: object, b: object, callback: unknown, process: unknown, context: unknown) => boolean;

const isLive = (collider: Collider, a: Twin, b = a): boolean => collider.active && a.body.enable && b.body.enable;

function allows({ processCallback, callbackContext }: Collider, a: object, b: object): boolean {
  return processCallback?.call(callbackContext, a, b) !== false;
}

function tell({ collideCallback, callbackContext }: Collider, a: object, b: object): void {
  collideCallback?.call(callbackContext, a, b);
}

export class Callbacks {
  /** Pairs that a process callback let pass. They are not stopped until they are clear of each other. */
  #passing: [Twin, Twin][] = [];

  constructor(
    private readonly arcade: ArcadeWorld,
    private readonly world: World<Body>,
    private readonly twins: ReadonlyMap<Body, Twin>,
  ) {}

  /** Before the step, asks the process callbacks about the pairs that are about to meet. */
  askBefore(blocking: readonly Rule[]): void {
    this.#passing = this.#passing.filter(([a, b]) => {
      if (a.entity.removed || b.entity.removed) return false;
      const [enter, leave] = overlapTimes(a, b);
      if (enter < 0 && leave > 0) return true;
      a.entity.ignore(b.entity, false);
      return false;
    });
    for (const rule of blocking) {
      const { collider, second } = rule;
      if (!collider.processCallback || !isParty(second)) continue;
      this.#forEachPair(rule, second, (a, b) => {
        if (needsArcade(a, b) || !isLive(collider, a, b)) return;
        const [enter, leave] = overlapTimes(a, b);
        if (enter >= Math.min(leave, 1) || leave <= 0) return;
        if (allows(collider, a.object, b.object) || blocking.some((other) => alwaysBlocks(other, a, b))) return;
        a.entity.ignore(b.entity);
        if (!this.#passing.some((pair) => pair.includes(a) && pair.includes(b))) this.#passing.push([a, b]);
      });
    }
  }

  /** `isMirrored` is false if the whole layer is left to Arcade. */
  tellOfTiles(rule: Rule, layer: Layer, isMirrored: boolean): void {
    const { collider } = rule;
    for (const twin of rule.first.twins) {
      if (!isLive(collider, twin) || !layer.layer) continue;
      if (collider.overlapOnly || collider.processCallback || !isMirrored || twin.role !== 'free') {
        this.#resolve(collider, twin.object, layer);
        continue;
      }
      if (collider.collideCallback || twin.body.onCollide) this.#tellOfTileTouches(collider, twin, layer);
      if (!twin.isNearOddTile || !isLive(collider, twin)) continue;
      this.#resolve(collider, twin.object, layer, (_, tile) => isLeftToArcade(tile as Tile));
    }
  }

  tellOfBodies(rule: Rule, second: Party): void {
    this.#tellOfTouches(rule, second);
    const { collider, first } = rule;
    if (collider.overlapOnly) {
      this.#forEachPair(rule, second, (a, b) => {
        if (!isLive(collider, a, b)) return;
        if (passedThrough(a, b)) this.#tellOfOverlap(collider, a, b);
        else this.#resolve(collider, a.object, b.object);
      });
      return;
    }
    const seeks = (twin: Twin): boolean => twin.role === 'arcade' || (twin.role === 'fixed' && twin.isDynamic);
    const resolve = (a: Twin, b: Twin): void => {
      if (needsArcade(a, b) && isLive(collider, a, b) && mayMeet(a.body, b.body, second)) {
        this.#resolve(collider, a.object, b.object);
      }
    };
    const { world, twins } = this;
    forEachNearPair(world, twins, first.twins.filter(seeks), second, (a, b) => {
      if (first !== second || !seeks(b) || a.entity.id < b.entity.id) resolve(a, b);
    });
    if (first === second) return;
    forEachNearPair(world, twins, second.twins.filter(seeks), first, (b, a) => seeks(a) || resolve(a, b));
  }

  #tellOfTileTouches(collider: Collider, twin: Twin, layer: Layer): void {
    for (const { other: tile } of twin.touches) {
      if (tile instanceof Twin || tile.tilemapLayer !== layer || !isLive(collider, twin)) continue;
      tell(collider, twin.object, tile);
      if (twin.body.onCollide) this.arcade.emit('tilecollide', twin.object, tile, twin.body);
    }
  }

  /** An overlap that was added before the pair's collider hears of the touch too, as Arcade has not yet parted them. */
  #tellOfTouches(rule: Rule, second: Party): void {
    const { collider } = rule;
    for (const a of rule.first.twins) {
      for (const touch of a.touches) {
        const b = touch.twin === a ? touch.other : touch.twin;
        if (touch.toldBy === rule || !(b instanceof Twin) || !second.has(b) || !isLive(collider, a, b)) continue;
        if (!mayMeet(a.body, b.body, second)) continue;
        if (collider.overlapOnly) {
          if (!touch.toldBy) this.#tellOfOverlap(collider, a, b);
          continue;
        }
        if (!touch.toldBy && (a.body.onCollide || b.body.onCollide)) {
          this.arcade.emit('collide', a.body.gameObject, b.body.gameObject, a.body, b.body);
        }
        touch.toldBy = rule;
        tell(collider, a.object, b.object);
      }
    }
  }

  #tellOfOverlap(collider: Collider, a: Twin, b: Twin): void {
    if (a.body.checkCollision.none || b.body.checkCollision.none || !allows(collider, a.object, b.object)) return;
    if (a.body.onOverlap || b.body.onOverlap) {
      this.arcade.emit('overlap', a.body.gameObject, b.body.gameObject, a.body, b.body);
    }
    tell(collider, a.object, b.object);
  }

  /** The smaller party does the looking. */
  #forEachPair({ collider, first }: Rule, second: Party, visit: (a: Twin, b: Twin) => void): void {
    const oncePerPair = first === second && !(collider.overlapOnly && collider.object2);
    const offer = (a: Twin, b: Twin): void => {
      if (mayMeet(a.body, b.body, second) && (!oncePerPair || a.entity.id < b.entity.id)) visit(a, b);
    };
    if (first.twins.length <= second.twins.length) forEachNearPair(this.world, this.twins, first.twins, second, offer);
    else forEachNearPair(this.world, this.twins, second.twins, first, (b, a) => offer(a, b));
  }

  #resolve(collider: Collider, a: object, b: object, process = collider.processCallback): void {
    const resolve = (collider.overlapOnly ? this.arcade.overlap : this.arcade.collide) as Resolve;
    resolve.call(this.arcade, a, b, collider.collideCallback, process, collider.callbackContext);
  }
}

function needsArcade(a: Twin, b: Twin): boolean {
  return a.role === 'arcade' || b.role === 'arcade' || (a.role === 'fixed' && b.role === 'fixed');
}

function alwaysBlocks({ collider, first, second }: Rule, a: Twin, b: Twin): boolean {
  if (collider.processCallback || !isParty(second)) return false;
  return (first.has(a) && second.has(b)) || (first.has(b) && second.has(a));
}
