// Cuts a date pattern into plain text and fields, for reading and for writing alike.

const PIECE = /''|'((?:[^']|'')+)'|([A-Za-z])\2*|./gs;

/** `fieldOf` gets each run of one letter. `advice` is by letter, for a run that is no field. */
export function patternPieces<Field extends object>(
  pattern: string,
  fieldOf: (letters: string) => Field | undefined,
  advice: Readonly<Partial<Record<string, string>>>,
): (string | Field)[] | { fault: string } {
  const pieces: (string | Field)[] = [];
  for (const [text, quoted, letter] of pattern.matchAll(PIECE)) {
    if (text === "'") return { fault: 'has a quote that is never closed' };
    if (letter === undefined) {
      pieces.push((quoted ?? text).replaceAll("''", "'"));
      continue;
    }
    const field = fieldOf(text);
    const remedy = advice[letter] ?? "put plain text in single quotes, as in 'T'";
    if (field === undefined) return { fault: `has ${text}, which is not a known field: ${remedy}` };
    pieces.push(field);
  }
  return pieces;
}
