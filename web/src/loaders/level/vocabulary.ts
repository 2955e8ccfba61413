// The words by which people name what collides, and what does not.
import type { Labels } from './level.js';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(${patterns.join('|')})\\b`);

/** Of a layer that is there for collision alone. It allows for other languages, and for slips. */
export const COLLISION = anyOf('[ck]oll?is+i?(on|ao|oe)[a-z]{0,2}', 'collid(e|er|able)s?');
export const WALL = anyOf(
  '(solid|wall|obstacle|barrier|blocker)s?',
  'blocked|blocking|boundary|boundaries|impass[ai]ble|unwalkable|(non|not) walkable',
);
export const ONE_WAY = anyOf('one ?way( ?platform)?s?', 'jump ?(through|thru)s?', 'semi ?solids?');
/** Solid in a game that is seen from the side, but not from above. */
export const GROUND = anyOf('(ground|terrain|platform|floor|block|brick|pipe|ledge|slope|ramp)s?', 'land|bounds');
/** Of the layer in which a game takes place. */
export const MAIN = anyOf('foreground|fg|midground|world|level|main|stage');
/** Drawn behind the player, or over their head. */
export const BACKDROP = anyOf(
  '(background|backdrop|shadow|overlay)s?',
  'bg|back|behind|above|overhead|parallax',
  '(no|non|not)(?! walkable)|no(collision|collide)s?|nonsolid',
);
export const DECOR = anyOf('(deco|decor|decoration|decal)s?', 'decorative');
/** What one climbs, swims in or dies of. */
export const MEDIUM = anyOf('(ladder|rope|vine|water|lava|spike|hazard)s?', 'climb|climbable|deadly|death|kill(zone)?');
export const PASSABLE = anyOf(
  '(coin|gem|pickup|collect[ai]ble|item|trigger|sensor|checkpoint|exit|path|road)s?',
  '(teleport|teleporter|warp|portal)s?',
  '^(passable|empty|air|none)$',
);
export const ACTOR = anyOf('(spawn|spawner|player|npc)s?', 'hero|enemy|enemies');
export const PLATFORM = /^(is )?platforms?$/;
export const SLOPE = anyOf('[lr]?slopes?', 'ramps?');
/** Passable from the side, but often a wall from above. */
export const WATER = anyOf('water');

/** A name as lower-case words: "OneWay_2" is "one way", and "walllayer" is "wall layer". */
export function words(name: string): string {
  return name
    .slice(0, 200)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .replace(/(?<=[a-z]{4})(layer|map|tile|object)s?\b/g, ' $&')
    .trim();
}

/** A thing's class, name and tags, most telling first. */
export function namesOf({ type, name, tags }: Labels): string[] {
  return [type, name, ...tags].filter(Boolean);
}
