// Warnings for each guess at what is solid. Each says what to change in the editor, and which option to pass instead.
import { describe } from '../files/faults.js';
import { isScenery, isSolidName } from './conventions.js';
import type { Editor } from './draft.js';
import type { SolidityRule } from './level.js';
import { hasParallax, isIntGridValue, oneWayOf, type Piece } from './rules.js';
import { countOf, hasOnlySlopes, isBareShape, type LayerSurvey, type Use } from './survey.js';
import { PLATFORM, SLOPE, WATER } from './vocabulary.js';

/** A layer of ground that is fuller than this is a floor seen from above. */
const CARPET = 0.75;
const MOST_LISTED = 10;

function listed(names: readonly string[]): string {
  const different = [...new Set(names)];
  return different.slice(0, MOST_LISTED).join(', ') + (different.length > MOST_LISTED ? ' and more' : '');
}

/** What a designer would look for. */
export function nameOf(piece: Piece): string {
  const label = piece.name || piece.type;
  const known = label && ` (${describe(label)})`;
  if (piece.kind === 'object') return `object ${piece.id}${known}`;
  return piece.tileset
    ? `tile ${piece.index}${known} of tileset ${describe(piece.tileset)}`
    : `tile ${piece.id}${known}`;
}

/** What the options know a piece by. */
const keyOf = (piece: Piece): string => describe(piece.type || piece.name || `${piece.id}`);

const namesIn = (uses: readonly Use[]): string =>
  listed(uses.map(({ piece }) => (isIntGridValue(piece) ? `value ${keyOf(piece)}` : nameOf(piece))));

function advice(editor: Editor, layerName: string, solid: boolean | 'marked'): string {
  const rename = solid ? 'put Solid in its name, and no word such as Background' : 'put Decor in its name';
  const change = editor === 'Tiled' ? `give the layer the property solid = ${solid}` : rename;
  return `in ${editor}, ${change}; or pass solid: { ${describe(layerName)}: ${describe(solid)} }`;
}

/** What the doubts about a layer need to know of all the layers. */
function factsOf(layers: readonly LayerSurvey[]) {
  const solid = layers.flatMap((survey) => survey.solid);
  const isGround = ({ piece, verdict }: Use) =>
    !oneWayOf(verdict) && (piece.kind === 'tile' || verdict.rule !== 'shape');
  return {
    collisionLayer: layers.find((survey) => survey.marks.named === 'collision' && survey.solid.length > 0),
    hasCarpet: layers.some(({ marks, fullness }) => marks.named === 'ground' && fullness > CARPET),
    hasSolidName: layers.some(({ marks }) => isSolidName(marks.named)),
    /** Ledges and props are solid, but nothing that they could stand on. */
    lacksGround: solid.length > 0 && !solid.some((use) => !use.verdict.dynamic && isGround(use)),
    solidValues: solid.filter(({ piece }) => isIntGridValue(piece)).length,
  };
}

/** The doubts about one layer. */
class LayerDoubts {
  constructor(
    private readonly survey: LayerSurvey,
    private readonly level: ReturnType<typeof factsOf>,
    private readonly editor: Editor,
  ) {}

  list(): string[] {
    const doubts = [
      this.guessed(),
      this.scenery(),
      this.leftOpen(),
      this.tooSolid(),
      this.besideCollision(),
      this.intGridValues(),
      this.unreadValues(),
      ...this.names(),
    ];
    return doubts.flatMap((doubt) => (doubt ? `layer ${describe(this.survey.layer.name)} ${doubt}` : []));
  }

  private ruled(solid: boolean, ...rules: SolidityRule[]): Use[] {
    return this.survey.uses.filter(({ verdict }) => verdict.solid === solid && rules.includes(verdict.rule));
  }

  private otherwise(solid: boolean | 'marked'): string {
    return `If that is wrong: ${advice(this.editor, this.survey.layer.name, solid)}`;
  }

  private guessed(): string | undefined {
    const { leaning, layer, marks } = this.survey;
    if (leaning === 'solid') {
      const what = marks.named ? 'by its name' : `where it has ${namesIn(this.ruled(true, 'guess'))}`;
      return `was taken to be solid ${what}, though it is not marked. To make sure: ${advice(this.editor, layer.name, true)}`;
    }
    if (leaning === 'marked') {
      return `is full, so ${namesIn(this.ruled(false, 'guess'))} was taken to be open floor. ${this.otherwise(true)}`;
    }
    if (leaning !== 'passable' || layer.type !== 'IntGrid') return undefined;
    return `was taken not to be solid, since another IntGrid is named for collision. ${this.otherwise(true)}`;
  }

  /** Scenery whose tiles say that they collide. */
  private scenery(): string | undefined {
    const { layer, marks, isBackdrop } = this.survey;
    if (layer.kind !== 'tiles' || marks.solid !== undefined || !(isScenery(marks.named) || isBackdrop))
      return undefined;
    const why = hasParallax(layer) ? 'has parallax' : 'is named as scenery';
    const blocking = this.ruled(true, 'property');
    if (blocking.length)
      return `${why}, but its ${namesIn(blocking)} is marked solid, and collides. ${this.otherwise(false)}`;
    const passed = this.ruled(false, 'guess', 'layer-name', 'parallax').filter(
      ({ piece, marks: own, verdict }) =>
        own.solid ||
        verdict.shapes.length > 0 ||
        (isIntGridValue(piece) && (hasParallax(layer) || isSolidName(own.named))),
    );
    if (passed.length === 0) return undefined;
    const marked = passed.some(({ piece }) => isIntGridValue(piece)) || 'marked';
    return `${why}, so its ${namesIn(passed)} does not collide there. ${this.otherwise(marked)}`;
  }

  /** What looks like ground or walls, and is not solid. */
  private leftOpen(): string | undefined {
    const { layer, marks, uses, fullness } = this.survey;
    const open = this.ruled(false, 'unmarked');
    if (open.length === 0) return undefined;
    if (layer.kind === 'objects') {
      const isNameless = (piece: Piece) => !piece.name && !piece.type && Object.keys(piece.properties).length === 0;
      const shapes = open.filter(
        ({ piece, marks: own }) =>
          isBareShape(piece) && (isNameless(piece) || [own.named, marks.named].includes('ground')),
      );
      if (shapes.length === 0) return undefined;
      const { piece } = shapes[0];
      const change = this.editor === 'Tiled' ? 'give it the property solid' : 'tag it Solid';
      const byName = `If that is wrong: in ${this.editor}, ${change}; or pass solid: { ${keyOf(piece)}: true }`;
      const how = piece.name || piece.type ? byName : this.otherwise(true);
      return `has objects that look like walls, but are not solid: ${namesIn(shapes)}. ${how}`;
    }
    // Beside a layer for collision, or a floor seen from above, it is art.
    const isArt = this.level.collisionLayer || this.level.hasCarpet;
    const mayBeGround = marks.named === 'ground' || this.level.lacksGround || hasOnlySlopes(this.survey);
    if (!mayBeGround || isArt || fullness > CARPET || countOf(open) < countOf(uses) / 2) return undefined;
    return `may be ground, but ${countOf(open)} of its tiles are not marked, and so not solid. ${this.otherwise(true)}`;
  }

  /** What is solid only because its layer is. */
  private tooSolid(): string | undefined {
    const { isWalledUp, uses, layer } = this.survey;
    const byLayer = this.ruled(true, 'layer-name');
    if (isWalledUp && this.ruled(true, 'layer-name', 'int-grid').length > 0) {
      return `is solid from edge to edge. ${this.otherwise(false)}`;
    }
    // Where some are marked as walls, the others may well be meant as something else.
    const isTiles = layer.kind === 'tiles';
    const isMarked = ({ marks }: Use) => (isTiles ? marks.stated : isSolidName(marks.named)) && !marks.surface.oneWay;
    const others = byLayer.filter(({ piece, marks, verdict }) =>
      isTiles ? verdict.shapes.length === 0 : (piece.name || piece.type) && marks.named === undefined,
    );
    if (others.length === 0 || this.editor !== 'Tiled' || !uses.some(isMarked)) return undefined;
    return `is solid by its name, though only some of what is in it is marked so, and not ${namesIn(others)}. ${this.otherwise('marked')}`;
  }

  /** Art that collides, in a level that has a layer of its own for that. */
  private besideCollision(): string | undefined {
    const { layer, marks } = this.survey;
    const own = this.level.collisionLayer;
    if (!own || marks.named === 'collision' || layer.kind !== 'tiles' || layer.type === 'IntGrid') return undefined;
    if (this.ruled(true, 'shape', 'layer-name').every(({ verdict }) => oneWayOf(verdict))) return undefined;
    return `is solid too, beside ${describe(own.layer.name)}. ${this.otherwise(false)}`;
  }

  private intGridValues(): string | undefined {
    const { marks } = this.survey;
    const values = this.ruled(true, 'int-grid');
    if (values.length === 0 || this.level.solidValues < 2) return undefined;
    if (marks.named === 'ground' && !this.level.hasSolidName) return undefined;
    const options = `{ ${describe(values[0].piece.type || this.survey.layer.name)}: false }`;
    return `has ${namesIn(values)}, taken to be solid only for being in an IntGrid. If that is wrong: in LDtk, put the value in a group named Decor; or pass solid: ${options}`;
  }

  private unreadValues(): string | undefined {
    const { layer, marks, uses } = this.survey;
    const faults = [{ piece: layer, marks }, ...uses.filter(({ verdict }) => verdict.rule !== 'option')].flatMap(
      ({ piece, marks: { unread } }) =>
        unread.map((key) => {
          const owner = piece.kind === 'tile' || piece.kind === 'object' ? ` on ${nameOf(piece)}` : '';
          return `${describe(key)} = ${describe(piece.properties[key])}${owner}`;
        }),
    );
    if (faults.length === 0) return undefined;
    return `has values that were not understood, and count for nothing: ${listed(faults)}. In ${this.editor}, write true or false, a side for a one-way, or a number for a surface; or pass a rule as solid`;
  }

  /** Names that mean one thing in some games and another in others. */
  private names(): (string | undefined)[] {
    const { uses, marks } = this.survey;
    const about = (word: RegExp, doubtful: (use: Use) => boolean, text: (key: string) => string) => {
      const found = uses.filter(
        (use) => use.verdict.rule !== 'option' && use.marks.words.some((name) => word.test(name)) && doubtful(use),
      );
      return found.length ? `has ${namesIn(found)}, ${text(keyOf(found[0].piece))}` : undefined;
    };
    const isTwoWay = ({ verdict }: Use) => verdict.solid && oneWayOf(verdict) === undefined;
    const isBlock = ({ piece, verdict: { solid, own, shapes } }: Use) =>
      solid && piece.kind === 'tile' && shapes.length === 0 && !own.floor && !own.ceiling;
    const [oneWay, slope, solid] =
      this.editor === 'Tiled'
        ? ['give it the property oneWay', 'draw its shape in the collision editor, or', 'give it the property solid']
        : ['put OneWay in its name', 'there is no way to draw one, so', 'put Solid in its name'];
    return [
      about(
        PLATFORM,
        isTwoWay,
        (key) =>
          `solid from every side. To jump through it: in ${this.editor}, ${oneWay}; or pass types: { ${key}: { oneWay: true } }`,
      ),
      about(
        SLOPE,
        isBlock,
        (key) =>
          `a slope with no shape, and so a block. In ${this.editor}, ${slope} pass types: { ${key}: { floor: [left, right] } }`,
      ),
      about(
        WATER,
        ({ verdict }) => verdict.rule === 'name' && !verdict.solid && isSolidName(marks.named),
        (key) =>
          `which can be entered. If it should block: in ${this.editor}, ${solid}; or pass solid: { ${key}: true }`,
      ),
    ];
  }
}

export function doubtsOf(layers: readonly LayerSurvey[], editor: Editor): string[] {
  const facts = factsOf(layers);
  return layers.flatMap((survey) => new LayerDoubts(survey, facts, editor).list());
}

/** The warning for a level that has no wall at all. */
export function nothingSolid(layers: readonly LayerSurvey[], editor: Editor): string {
  const names = listed(layers.map(({ layer }) => describe(layer.name)));
  const likeliest = layers.find(
    ({ uses, fullness }) => fullness < 1 && uses.some(({ verdict }) => verdict.rule === 'unmarked'),
  );
  const how = `. To make a layer solid: ${advice(editor, likeliest?.layer.name ?? 'Walls', true)}`;
  return `nothing came out solid; say what is with the \`solid\` option (the layers are ${names || 'none'})${how}`;
}
