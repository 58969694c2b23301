// The part of Jayway's JsonPath that its versions agree on, and the part of XPath that Talend's jobs use on JSON.

export interface JsonTest {
  readonly keys: readonly string[];
  /** Without one, the value must only be there. */
  readonly operator?: string;
  readonly value: string | number | boolean;
}

export type JsonStep =
  | { readonly kind: 'key' | 'deep'; readonly key: string }
  | { readonly kind: 'index'; readonly index: number }
  | { readonly kind: 'indices'; readonly indices: readonly number[] }
  | { readonly kind: 'slice'; readonly from?: number; readonly to?: number }
  | { readonly kind: 'filter'; readonly tests: readonly JsonTest[] }
  | { readonly kind: 'each' | 'length' };

const NAME = String.raw`[^\s.[\]()*]+`;
const TEST = /^@((?:\.[^\s.[\]()<>=!]+)+)(?:\s*(==|!=|<=?|>=?)\s*(?:'([^'\\]*)'|(true|false)|(-?\d+(?:\.\d+)?)))?$/;

const step = (source: string) => new RegExp(`^${source}`);
const bracketed = (source: string) => step(String.raw`\.?\[ *${source} *\]`);
const bound = (digits = '') => (digits === '' ? undefined : Number(digits));

const STEPS: readonly (readonly [RegExp, (first: string, second?: string) => JsonStep | undefined])[] = [
  [step(String.raw`\.length\(\)$`), () => ({ kind: 'length' })],
  [step(String.raw`\.\.(${NAME})`), (key) => ({ kind: 'deep', key })],
  [step(String.raw`\.(${NAME})`), (key) => ({ kind: 'key', key })],
  [step(String.raw`\.\*`), () => ({ kind: 'each' })],
  [bracketed(String.raw`\*`), () => ({ kind: 'each' })],
  [bracketed(String.raw`'([^'\\]*)'`), (key) => ({ kind: 'key', key })],
  [bracketed(String.raw`(\d+)`), (index) => ({ kind: 'index', index: Number(index) })],
  [bracketed(String.raw`(\d+(?: *, *\d+)+)`), (list) => ({ kind: 'indices', indices: list.split(',').map(Number) })],
  [bracketed(String.raw`(\d*):(\d+)`), (from, to) => ({ kind: 'slice', from: bound(from), to: bound(to) })],
  [bracketed(String.raw`(-?\d+):`), (from) => ({ kind: 'slice', from: bound(from) })],
  [bracketed(String.raw`\?\((.*?)\)`), filterOf],
];

function filterOf(condition: string): JsonStep | undefined {
  const tests: JsonTest[] = [];
  for (const part of condition.split('&&')) {
    const [, path, operator, text, flag, number] = TEST.exec(part.trim()) ?? [];
    if (path === undefined) return undefined;
    tests.push({ keys: path.slice(1).split('.'), operator, value: text ?? (flag ? flag === 'true' : Number(number)) });
  }
  return { kind: 'filter', tests };
}

/** Undefined for any other path. */
export function parseJsonPath(path: string): JsonStep[] | undefined {
  const steps: JsonStep[] = [];
  for (let rest = /^\s*[$@]/.test(path) ? path.trim().slice(1) : `.${path.trim()}`; rest !== '';) {
    const [pattern, make] = STEPS.find(([candidate]) => candidate.test(rest)) ?? [];
    const [whole = '', first = '', second] = pattern?.exec(rest) ?? [];
    const next = make?.(first, second);
    if (next === undefined) return undefined;
    steps.push(next);
    rest = rest.slice(whole.length);
  }
  return steps.at(-1)?.kind === 'length' && !steps.every(isSingle) ? undefined : steps;
}

/** Whether it leads to at most one value. */
export const isSingle = ({ kind }: JsonStep) => kind === 'key' || kind === 'index' || kind === 'length';

/** `name` is a key, `*` or `..`. A position counts from 1. */
export interface NodeStep {
  readonly name: string;
  readonly position?: number;
}

/** Of a path such as `../lines[1]/sku`. Undefined for any other. */
export function parseNodePath(path: string): NodeStep[] | undefined {
  const steps: NodeStep[] = [];
  for (const part of path.split('/').filter((one) => one !== '.')) {
    const [, name, position] = /^(\.\.|\*|[\p{L}_][\p{L}\p{N}_.-]*)(?:\[([1-9]\d*)\])?$/u.exec(part.trim()) ?? [];
    if (name === undefined) return undefined;
    steps.push({ name, position: bound(position) });
  }
  return steps;
}
