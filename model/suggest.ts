import { distance } from 'fastest-levenshtein';
import { nearestName } from './values/nearest-name.ts';

const MOST_LISTED = 12;

/** `a`, `b` and `c`, in backticks. */
export function listNames(names: readonly string[], conjunction = 'and'): string {
  const quoted = names.slice(0, MOST_LISTED).map((name) => `\`${name}\``);
  if (names.length > MOST_LISTED) quoted.push(`${names.length - MOST_LISTED} more`);
  return quoted.length < 2 ? quoted.join('') : `${quoted.slice(0, -1).join(', ')} ${conjunction} ${quoted.at(-1)}`;
}

export function likelyMeant(wrong: string, known: readonly string[]): string | undefined {
  return nearestName(wrong, known, distance);
}

/** A sentence that offers the nearest known name, or else all of them. It starts with a space, or is empty. */
export function suggest(wrong: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const nearest = likelyMeant(wrong, known);
  return nearest === undefined ? ` Use ${listNames(known, 'or')}.` : ` Did you mean \`${nearest}\`?`;
}
