import { el, messageOf } from '../shell/dom.js';
import { header } from '../shell/header.js';
import { Editor } from './editor.js';
import { examples } from './examples.js';
import { type Print, Sandbox } from './sandbox.js';
import { codeIn, fragmentFor, holdsCode } from './share.js';

const MOST_LINES = 500;
const KEYS = { ArrowLeft: '←', ArrowUp: '↑', ArrowDown: '↓', ArrowRight: '→', ' ': 'Space' };

const part = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const output = part('output');
const menu = part<HTMLSelectElement>('examples');

const print: Print = (type, text, line) => {
  const place = line !== undefined && el('button', { onclick: () => editor.selectLine(line) }, `line ${line}`);
  if (output.childElementCount >= MOST_LINES) output.firstElementChild?.remove();
  output.append(el(`p.${type}`, {}, place, text));
  output.scrollTop = output.scrollHeight;
};
const fail = (error: unknown) => print('error', messageOf(error));
const editor = new Editor(part('editor'), () => runEdited(false));
const sandbox = new Sandbox(part('screen'), print);

function run(focus: boolean): void {
  const { code } = editor;
  output.replaceChildren();
  for (const key of part('keys').querySelectorAll('button')) key.hidden = !code.includes(`'${key.value}'`);
  part('screen').classList.toggle('dragged', code.includes('pointermove'));
  sandbox.run(code, focus);
}

function showChosen(id: string): void {
  menu.value = id;
  for (const link of part('list').querySelectorAll('a')) link.ariaCurrent = link.hash === `#${id}` ? 'page' : null;
}

/** Keeps the code in the address, so that it outlives a reload and the Back button finds it. */
async function remember(): Promise<void> {
  const { code } = editor;
  const id = examples.find((example) => example.code === code)?.id;
  history.replaceState(null, '', id ? `#${id}` : await fragmentFor(code));
  showChosen(id ?? '');
}

function runEdited(focus: boolean): void {
  run(focus);
  remember().catch((error) => print('warn', messageOf(error)));
}

async function share(): Promise<void> {
  await remember();
  const field = el('input', { value: location.href, readOnly: true, ariaLabel: 'Link to this program' });
  const note = el('p.link', {}, field);
  output.querySelector('.link')?.remove();
  output.prepend(note);
  field.select();
  // Where the browser refuses, the link is still there to be copied by hand.
  await navigator.clipboard?.writeText(location.href).then(
    () => note.append('Copied'),
    () => undefined,
  );
}

async function openAddress(): Promise<void> {
  const { hash } = location;
  const example = hash ? examples.find(({ id }) => hash === `#${id}`) : examples[0];
  sandbox.stop();
  output.replaceChildren();
  showChosen(example?.id ?? '');
  if (!example && !holdsCode(hash)) throw new Error(`There is no example called "${hash.slice(1)}".`);
  const code = example?.code ?? (await codeIn(hash));
  if (hash !== location.hash) return;
  editor.open(code);
  run(true);
}

function listExamples(): void {
  for (const label of new Set(examples.map(({ group }) => group))) {
    const members = examples.filter(({ group }) => group === label);
    menu.append(el('optgroup', { label }, ...members.map(({ id, title }) => el('option', { value: id }, title))));
    part('list').append(el('h2', {}, label), ...members.map(({ id, title }) => el('a', { href: `#${id}` }, title)));
  }
}

function touchKey([key, label]: [string, string]): HTMLElement {
  const send = (event: 'keydown' | 'keyup') => () => sandbox.send({ type: 'key', event, key });
  const handlers = { onpointerdown: send('keydown'), onpointerup: send('keyup'), onpointercancel: send('keyup') };
  return el('button.button', { value: key, hidden: true, ...handlers }, label);
}

document.body.prepend(header('playground'));
listExamples();
part('keys').append(...Object.entries(KEYS).map(touchKey));
menu.onchange = () => location.assign(`#${menu.value}`);
part('run').onclick = () => runEdited(true);
part('stop').onclick = () => sandbox.stop();
part('share').onclick = () => share().catch(fail);
addEventListener('hashchange', () => openAddress().catch(fail));
editor.open('');
openAddress().catch(fail);
