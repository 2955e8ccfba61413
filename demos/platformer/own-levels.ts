import { type ImageFault, type Level, type LevelImages, type LevelLayer, loadImages } from 'carom/tiled';
import { type Demo, el, fileOpener, messageOf, note, section, toggle } from '../shell/index.js';
import { type Found, type FoundLevel, findLevels, formatOf, pathOf, type Ticks } from './files.js';
import { likelyGround } from './rules/fit.js';

/** A visitor's level, ready to play. */
export interface OwnLevel {
  level: Level;
  images: LevelImages;
}

function faultLines(faults: ImageFault[]): string[] {
  const named = (cause: ImageFault['cause']) => {
    const names = faults.filter((fault) => fault.cause === cause).map(({ image }) => image.written);
    return names.slice(0, 4).join(', ') + (names.length > 4 ? ` and ${names.length - 4} more` : '');
  };
  const [missing, damaged] = [named('missing'), named('damaged')];
  return [
    missing && `Drawn plainly, for want of ${missing}. Drop what is missing here too.`,
    damaged && `Damaged, or not a picture that a browser can draw: ${damaged}.`,
  ].filter(Boolean);
}

const hasSolid = ({ solidity }: LevelLayer) => solidity.some(({ solid }) => solid);

/** The part of the panel that opens a visitor's levels, and lets them say what is solid. */
export class OwnLevels {
  readonly element: HTMLElement;
  /** Whether to draw what collides over the art. */
  showsSolid = false;
  readonly #list = el('select.field', { id: 'levels', ariaLabel: 'Level', hidden: true });
  readonly #layers = el('fieldset.layers', { id: 'layers', hidden: true });
  readonly #problems = el('ul.problems', { id: 'problems' });
  /** By a level's label, so that they outlast dropping it again. */
  readonly #ticks = new Map<string, Ticks>();
  #files: File[] = [];
  #hasHadMap = false;
  #found: Found | undefined;
  /** These count what the visitor has asked for, so that a slow answer never replaces a later one. */
  #drops = 0;
  #choices = 0;

  /** `play` gets no level for the demo's own. */
  constructor(
    private readonly demo: Demo,
    private readonly play: (own: OwnLevel | undefined) => void,
    ...more: HTMLElement[]
  ) {
    this.#list.onchange = () => {
      this.#drops++;
      void this.#choose();
    };
    this.element = section(
      'Your own level',
      note('Drop a Tiled map or an LDtk project, with its tilesets and pictures, or their whole folder.'),
      fileOpener(demo, {
        label: 'Open files',
        folderLabel: 'Open a folder',
        hint: 'Drop a level to play it',
        accept: '',
        multiple: true,
        open: (files) => this.#open(files),
      }),
      this.#list,
      ...more,
      this.#layers,
      this.#problems,
    );
  }

  async #open(dropped: File[]): Promise<void> {
    const drop = ++this.#drops;
    this.#choices++;
    const paths = new Set(dropped.map(pathOf));
    // Files with no map among them belong to the map before, or to the next. Until that is known, all are kept.
    this.#files = [...dropped, ...this.#files.filter((file) => !paths.has(pathOf(file)))];
    const isNew = (await Promise.all(dropped.map(formatOf))).some(Boolean);
    if (drop !== this.#drops) return;
    if (isNew && this.#hasHadMap) this.#files = dropped;
    this.#hasHadMap ||= isNew;
    const found = await findLevels(this.#files);
    if (drop !== this.#drops) return;
    if (found.levels.length === 0) {
      this.#tell(found.problems);
      throw new Error(found.problems.join('\n'));
    }
    const wanted = isNew ? undefined : this.#chosen?.label;
    this.#found = found;
    this.#list.replaceChildren(new Option('The Clock Tower'), ...found.levels.map(({ label }) => new Option(label)));
    this.#list.selectedIndex = Math.max(1, 1 + found.levels.findIndex(({ label }) => label === wanted));
    this.#list.hidden = false;
    await this.#choose();
  }

  get #chosen(): FoundLevel | undefined {
    return this.#found?.levels[this.#list.selectedIndex - 1];
  }

  async #choose(): Promise<void> {
    const choice = ++this.#choices;
    const chosen = this.#chosen;
    try {
      const prepared = chosen && (await this.#prepare(chosen));
      if (choice !== this.#choices) return;
      this.play(prepared);
      this.showsSolid = prepared?.isDoubtful ?? false;
      this.#tell([...(this.#found?.problems ?? []), ...(prepared?.lines ?? [])]);
      this.#listLayers(chosen?.label ?? '', prepared?.level.layers ?? [], prepared?.ticks ?? {});
      if (prepared?.lines.length) this.#reveal();
      this.demo.canvas.focus({ preventScroll: true });
    } catch (error) {
      if (choice === this.#choices) this.demo.toast(messageOf(error), 'error');
    }
  }

  async #prepare({ label, level: asDrawn, reload }: FoundLevel) {
    const given = this.#ticks.get(label);
    // Another map may have come under the same name.
    const own = Object.keys(given ?? {}).every((name) => asDrawn.layers.some((layer) => layer.name === name))
      ? given
      : undefined;
    const guess = own ? undefined : likelyGround(asDrawn);
    const ticks = guess ? { [guess.name]: true } : own;
    const level = ticks ? await reload(ticks) : asDrawn;
    const faults: ImageFault[] = [];
    const images = await loadImages(level, { read: this.#found?.read, onFault: (fault) => faults.push(fault) });
    const guessed = guess ? [`No ground is marked as solid, so "${guess.name}" was ticked as a guess.`] : [];
    const lines = [...guessed, ...(guess ? asDrawn : level).warnings, ...faultLines(faults)];
    return { level, images, lines, ticks, isDoubtful: ticks !== undefined || level.warnings.length > 0 };
  }

  #listLayers(label: string, all: readonly LevelLayer[], ticks: Ticks): void {
    const layers = all.filter(({ solidity }) => solidity.length > 0).reverse();
    // The loader guesses only while nothing else is solid, so its guesses would go with the first tick.
    const guessed = layers.filter(({ solidity }) => solidity.some(({ solid, rule }) => solid && rule === 'guess'));
    const kept = { ...Object.fromEntries(guessed.map(({ name }) => [name, true])), ...ticks };
    const boxes = layers.map((layer) => {
      const isPartly = hasSolid(layer) && layer.solidity.some(({ rule }) => rule === 'unmarked');
      const box = toggle(layer.name || 'No name', hasSolid(layer) && !isPartly, (on) => {
        kept[layer.name] = on;
        this.#ticks.set(label, { ...kept });
        void this.#choose();
      });
      Object.assign(box.lastChild ?? {}, { indeterminate: isPartly });
      return box;
    });
    const show = toggle('Show what is solid', this.showsSolid, (on) => {
      this.showsSolid = on;
    });
    this.#layers.replaceChildren(el('legend', {}, 'Solid layers'), el('div', {}, ...boxes), show);
    this.#layers.hidden = boxes.length === 0;
  }

  /** Scrolls the panel alone: on a phone it is off the screen, and the page must stay where it is. */
  #reveal(): void {
    const { panel } = this.demo;
    panel.scrollTop += this.element.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  }

  #tell(lines: string[]): void {
    this.#problems.replaceChildren(...lines.map((line) => el('li', {}, line)));
  }
}
