// Paths into JSON: the one to a reader's records, and those of its columns.

/** A key, an index, or `EACH`. */
export type JsonPathStep = string | number | typeof EACH;
export const EACH = Symbol('*');

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const STEP = new RegExp(String.raw`\.?\[ *(\*|\d{0,9}|${QUOTED}) *\]|\.(${QUOTED})|\.([^.[\]"'][^.[\]]*)`, 'suy');
const PLAIN_KEY = /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$|^[@$](?!key$)\w+$/u;

/** Undefined if it is no path. */
export function parsePath(text: string): JsonPathStep[] | undefined {
  const bare = text.replace(/^\$(?=$|[.[])/, '');
  const path = /^(?:$|[.[])/.test(bare) ? bare : `.${bare}`;
  const steps: JsonPathStep[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < path.length;) {
    const match = STEP.exec(path);
    const step = match === null ? undefined : stepOf(match[1] ?? match[2], match[3]);
    if (step === undefined) return undefined;
    steps.push(step);
  }
  return steps;
}

function stepOf(enclosed: string | undefined, name: string | undefined): JsonPathStep | undefined {
  if (enclosed === undefined) return name === '*' ? EACH : name;
  if (enclosed === '' || enclosed === '*') return EACH;
  if (/^\d/.test(enclosed)) return Number(enclosed);
  const escaped = enclosed.slice(1, -1).replace(/\\.|"/gs, (mark) => ({ '"': '\\"', "\\'": "'" })[mark] ?? mark);
  try {
    return String(JSON.parse(`"${escaped}"`));
  } catch {
    return undefined;
  }
}

export function formatJsonPath(steps: readonly JsonPathStep[]): string {
  const parts = steps.map((step) => {
    if (typeof step !== 'string') return step === EACH ? '[*]' : `[${step}]`;
    return PLAIN_KEY.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  });
  return parts.join('').replace(/^\./, '') || '$';
}

export const NO_PATH = 'is no path. Write one such as data.items, data[*].orders or ["odd.key"].*';

/** Where a column's value is. */
export interface JsonPlace {
  /** How many steps of the record path lead to the enclosing object that has it. Undefined for the record. */
  readonly level?: number;
  /** From that object or the record to the value. `key` is the key or the index that it stands under itself. */
  readonly steps: readonly (string | number)[] | 'key';
}

/** Undefined if `from` can only be a key as it stands. Text is the rest of a sentence on why it leads nowhere. */
export function placeOf(from: string, records: readonly JsonPathStep[]): JsonPlace | string | undefined {
  const [, ups = '', rest = ''] = /^((?:\.\.\/)*)(.*)$/s.exec(from) ?? [];
  const levels = records.flatMap((step, level) => (typeof step === 'string' ? level : []));
  const level = ups === '' ? undefined : levels.at(-ups.length / 3);
  if (ups !== '' && level === undefined) return 'goes up further than "records" goes down';
  if (rest === '@key') return { level, steps: 'key' };
  const steps = parsePath(rest.replace(/^@(?=$|[.[])/, '$'));
  if (steps === undefined) return undefined;
  if (level !== undefined) return fromRoot([...records.slice(0, level), ...steps], records);
  if (/^\$[.[]/.test(rest)) return fromRoot(steps, records);
  return steps.every(isSingle) ? { steps } : undefined;
}

const isSingle = (step: JsonPathStep) => step !== EACH;

function fromRoot(path: readonly JsonPathStep[], records: readonly JsonPathStep[]): JsonPlace | string {
  const level = records.findIndex((step, at) => step !== path[at]);
  // A record path that ends at a list need not say `[*]`.
  const spreads = records.at(-1) !== EACH && path[records.length] === EACH;
  const steps = path.slice(level >= 0 ? level : records.length + Number(spreads));
  if (!steps.every(isSingle)) return 'leads to several values. Read their list as json, or make them the "records"';
  const isBeside = level >= 0 && typeof records[level] === 'string' && steps.length > 0;
  if (isBeside) return { level, steps };
  return level < 0 && (spreads || records.length === 0 || records.at(-1) === EACH)
    ? { steps }
    : 'leads into the records themselves. Give the path from a record, such as address.city';
}
