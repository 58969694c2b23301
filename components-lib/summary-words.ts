// Pieces of the one line that a node shows on the canvas, and of its comment in generated code.

const LONGEST_SUMMARY = 200;

/** The start of a query or of some code. */
export function inOneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim().slice(0, LONGEST_SUMMARY);
}

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}
