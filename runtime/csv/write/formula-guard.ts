// A spreadsheet runs a cell that starts like a formula, with quotes or without. An apostrophe makes it text.

/** Some spreadsheets trim a cell first, and some take full-width signs too. */
const FORMULA_START = /^(?:[\t\r\n]|[\s\0]*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i;

export function guarded(text: string): string {
  return FORMULA_START.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}
