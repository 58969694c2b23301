// Moves the absolute paths of an author's machine under new roots.

import type { PathMapping } from '../../../model/talend-import.ts';

const WINDOWS = /^(\/?[a-z]:([\\/]|$)|\\\\[^\\\s]|\/\/[^/\s]+\/)/i;
const POSIX = /^\/[\p{L}\p{N}_.-]+\/[^\n]*$/u;

export function isAbsolute(path: string): boolean {
  return WINDOWS.test(path) || path.startsWith('/');
}

const slashed = (path: string) =>
  WINDOWS.test(path)
    ? path
        .replace(/^\/(?=[a-z]:)/i, '')
        .replaceAll('\\', '/')
        .replace(/(?<=.)\/{2,}/g, '/')
    : path;

/** The longest root that fits is taken. Those of Windows match in any case, and with either slash. */
export function mapPath(path: string, mappings: readonly PathMapping[]): string {
  const whole = slashed(path);
  const [found] = mappings
    .map(({ from, to }) => ({ root: slashed(from).replace(/\/+$/, ''), to }))
    .filter(({ root }) => startsAt(whole, root))
    .sort((a, b) => b.root.length - a.root.length);
  if (found) return found.to.replace(/[\\/]+$/, '') + whole.slice(found.root.length) || '/';
  // A variable's value may have moved to a system where only `/` parts folders.
  return path.startsWith('${') && mappings.some(({ from }) => WINDOWS.test(from)) ? path.replaceAll('\\', '/') : path;
}

function startsAt(path: string, root: string): boolean {
  const fold = (text: string) => (WINDOWS.test(root) ? text.toLowerCase() : text);
  return path !== '' && fold(`${path}/`).startsWith(fold(`${root}/`));
}

/** For each drive's or system's top folder, the deepest folder that holds all of the paths there. */
export function rootsOf(paths: Iterable<string>): string[] {
  const roots = new Map<string, string[]>();
  for (const path of paths) {
    if (!WINDOWS.test(path) && !POSIX.test(path)) continue;
    const steps = folderOf(slashed(path)).split('/');
    const key = steps
      .slice(0, /^\/\/|^([a-z]:)?\/(users|home)\//i.test(slashed(path)) ? 3 : 2)
      .join('/')
      .toLowerCase();
    const known = roots.get(key) ?? steps;
    const same = (step: string, other = '') =>
      WINDOWS.test(path) ? step.toLowerCase() === other.toLowerCase() : step === other;
    const parting = known.findIndex((step, at) => !same(step, steps[at]));
    roots.set(key, parting < 0 ? known : known.slice(0, parting));
  }
  return [...roots.values()].map((steps) => steps.join('/').replace(/^[a-z]:$|^$/i, '$&/')).sort();
}

/** Without what varies, and without a file's name. */
function folderOf(path: string): string {
  return path.replace(/\/[^/]*(\$\{|\*).*$|\/[^/]*\.\w+$|\/$/s, '');
}

/** The Java for a path that starts with fixed text, with that text mapped. It is for paths that are computed. */
export function withMappedStart(java: string, map: (path: string) => string): string {
  const [literal = '', text = ''] = /^\s*"((?:[^"\\]|\\\\)*)"/.exec(java) ?? [];
  const start = text.replaceAll('\\\\', '\\');
  const mapped = map(start);
  if (mapped === start) return java;
  const withSlashes = (joined: string) => (WINDOWS.test(start) ? joined.replaceAll('\\\\', '/') : joined);
  return JSON.stringify(mapped) + java.slice(literal.length).replace(/\+\s*"(?:[^"\\]|\\\\)*"/g, withSlashes);
}
