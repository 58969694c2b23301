// Tells UTF-8 from Windows-1252, and both from other encodings. Bytes are matched as Latin-1 text.

const TAIL = '[\\x80-\\xbf]';
const CHARACTER =
  `(?:[\\xc2-\\xdf]|\\xe0[\\xa0-\\xbf]|\\xed[\\x80-\\x9f]|[\\xe1-\\xec\\xee\\xef]${TAIL}` +
  `|(?:\\xf0[\\x90-\\xbf]|[\\xf1-\\xf3]${TAIL}|\\xf4[\\x80-\\x8f])${TAIL})${TAIL}`;

const find = (bytes: Buffer, source: string) => bytes.toString('latin1').search(new RegExp(source));

/** Where the first byte is that is not UTF-8, or -1. */
export function findInvalidUtf8(bytes: Buffer): number {
  for (const match of bytes.toString('latin1').matchAll(new RegExp(`${CHARACTER}|([\\x80-\\xff])`, 'g'))) {
    if (match[1] !== undefined) return match.index;
  }
  return -1;
}

/**
 * Where the first bytes are that only UTF-8 would have, or -1: Latin letters, punctuation, emoji, or two characters in
 * a row. Other single characters arise by chance in Windows-1252, as German `ß“` and French `é »` do.
 */
export function findSureUtf8(bytes: Buffer): number {
  return find(bytes, `[\\xc2-\\xc5]${TAIL}|\\xe2${TAIL}{2}|\\xf0\\x9f${TAIL}{2}|${CHARACTER}${CHARACTER}`);
}

/**
 * Where the first bytes are that Western text in Windows-1252 would not have, or -1: codes that it leaves unused, a
 * sign inside a word, as DOS and Mac letters appear, or a word with no plain letters, as Cyrillic and Asian text does.
 */
export function findNotWestern(bytes: Buffer): number {
  const unused = '[\\x81\\x8d\\x8f\\x90\\x9d]';
  const signInWord = '[A-Za-z][\\x82-\\x84\\x86-\\x89\\x8a\\x8c\\x8e\\x9f][a-z]';
  const foreignWord = '([\\xa1-\\xff])(?!\\1)[\\xa1-\\xff][\\xc0-\\xff][\\xa1-\\xff]';
  return find(bytes, `${unused}|${signInWord}|${foreignWord}`);
}
