// Names in the job that an import makes: finding a free one, and finding where one is used.

import { member } from '../../components-lib/code.ts';
import { KEYWORDS } from '../../model/keywords.ts';

const RESERVED =
  /^(context|vars|previous|error|row|counts|totals|errors|run|Math|Java|Talend|Text|Dates|Numbers|Nulls)$/;

/** An identifier like `wanted` that is not taken. */
export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
  const plain = wanted.replace(/[^\p{ID_Continue}$]+/gu, '_').replace(/^(?![\p{ID_Start}_$])/u, '_');
  const stem = KEYWORDS.has(plain) || RESERVED.test(plain) || plain === '__proto__' ? `${plain}_` : plain;
  let name = stem;
  for (let count = 2; taken.has(name); count += 1) name = `${stem}_${count}`;
  return name;
}

/** The same, and the name is taken from now on. */
export function takeName(wanted: string, taken: Set<string>): string {
  const name = freeName(wanted, taken);
  taken.add(name);
  return name;
}

/** Matches the text where it stands as a whole word. */
export function wholeWord(text: string, flags?: string): RegExp {
  return new RegExp(`(?<!\\w)${text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?!\\w)`, flags);
}

/** Whether a name stands as a whole word in any text of the data. */
export function mentions(data: unknown, name: string): boolean {
  if (typeof data === 'object' && data !== null) return Object.values(data).some((part) => mentions(part, name));
  return typeof data === 'string' && data.includes(name) && wholeWord(name).test(data);
}

/** Whether any code in the data reads this member of `context`, `counts` or `errors`, which may take brackets. */
export function readsMember(data: unknown, owner: 'context' | 'counts' | 'errors', name: string): boolean {
  return mentions(data, member(owner, name));
}
