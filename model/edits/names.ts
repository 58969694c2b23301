// Names for new nodes and links.

import { KEYWORDS } from '../keywords.ts';
import { IDENTIFIER } from '../setting-schemas.ts';

/** Expressions read a row by its link's name, so a link is never given one that means something else there. */
const TAKEN_IN_EXPRESSIONS = ['vars', 'context', 'row', 'error', 'previous', ...KEYWORDS];

/** Why `name` cannot be given to one of `taken`'s kind, if it cannot. */
export function nameFault(name: string, taken: readonly string[]): string | undefined {
  if (!isName(name)) return 'Use letters, digits and _, and do not start with a digit.';
  return taken.includes(name) ? `The name \`${name}\` is taken.` : undefined;
}

/** `wanted`, or else `wanted2`, `wanted3` and so on. */
export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted}${count}`;
  return name;
}

/** `readCsv` for `read-csv`. */
export function camelCase(text: string): string {
  const words = text.split(/[^\p{L}\p{N}]+/u).filter((word) => word !== '');
  return words.map((word, at) => (at === 0 ? lowerFirst(word) : upperFirst(word))).join('');
}

export interface LinkSource {
  readonly node: string;
  readonly component: string;
  readonly port: string;
  /** The file that the node reads, if it reads one. */
  readonly path?: string;
}

/** Names a link after its rows: `customers` from `readCustomers`, or from a `readCsv` of customers.csv. */
export function linkName(source: LinkSource, taken: readonly string[]): string {
  return freeName(wantedLinkName(source), [...taken, ...TAKEN_IN_EXPRESSIONS]);
}

function wantedLinkName({ node, component, port, path }: LinkSource): string {
  const isUnnamed = node.replace(/\d+$/, '') === camelCase(component);
  const file = camelCase(/([^/\\.]*)[^/\\]*$/.exec(path ?? '')?.[1] ?? '');
  const object = lowerFirst(/^(?:read|load|get|fetch)_?(\p{Lu}.*|(?<=_).+)$/u.exec(node)?.[1] ?? '');
  const subject = [isUnnamed ? file : object].find(isName);
  if (port === 'out') return subject ?? `${node}Rows`;
  if (port === 'reject') return `${subject ?? node}Rejects`;
  return isName(port) ? port : `${node}Rows`;
}

function isName(text: string): boolean {
  return IDENTIFIER.test(text) && text !== '__proto__';
}

export function lowerFirst(word: string): string {
  return word.charAt(0).toLowerCase() + word.slice(1);
}

export function upperFirst(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
