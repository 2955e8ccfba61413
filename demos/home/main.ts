import { defineMatchElement } from 'carom/element';
import chart from '../../docs/images/speed.svg?url&no-inline';
import { fragmentFor } from '../playground/share.js';
import { cards } from '../shell/cards.js';
import { coreBadge, loadCore } from '../shell/core.js';
import { el } from '../shell/dom.js';
import { header } from '../shell/header.js';
import { highlight } from '../shell/highlight.js';
import sample from './sample.js?raw';
import { runTable } from './table.js';

document.body.prepend(header(null));
document.querySelector('.sample .code')?.append(highlight(sample));
const tag = document.querySelector('#tag');
tag?.replaceChildren(highlight(tag.textContent));
document
  .querySelector('.cards')
  ?.append(
    ...cards.map(({ id, picture, title, summary, tags }) =>
      el(
        'a.card',
        { href: `./${id}/` },
        picture ? el('img', { src: picture, alt: '', width: 320, height: 180 }) : null,
        el('h3', {}, title),
        el('p', {}, summary),
        el('ul', {}, ...tags.map((tag) => el('li', {}, tag))),
      ),
    ),
  );

document.querySelector('.chart')?.append(el('img', { src: chart, alt: 'Time for a frame, beside other engines' }));
const copy = document.querySelector('.install button') as HTMLButtonElement;
copy.onclick = async () => {
  await navigator.clipboard.writeText(copy.previousElementSibling?.textContent ?? '');
  copy.textContent = 'Copied';
};
(document.querySelector('#edit-sample') as HTMLAnchorElement).hash = await fragmentFor(sample);

await loadCore();
defineMatchElement();
const discs = runTable(document.querySelector('#table') as HTMLCanvasElement);
document.querySelector('figcaption')?.append(coreBadge(), `${discs} live discs. Stir them.`);
