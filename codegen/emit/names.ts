// Gives out identifiers. They are the user's own names wherever those are free.

import { upperFirst } from '../../model/edits/names.ts';
import { KEYWORDS } from '../../model/keywords.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';

/** What generated code uses by a fixed name. */
const FIXED = `subjob stage context taps Context Pick Promise Uint8Array NaN Infinity globalThis`.split(/\s+/);

/** The names of one scope: the file, a job, a subjob or a function. */
export interface Names {
  /** A name that hides none around this scope, and that none inside it hides. */
  readonly claim: (wanted: string) => string;
  /** A scope inside this one. Those beside it may have the same names. */
  inner(): Names;
}

interface Scope {
  readonly own: Set<string>;
  /** Those of all scopes inside it. */
  readonly inside: Set<string>;
}

export function createNames(reserved: Iterable<string>): Names {
  return namesWithin([], [...KEYWORDS, ...FIXED, ...reserved]);
}

function namesWithin(around: readonly Scope[], taken: readonly string[] = []): Names {
  const scope: Scope = { own: new Set(taken), inside: new Set() };
  const visible = [...around, scope];
  const isTaken = (name: string) => scope.inside.has(name) || visible.some(({ own }) => own.has(name));
  return {
    claim(wanted) {
      const stem = toIdentifier(wanted);
      let name = stem;
      for (let number = 2; isTaken(name); number++) name = `${stem}${number}`;
      scope.own.add(name);
      for (const { inside } of around) inside.add(name);
      return name;
    },
    inner: () => namesWithin(visible),
  };
}

/** `Unit price` becomes `UnitPrice`, and `2020` becomes `_2020`. */
function toIdentifier(text: string): string {
  const [first = '', ...rest] = text.split(/[^\p{L}\p{Nd}_$]+/u).filter(Boolean);
  const joined = first + rest.map(upperFirst).join('');
  return IDENTIFIER.test(joined) ? joined : `_${joined.replace(/\W/g, '')}`;
}
