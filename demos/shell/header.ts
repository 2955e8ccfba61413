import { cards } from './cards.js';
import { el } from './dom.js';
import logo from './logo.svg';
import sections from './sections.json';

/** The bar at the top of every page. `current` is the page's folder, or null on the landing page. */
export function header(current: string | null): HTMLElement {
  const root = current ? '../' : './';
  const link = ({ path, title }: { path: string; title: string }) =>
    el('a', { href: root + path, ariaCurrent: path === `${current}/` ? 'page' : null }, title);
  const inDemo = cards.some(({ id }) => id === current);
  // A demo's page names every demo, in place of the link to their list.
  const parts = sections.filter(({ title }) => !inDemo || title !== 'Demos').map(link);
  const demos = inDemo ? cards.map(({ id, title }) => link({ path: `${id}/`, title })) : [];
  demos[0]?.classList.add('first-demo');
  return el(
    'header.bar',
    {},
    el('a.brand', { href: root }, el('img', { src: logo, alt: '', width: 26, height: 26 }), 'carom'),
    el('nav', { ariaLabel: 'Site' }, ...parts, ...demos),
  );
}
