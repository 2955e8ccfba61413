import { el, messageOf } from './dom.js';
import { highlight } from './highlight.js';

const files = import.meta.glob<string>(['../*/**/*.ts', '!../shell/**', '!../home/**'], {
  query: '?raw',
  import: 'default',
});

/** The button that opens the TypeScript files of one demo, which are fetched only then. */
export function sourceButton(id: string, onClose: () => void): HTMLElement {
  const folder = `../${id}/`;
  const names = Object.keys(files)
    .filter((path) => path.startsWith(folder))
    .map((path) => path.slice(folder.length))
    .sort((a, b) => Number(b === 'main.ts') - Number(a === 'main.ts'));
  const listing = el('pre.code', { tabIndex: 0 });
  const tabs = names.map((name) => el('button', { onclick: () => show(name) }, name));
  const close = el('button.button', { onclick: () => dialog.close() }, 'Close');
  const dialog = el(
    'dialog.source',
    { ariaLabel: 'Source', onclick: (event) => event.target === dialog && dialog.close() },
    el('header', {}, el('div.tabs', {}, ...tabs), close),
    listing,
  );
  dialog.onclose = onClose;
  document.body.append(dialog);

  let shown: string | undefined;
  async function show(name: string): Promise<void> {
    shown = name;
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    const text = await files[folder + name]?.().catch(messageOf);
    if (shown !== name) return;
    listing.replaceChildren(highlight(text ?? ''));
    listing.scrollTo(0, 0);
  }

  function open(): void {
    dialog.showModal();
    void show(shown ?? names[0] ?? '');
  }
  return el('button.button', { onclick: open }, 'Source');
}
