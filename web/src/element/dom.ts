export type Child = Node | string | null | false | undefined;

/** Makes an element of these classes. Strings among the children are text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), className ? { className } : {}, properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: ParentNode, ...children: Child[]): void {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** An element that a page can style with `::part(name)`. */
export function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = h(tag, name, {}, ...children);
  element.setAttribute('part', name);
  return element;
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives an element a shadow root with this style. */
export function shadowOf(host: HTMLElement, style: string, ...children: Node[]): ShadowRoot {
  const root = host.attachShadow({ mode: 'open' });
  const text = `:host([hidden]), [hidden] { display: none !important } ${style}`;
  // An adopted sheet is allowed by a Content-Security-Policy that forbids style elements.
  if (root.adoptedStyleSheets) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [sheet];
  } else {
    root.append(h('style', '', {}, text));
  }
  root.append(...children);
  return root;
}

/** For a host whose content is all positioned: a width of its own, for a flex or grid parent that gives it none. */
export function naturalWidth(px: number): string {
  return `:host::before { content: ''; display: grid; grid-template-columns: minmax(0, ${px}px) }`;
}

/** Calls `render` only when its key, as JSON, is not the one of last time. */
export function whenChanged(): (key: unknown, render: () => void) => void {
  let last: string | undefined;
  return (key, render) => {
    const now = JSON.stringify(key);
    if (now === last) return;
    last = now;
    render();
  };
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function hex(color: number): string {
  return `#${(color & 0xffffff).toString(16).padStart(6, '0')}`;
}

// A server has no HTMLElement, and must still be able to import an element's class.
export const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? Object;
