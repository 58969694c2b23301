import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { builtFiles } from '../../../main/jobs/built-files.ts';
import { job, output, read, through } from '../../support/job-parts.ts';
import { readFiles, runNode, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { typeErrors } from '../../support/type-errors.ts';
import { checkIn, messagesOf, projectWith, runIn } from './in-project.ts';

const folder = scratchFolder();
const mapOf = (...specs: string[]) =>
  through(['n int', 's string'], { component: 'map', outputs: [output('out', specs)] });
const ROWS = { 'in.csv': ['n,s', ...Array.from({ length: 3000 }, (_none, at) => `${at},DE`)] };

it('routines become a part of the readable file and of the script, and unused ones do not', async () => {
  const routines = {
    'tax-rules': `\uFEFFimport { RATES as rates, type Land } from './rates.ts';
      import * as all from './rates.js';
      /** The rate of VAT. */
      export const rate = (land: Land): number => Numbers.round({ rates }.rates.get(Text.lower(land)) ?? all.USUAL, 2);
      export const EPOCH = new Date(1970, 0, 2).getTime(); // the end`,
    rates: 'export type Land = string;\nexport const USUAL = 0.2;\nexport const RATES = new Map([["de", 0.191]]);',
    broken: 'export const unused: number = ;',
  };
  const step = {
    component: 'map',
    outputs: [output('out', ['v decimal(9,2) = map.n * taxRules.rate(map.s)', 'e int = taxRules.EPOCH'])],
  };
  const taxed = job({ rates: read('in.csv', 'n int', 's string'), step }, { map: 'rates > step', b: 'step > out.csv' });
  const { files } = await builtFiles(checkIn(taxed, routines), 'tax');
  expect(files['tax.ts']).toMatch(
    /\/\*\* routines\/tax-rules.ts \*\/\nnamespace taxRules \{\n {2}\/\*\* The rate of VAT/,
  );
  expect(files['tax.ts']).not.toContain('unused');

  await writeFiles(folder, { ...files, 'in.csv': ['n,s', '100,DE', '10,FR'] });
  expect(typeErrors([path.join(folder, 'tax.ts')])).toEqual([]);
  expect(await runNode(['tax.mjs'], folder, { TZ: 'Asia/Tokyo' })).toMatchObject({ exit: 0 });
  expect((await readFiles(folder))['out.csv']).toBe('v,e\n19.00,86400000\n2.00,86400000\n');
});

it('checking runs nothing, and follows a change to a routine', () => {
  const uses = mapOf('v int = own.f()');
  expect(messagesOf(uses, { own: '(globalThis as any).routineRan = true;\nexport const f = () => 1;' })).toEqual([]);
  expect(globalThis).not.toHaveProperty('routineRan');
  expect(messagesOf(uses, { own: 'export const f = () => "1";' })).toEqual([expect.stringContaining('It gives text')]);
  expect(messagesOf(uses, { other: '' })).toEqual([expect.stringContaining('`own` is not known here')]);
});

it('a routine changes nothing for a job that has its name for something else', async () => {
  const routines = { a: 'export const n = 5;', Math: 'export const abs = () => 5;', Text: '', if: '' };
  const { 'out.csv': rows } = await runIn(mapOf('v int = Math.abs(a.n) + Text.length(a.s)'), ROWS, { routines });
  expect(rows[1]).toBe('3');
});

it.each([
  ['export function f() {\n  return 1 +;\n}', '`routines/own.ts`, which has an error on line 2. Expression expected.'],
  ['\n\nexport const f = (): number => "1";', "line 3. Type 'string' is not assignable to type 'number'."],
  ['import { g } from "./bad.ts";\nexport const f = () => g;', '`routines/bad.ts`, which has an error on line 1.'],
  ['import { EOL } from "node:os";\nexport const f = () => 1;', '"node:os" is not a routine.'],
  ['const f = () => 1;\nexport { f };', 'line 2. Put `export` before each'],
  ['export const f = () => 1;\nawait f();', 'cannot wait'],
  ['export const f = () => (1).toLocaleString().length;', "depend on the machine's locale"],
  ['export const fn = () => 1;', '`routines/own.ts` exports no `f`.'],
  ['export const f = (n: number) => n;', 'Expected 1 arguments, but got 0.'],
])('a fault is found in %j', (own, says) => {
  const routines = { own, bad: 'export const g: number = null;' };
  expect(messagesOf(mapOf('v int = own.f()'), routines)).toEqual([expect.stringContaining(says)]);
});

it('says why a routine cannot be read', () => {
  const project = { ...projectWith({}), routines: [{ file: 'routines/own.ts', unreadable: 'it is not a file' }] };
  const [{ message }] = checkJob(JSON.stringify(mapOf('v int = own.f()')), project).outline.diagnostics;
  expect(message).toContain('`routines/own.ts`, which cannot be read: it is not a file.');
});

describe('state between rows', () => {
  const KEEP_STATE = {
    counter: 'let n = 0; export const f = () => ++n;',
    reader: 'let n = 0; export const set = () => { [n] = [1]; }; export const f = () => n;',
    set: 'const seen = new Set<number>(); export const f = () => seen.add(1).size;',
    record: 'const o = { a: { n: 0 } }; export function f() { const { a } = o; return a.n++; }',
    element: 'const all = new Map([[1, { n: 0 }]]); export const f = () => all.get(1)!.n++;',
    looped: 'const all = [{ n: 0 }]; export function f() { for (const one of all) one.n++; return 1; }',
    passed: 'const list = [1]; const take = (from: number[]) => from.pop() ?? 0; export const f = () => take(list);',
    closure: 'const make = () => { let n = 0; return () => ++n; }; export const f = make();',
    instance: 'class C { n = 0; get() { return this.n++; } } const c = new C(); export const f = () => c.get();',
    getter: 'const o = { n: 0, get next(): number { return this.n++; } }; export const f = () => o.next;',
    statics: 'class C { static n = 0; static next() { return this.n++; } } export const f = () => C.next();',
    pattern: 'const word = /a/g; export const f = () => Number(word.test("a"));',
    imported: 'import { f as next } from "./counter.ts"; export const f = () => next();',
    whole: 'import * as all from "./counter.ts"; export const f = () => all["f"]();',
    overloaded: 'let n = 0; export function f(): number; export function f(by = 1) { return (n += by); }',
    world: 'export const f = () => (globalThis as any).n as number;',
    builtIn: 'export const f = () => ++(Math as any).n;',
    library: 'export const f = () => Numbers.sequence("n");',
  };
  const KEEP_NONE = {
    local: 'export function f() { let n = 0; const all = [n++]; all.push(n); return all.length; }',
    beside: 'let n = 0; export const next = () => ++n; export const f = () => 1;',
    table: 'const r: Record<string, { n: number }> = { a: { n: 1 } }; export const f = () => r["a"].n;',
    filled:
      'const m = new Map<number, number>(); for (const k of [1]) m.set(k, k); export const f = () => m.get(1) ?? 0;',
    listed: 'const ns = [1, 2]; export const f = () => ns.map((n) => n * 2).length + Math.max(...ns);',
    matched:
      'const [a, b] = [1, 2]; const all = /a/g, one = /a/; export const f = () => "a".replace(all, "").length + Number(one.test("a")) + a + b;',
    cache: '/** @stateless */ const kept = new Map<number, number>(); export const f = () => kept.set(1, 1).size;',
  };

  it('is found wherever a routine may keep it, and not where it plainly keeps none', () => {
    const routines = { ...KEEP_STATE, ...KEEP_NONE };
    const isSequential = (name: string) => {
      const { diagnostics, nodes } = checkIn(mapOf(`v int = ${name}.f()`), routines).outline;
      expect(diagnostics, name).toEqual([]);
      return nodes.step.sequential;
    };
    expect(Object.keys(routines).filter(isSequential)).toEqual(Object.keys(KEEP_STATE));
  });

  it('gives the same rows on any number of partitions', async () => {
    const nodes = {
      load: read('in.csv', 'n int', 's string'),
      odd: { component: 'filter', condition: 'row.n % 2 === 1' },
      step: { component: 'map', outputs: [output('out', ['n = b.n', 'v int = counter.f()'])] },
    };
    const numbered = job(nodes, { a: 'load > odd', b: 'odd > step', c: 'step > out.csv' });
    const { 'out.csv': rows } = await runIn(numbered, ROWS, { routines: KEEP_STATE, partitions: 3 });
    expect(rows).toEqual(Array.from({ length: 1500 }, (_none, at) => `${2 * at + 1},${at + 1}`));
  });

  const counting = (name: string) => ({ component: 'filter', condition: `Numbers.sequence(${name}) > 1` });
  const twoNodes = (first: string, second: string) =>
    job(
      { load: read('in.csv', 's string'), one: counting(first), two: counting(second) },
      { a: 'load > one', b: 'one > two', c: 'two > out.csv' },
    );
  const codesOf = (checked: object) => checkIn(checked).outline.diagnostics.map(({ code }) => code);

  it('is warned of where two nodes of a subjob may share it', () => {
    expect(codesOf(twoNodes('"a"', '"b"'))).toEqual([]);
    expect(messagesOf(twoNodes('"a"', '"a"'))).toEqual([
      expect.stringContaining('`one` and `two` both keep state in the counter `a`'),
    ]);
    expect(codesOf(twoNodes('"a"', 'row.s'))).toEqual(['shared-state']);
  });

  it('is warned of where a link names a partitioner, or a collector loses the order', () => {
    const partitioned = twoNodes('"a"', '"b"');
    partitioned.links.a.partition = { method: 'round-robin' };
    expect(codesOf(partitioned)).toEqual(['shared-state']);
    partitioned.nodes.one.condition = 'true';
    partitioned.links.b.collect = { method: 'ordered' };
    expect(codesOf(partitioned)).toEqual(['order-lost']);
  });
});
