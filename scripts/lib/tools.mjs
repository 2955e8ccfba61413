// Finds a tool, or installs it from the first source that works.
import { progress, ScriptError } from './shell.mjs';

/**
 * @typedef {object} Source
 * @property {string} label what it installs, and from where
 * @property {() => boolean} [isCached] whether using it downloads nothing
 * @property {() => string | undefined} lacks what this machine would need to use it
 * @property {() => void} use installs it if need be, and makes it available to this process
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {() => boolean} find whether the machine has it
 * @property {Source[]} sources
 * @property {boolean} [optional]
 */

/** @param {Tool} tool */
const usableSources = (tool) => tool.sources.filter((source) => source.isCached?.() || !source.lacks());

/** @param {Tool} tool */
function adviceFor({ name, sources }) {
  const helpers = [...new Set(sources.flatMap((source) => source.lacks() || []))];
  return helpers.length > 0 ? `${name}. It is installed for you if you have ${helpers.join('; or ')}` : name;
}

/**
 * Before anything is installed, names all that is missing and cannot be, or else says what will be.
 * @param {Tool[]} tools
 */
export function checkFirst(tools) {
  const absent = tools.filter((tool) => !tool.find()).map((tool) => ({ tool, sources: usableSources(tool) }));
  const missing = absent.filter(({ tool, sources }) => sources.length === 0 && !tool.optional);
  if (missing.length > 0) {
    const lines = missing.map(({ tool }) => `  - ${adviceFor(tool)}`);
    throw new ScriptError(['Nothing was changed. Please install these, then run this again:', ...lines].join('\n'));
  }
  const plans = absent
    .filter(({ sources }) => sources.length > 0 && !sources[0].isCached?.())
    .map(({ tool, sources }) => `  - ${tool.name}: ${sources.map(({ label }) => label).join(', or failing that ')}`);
  if (plans.length > 0) progress(['This will install:', ...plans].join('\n'));
}

/** @param {Tool} tool */
export function need(tool) {
  if (tool.find()) return;
  const failures = [];
  for (const source of usableSources(tool)) {
    try {
      source.use();
      return;
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      failures.push(error.message);
    }
  }
  const message = [...failures, `Please install ${adviceFor(tool)}.`].join('\n');
  if (!tool.optional) throw new ScriptError(message);
  progress(`Going on without ${tool.name}. ${message}`);
}
