// TypeDoc's own templates, in the site's frame. Every address is relative, so the site works under any path.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DefaultTheme, JSX, KindRouter, ReflectionKind } from 'typedoc';
import { root } from '../shell.mjs';

/** @typedef {import('typedoc').DefaultThemeRenderContext} Context */
/** @typedef {import('typedoc').Reflection} Reflection */
/** @typedef {import('./pages.mjs').MenuGroup} MenuGroup */

const h = JSX.createElement;
const SECTIONS = JSON.parse(readFileSync(join(root, 'demos/shell/sections.json'), 'utf8'));

export class SiteRouter extends KindRouter {
  /** @param {Reflection} reflection */
  getIdealBaseName(reflection) {
    return reflection.isDocument() ? reflection.frontmatter.address : `api/${super.getIdealBaseName(reflection)}`;
  }

  /** @param {string} name */
  getFileName(name) {
    // The site has a home page of its own.
    return super.getFileName(name === 'index' ? 'api/index' : name);
  }
}

/** @type {(context: Context, target: Reflection, text?: string) => JSX.Element} */
function link(context, target, text = target.name) {
  const current = target === context.page.model ? 'page' : undefined;
  return h('a', { href: context.urlTo(target) || '#', 'aria-current': current }, text);
}

/**
 * Its classes and functions, and those types that have an example, such as the handles that a world gives out.
 * @param {Reflection} entryPoint
 */
function mainExports(entryPoint) {
  const targets = new Set(
    entryPoint.children?.map((each) => (each.isReference() ? each.getTargetReflectionDeep() : each)),
  );
  const ofKind = (/** @type {ReflectionKind} */ kind) => [...targets].filter((target) => target.kindOf(kind));
  return [
    ...ofKind(ReflectionKind.Class),
    ...ofKind(ReflectionKind.Interface).filter(({ comment }) => comment?.getTag('@example')),
    ...ofKind(ReflectionKind.Function),
    ...ofKind(ReflectionKind.Variable),
  ];
}

/** @param {Context} context */
function apiFrontPage(context) {
  const { project } = context.page;
  const intro = `The package has these entry points, and a game downloads only those that it imports. Each main call has
an example. To learn the engine, begin with the [tutorial](../manual/tutorial.html).`;
  const section = (/** @type {Reflection} */ entryPoint) => {
    const id = context.slugger.slug(entryPoint.name);
    context.page.pageHeadings.push({ link: `#${id}`, text: entryPoint.name, level: 2 });
    return [
      h('h2', { id }, link(context, entryPoint)),
      context.commentSummary(entryPoint),
      h(
        'p',
        { class: 'calls' },
        mainExports(entryPoint).map((call) => link(context, call)),
      ),
    ];
  };
  return h('div', null, h(JSX.Raw, { html: context.markdown(intro) }), project.children.map(section));
}

/** @param {Context} context */
function apiMenu(context) {
  const { project, model } = context.page;
  const group = (/** @type {Reflection} */ entryPoint) => {
    const isOpen = model === entryPoint || model.parent === entryPoint;
    const members = isOpen ? mainExports(entryPoint) : [];
    return [link(context, entryPoint), h('div', { class: 'members' }, ...members.map((each) => link(context, each)))];
  };
  return [link(context, project, 'Overview'), h('h2', null, 'Entry points'), project.children.map(group)];
}

/** @type {(context: Context, menu: MenuGroup[]) => JSX.Children} */
function manualMenu(context, menu) {
  return menu.map(({ title, pages }) => [title && h('h2', null, title), pages.map((page) => link(context, page))]);
}

/** @type {(context: Context, menu: MenuGroup[]) => JSX.Children} */
function neighbours(context, menu) {
  const pages = menu.flatMap((group) => group.pages);
  const at = pages.indexOf(context.page.model);
  if (at < 0) return null;
  const side = (/** @type {Reflection} */ page, /** @type {string} */ label) =>
    h('div', null, page && [h('small', null, label), link(context, page)]);
  return h(
    'nav',
    { class: 'neighbours', 'aria-label': 'Pages' },
    side(pages[at - 1], 'Previous'),
    side(pages[at + 1], 'Next'),
  );
}

/** @param {Context} context */
function outline(context) {
  const headings = context.page.pageSections.flatMap((section) => section.headings).filter(({ level }) => level !== 1);
  const links = headings.map(({ link: href, text, level }) => h('a', { href, class: `level-${level ?? 2}` }, text));
  return h(
    'nav',
    { class: 'outline', 'aria-label': 'On this page' },
    links.length > 1 && [h('h2', null, 'On this page'), links],
  );
}

/** @type {(context: Context, section: string) => JSX.Element} */
function bar(context, section) {
  const item = ({ path, title }) =>
    h('a', { href: context.relativeURL(path), 'aria-current': path === section ? 'page' : undefined }, title);
  const logo = h('img', { src: context.relativeURL('assets/logo.svg'), alt: '', width: 26, height: 26 });
  return h(
    'header',
    { class: 'bar' },
    h('a', { class: 'brand', href: context.relativeURL('./') }, logo, 'carom'),
    h('nav', { 'aria-label': 'Site' }, SECTIONS.map(item)),
  );
}

/** @type {(context: Context, title: string) => JSX.Element} */
function head(context, title) {
  const styles = ['pagefind/pagefind-component-ui.css', 'assets/highlight.css', 'assets/page.css'];
  const scripts = ['pagefind/pagefind-component-ui.js', 'assets/page.js'];
  return h(
    'head',
    null,
    h('meta', { charset: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', null, `${title} · carom`),
    h('link', { rel: 'icon', href: context.relativeURL('assets/logo.svg') }),
    styles.map((path) => h('link', { rel: 'stylesheet', href: context.relativeURL(path) })),
    scripts.map((path) => h('script', { defer: true, src: context.relativeURL(path) })),
  );
}

/** @type {(context: Context, title: string, content: JSX.Element) => JSX.Element} */
function article(context, title, content) {
  const { model } = context.page;
  if (model.isDocument()) return h('article', { 'data-pagefind-body': true }, content);
  const owner = model.parent?.kindOf(ReflectionKind.Module) && model.parent;
  // A search should find a guide before the calls that it names.
  return h(
    'article',
    { class: 'api', 'data-pagefind-body': true, 'data-pagefind-weight': '0.1' },
    owner && h('p', { class: 'kind' }, `${ReflectionKind.singularString(model.kind)} in `, link(context, owner)),
    h('h1', null, title),
    content,
  );
}

/** @param {MenuGroup[]} menu */
export function siteTheme(menu) {
  return class extends DefaultTheme {
    defaultLayoutTemplate = (page, template) => {
      const context = this.getRenderContext(page);
      const inManual = page.model.isDocument();
      const title = page.model.isProject() ? 'API reference' : page.model.name;
      // First, as rendering it collects the headings.
      const content = page.model.isProject() ? apiFrontPage(context) : template(page);
      const side = h(
        'aside',
        null,
        h('pagefind-modal-trigger', { placeholder: 'Search' }),
        h('button', { class: 'button', id: 'open-menu', 'aria-expanded': 'false' }, 'Pages'),
        h('nav', { class: 'menu', 'aria-label': 'Contents' }, inManual ? manualMenu(context, menu) : apiMenu(context)),
      );
      const main = h('main', null, article(context, title, content), neighbours(context, menu));
      return h(
        'html',
        { lang: 'en', 'data-pf-theme': 'dark', 'data-theme': 'dark' },
        head(context, title),
        h(
          'body',
          null,
          bar(context, inManual ? 'manual/' : 'api/'),
          h('div', { class: 'columns' }, side, main, outline(context)),
          h('pagefind-modal', null),
        ),
      );
    };
  };
}
