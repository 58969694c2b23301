// Finds a reader's declared columns in the result of its query.

import { DatabaseError } from './database-error.ts';

/**
 * The index in `found` of each declared name. Position is never a guide, since a wrong guess would go unseen. Only
 * when one declared column and one unnamed expression are all that is left over are they paired, with a note.
 */
export function findResultColumns(
  declared: readonly string[],
  found: readonly string[],
  note: (message: string) => void,
  madeUpNames: readonly string[] = [],
): number[] {
  const indexes = declared.map((name) => indexOfName(name, found));
  const missing = declared.filter((_, at) => indexes[at] === undefined);
  const [spare, ...otherSpares] = found.filter((_, at) => !indexes.includes(at));
  const isUnnamed = spare !== undefined && (isCall(spare) || madeUpNames.includes(spare));

  if (missing.length === 1 && isUnnamed && otherSpares.length === 0) {
    note(`took ${spare} as the column ${listed(missing)}. Name it with "as" in the query to be sure.`);
    return indexes.map((index) => index ?? found.indexOf(spare));
  }
  if (missing.length > 0) {
    throw new DatabaseError(
      `the query's result has no column ${listed(missing)}. It has ${listed(found)}. Use "as" in the query to rename one.`,
    );
  }
  return indexes.filter((index) => index !== undefined);
}

/** For a reader that has asked to go by position. Further columns of the result are left out. */
export function leadingColumns(declared: readonly string[], found: readonly string[]): number[] {
  if (found.length >= declared.length) return declared.map((_, at) => at);
  throw new DatabaseError(
    `the query's result has nothing for ${listed(declared.slice(found.length))}. It has only ${listed(found)}.`,
  );
}

function indexOfName(name: string, found: readonly string[]): number | undefined {
  const where = (matches: (other: string) => boolean) => found.flatMap((other, at) => (matches(other) ? [at] : []));
  const exact = where((other) => other === name);
  const indexes = exact.length > 0 ? exact : where((other) => other.toLowerCase() === name.toLowerCase());
  if (indexes.length <= 1) return indexes[0];
  throw new DatabaseError(
    `the query's result has ${indexes.length} columns named ${listed([name])}. Use "as" in the query to tell them apart.`,
  );
}

const isCall = (name: string) => /\w\(.*\)/s.test(name);
const listed = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(', ');
