// Finds declared columns among the names of a header.

export interface HeaderMatch {
  /** For each declared name, its field, or -1. */
  readonly fields: readonly number[];
  readonly missing: readonly string[];
  /** A declared name that several fields have equal claim to. */
  readonly repeated?: string;
}

const loosely = (name: string) => name.trim().normalize().toLowerCase();

/** Closest first, so that `Name` and `name` can be two columns. */
const LIKENESSES = [(name: string) => name, (name: string) => name.trim(), loosely];

export function matchHeader(declared: readonly string[], header: readonly string[]): HeaderMatch {
  const fields = declared.map(() => -1);
  const taken = new Set<number>();
  let repeated: string | undefined;
  for (const keyOf of LIKENESSES) {
    const free = new Map<string, number[]>();
    header.forEach((name, field) => {
      const key = keyOf(name);
      if (!taken.has(field) && free.get(key)?.push(field) === undefined) free.set(key, [field]);
    });
    declared.forEach((name, column) => {
      const candidates = fields[column] === -1 ? (free.get(keyOf(name)) ?? []) : [];
      if (candidates.length > 1) repeated ??= name;
      const field = candidates.shift();
      if (field === undefined) return;
      fields[column] = field;
      taken.add(field);
    });
  }
  return { fields, missing: declared.filter((_, column) => fields[column] === -1), repeated };
}
