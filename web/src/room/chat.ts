import { h, part } from '../element/dom.js';
import { isRecord } from '../net/values.js';
import type { Context } from './context.js';
import { recall, remember } from './storage.js';
import { field, form, iconButton } from './widgets.js';

const KEPT = 100;

/** With no `name` it is a notice of the room's. `tone` is a class of the style sheet. */
interface Line {
  name?: string;
  text: string;
  tone?: string;
}

const TONES = ['red', 'blue', 'script'];

/** Chat over the pitch. Every name and line goes into the page as text. The tab keeps it through a reload. */
export class Chat {
  readonly element = part('div', 'chat');
  readonly #log = h('ol', '', { role: 'log', ariaLabel: 'Messages' });
  readonly #input = field('Chat', { placeholder: 'Say something', maxLength: 200, enterKeyHint: 'send' });
  readonly #context: Context;
  readonly #key: string;
  #lines: Line[] = [];

  constructor(context: Context) {
    const { client, address } = context;
    this.#context = context;
    this.#key = address.keyOf('chat', client.roomId);
    const send = () => {
      if (this.#input.value.trim()) client.chat(this.#input.value);
      this.#input.value = '';
      this.close();
    };
    const close = iconButton('close', 'Close the chat', () => this.close());
    const hint = h('button', 'hint', { onclick: () => this.open() }, h('kbd', '', {}, 'Enter'), ' to chat');
    this.element.append(this.#log, form('row', send, this.#input, h('button', 'button', {}, 'Send'), close), hint);
    for (const line of storedLines(this.#key)) this.add(line);
  }

  get isOpen(): boolean {
    return this.element.classList.contains('open');
  }

  open(): void {
    this.element.classList.add('open');
    this.#input.focus({ preventScroll: true });
    this.scrollDown();
  }

  close(): void {
    this.element.classList.remove('open');
    this.#context.frame.focus();
    this.scrollDown();
  }

  scrollDown(): void {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  add(line: Line): void {
    const log = this.#log;
    const { name, text, tone = '' } = line;
    const reading = this.isOpen && log.scrollHeight - log.scrollTop - log.clientHeight > 24;
    const item = h(
      'li',
      TONES.includes(tone) ? tone : '',
      {},
      name && h('b', '', {}, h('bdi', '', {}, name), ' '),
      text,
    );
    item.classList.toggle('notice', !name);
    log.append(item);
    if (log.childElementCount > KEPT) log.firstElementChild?.remove();
    if (!reading) this.scrollDown();
    this.#lines = [...this.#lines, line].slice(-KEPT);
    remember('sessionStorage', this.#key, JSON.stringify(this.#lines));
  }
}

function storedLines(key: string): Line[] {
  try {
    const isLine = (line: unknown) =>
      isRecord(line) && [line.text, line.name ?? ''].every((text) => typeof text === 'string');
    return JSON.parse(recall('sessionStorage', key) ?? '[]').filter(isLine);
  } catch {
    return [];
  }
}
