// What the pages of the manual and of the API reference do in a browser.
import { fragmentFor } from '../playground/share.js';
import { el } from '../shell/dom.js';

/** A sample that needs no file, server or other package. */
function standsAlone(code: string): boolean {
  const imports = [...code.matchAll(/^import .*'(.+)';/gm)].map(([, name]) => name ?? '');
  const isOfEngine = (name: string) => /^carom(\/(loop|draw|math|net))?$/.test(name);
  return imports.length > 0 && imports.every(isOfEngine) && !/^export |\bprocess\.|\bfetch\(|Socket|Peer/m.test(code);
}

const menuButton = document.querySelector('#open-menu');
menuButton?.addEventListener('click', () => {
  menuButton.ariaExpanded = String(menuButton.ariaExpanded !== 'true');
});

const menu = document.querySelector<HTMLElement>('.menu');
const current = menu?.querySelector<HTMLElement>('[aria-current]');
if (menu && current) menu.scrollTop = current.offsetTop - menu.offsetTop - menu.clientHeight / 2;

const home = document.querySelector<HTMLAnchorElement>('.brand')?.href;
for (const block of document.querySelectorAll<HTMLElement>('pre > code')) {
  const copy = block.parentElement?.querySelector('button');
  if (!copy) continue;
  // TypeDoc ends lines with <br>, which textContent leaves out.
  for (const lineEnd of block.querySelectorAll('br')) lineEnd.replaceWith('\n');
  const code = block.textContent;
  copy.onclick = async () => {
    await navigator.clipboard.writeText(code);
    copy.textContent = 'Copied';
  };
  copy.onblur = () => copy.replaceChildren('Copy');
  const actions = el('div.actions', {}, copy);
  block.before(actions);
  if (!block.matches('.js') || !standsAlone(code)) continue;
  const run = async () => location.assign(`${home}playground/${await fragmentFor(code)}`);
  actions.prepend(el('button', { onclick: run, title: 'Edit and run it in the playground' }, 'Run'));
}
