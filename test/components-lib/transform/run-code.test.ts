import { describe, expect, it } from 'vitest';
import { followRename } from '../../../codegen/references/rename.ts';
import { checkIn, messagesOf, runIn } from '../../codegen/expressions/in-project.ts';
import { columns, job, read, through } from '../../support/job-parts.ts';

const SPECS = ['id int', 'price decimal(30,20)', 'tags string?'];
const FILES = { 'in.csv': ['id,price,tags', '9007199254740993,0.10000000000000000001,a b', '2,0.2,'] };
const coded = (settings: object, ...specs: string[]) =>
  through(SPECS, { component: 'run-code', columns: columns(...specs), ...settings });

it('emits any number of rows for each, in one order on any number of partitions', async () => {
  const code = 'for (const tag of row.tags?.split(" ") ?? []) emit({ ...row, tag });';
  const split = coded({ code, keepColumns: true }, 'tag string', 'price double');
  const files = {
    'in.csv': ['id,price,tags', ...Array.from({ length: 2500 }, (_none, at) => `${at},1,${['', 'x y', 'z'][at % 3]}`)],
  };
  const [one, three] = [await runIn(split, files), await runIn(split, files, { partitions: 3 })];
  expect(checkIn(split).outline.nodes.step.sequential).toBe(false);
  expect(one['out.csv'].slice(0, 3)).toEqual(['1,1,x y,x', '1,1,x y,y', '2,1,z,z']);
  expect(three['out.csv']).toEqual(one['out.csv']);
});

it('runs the start and the end once, even with no rows', async () => {
  const framed = coded(
    { start: 'emit({ v: "first" })', code: 'emit({ v: "row" })', end: 'emit({ v: "last" })' },
    'v string',
  );
  expect(await runIn(framed, FILES, { partitions: 3 })).toMatchObject({ 'out.csv': ['first', 'row', 'row', 'last'] });
  expect(await runIn(framed, { 'in.csv': ['id,price,tags'] })).toMatchObject({ 'out.csv': ['first', 'last'] });
});

it('with no input is a source, whose rows spill', async () => {
  const step = {
    component: 'run-code',
    columns: columns('n int'),
    code: 'for (let n = 0; n < 60_000; n++) emit({ n });',
  };
  const result = await runIn(job({ step }, { b: 'step > out.csv' }), {}, { partitions: 2, memory: 2 ** 20 });
  expect(result.spilledBytes).toBeGreaterThan(0);
  expect(result['out.csv'].join()).toBe(Array.from({ length: 60_000 }, (_none, n) => n).join());
});

describe('numbers stay exact', () => {
  const WIDE = '9007199254740993';
  it.each([
    ['let v = 0;', 'v += row.price;', '0.30000000000000000001'],
    ['let v = 0, last = 0;', 'last = v; v = last + row.id;', '9007199254740995'],
    ['let v: number | null = null;', 'v ??= row.id; v++;', '9007199254740995'],
    ['let v = 0;', 'const { price, id: n } = row; v = Math.max(v, n + price);', `${WIDE}.10000000000000000001`],
    ['let v = 0;', 'let step; if (row.tags) step = row.id; else step = 0; v += step;', WIDE],
    ['let v = 0, n = 0;', 'v += row.price * ++n;', '0.50000000000000000001'],
    ['let v = 0;', 'let n = row.id; if (row.tags) v = n-- + --n;', '18014398509481984'],
    ['let v = "";', 'v += row.id;', `${WIDE}2`],
    ['let v = 0;', 'v += row.price; v += Number("0");', '0.30000000000000004'],
    ['let v = 0.1;', '[v] = [v + 0.1];', '0.30000000000000004'],
  ])('%s %s', async (start, code, value) => {
    const summed = coded({ start, code, end: 'emit({ v: `${v ?? ""}` })' }, 'v string');
    expect(await runIn(summed, FILES)).toMatchObject({ 'out.csv': [value] });
  });

  it('in a row that is passed on, spread or chosen', async () => {
    const code = 'emit(row); emit(row.tags ? { ...row, id: row.id + 2 } : row);';
    const { 'out.csv': rows } = await runIn(coded({ code }), FILES);
    expect(rows.slice(0, 2)).toEqual([FILES['in.csv'][1], '9007199254740995,0.10000000000000000001,a b']);
  });
});

it('a row error or a reject keeps back all that the row emitted, even if the code catches it', async () => {
  const code = `emit({ v: "one" });
    if (row.id === 1) emit({ v: "too long" });
    if (row.id === 2) try { reject("two"); } catch {}
    if (row.id === 3) emit({ v: JSON.parse("null") });`;
  const nodes = {
    load: read('in.csv', 'id int'),
    step: { component: 'run-code', columns: columns('v string(3)'), code },
  };
  const links = { a: 'load > step', b: 'step > out.csv', c: 'step.reject > rest.csv' };
  expect(await runIn(job(nodes, links), { 'in.csv': ['id', 1, 2, 3, 4] })).toMatchObject({
    'out.csv': ['one'],
    'rest.csv': [
      expect.stringMatching(/^1,"the column v: .*too many for string\(3\)/),
      '2,two',
      expect.stringContaining('not nullable'),
    ],
    totals: { rejected: 3 },
  });
});

it.each([
  [{ code: 'if (row.id === 2) reject("two"); emit(row);' }, 'the reject port has no link: two. The row has id = 2'],
  [{ code: 'emit({ ...row, id: 1.5 })' }, 'step: code: the column id: 1.5 has a fraction'],
  [{ code: 'emit(row)', start: 'throw new Error("not today")' }, 'step: start: not today.'],
  [{ code: 'emit(row)', end: 'reject("late")' }, 'step: end: there is no row to reject: late.'],
  [{ code: 'const copy = row; emit(copy);' }, 'would lose digits in a copy of the row'],
  [{ code: 'let v = 1; for (;;) v *= row.price; emit(row);' }, 'v has grown to more than 1000 digits'],
])('%j fails the job', async (settings, says) => {
  expect((await runIn(coded(settings), FILES)).failure).toContain(says);
});

it.each([
  [
    { code: 'emit(row);\nemit({ ...row, id: "1" });' },
    "`code` has an error on line 2. Type 'string' is not assignable",
  ],
  [{ code: 'emit({ id: 1, price: 1 });' }, "Property 'tags' is missing"],
  [{ code: 'row.id = 1; emit(row);' }, 'Code cannot change `row.id`.'],
  [{ code: 'return row;' }, 'To pass a row on, call `emit'],
  [{ code: 'print("a")' }, 'never calls `emit`'],
  [{ code: 'console.log(1)' }, 'Use `print`.'],
  [{ code: 'let s = ""; s += row.tags;' }, '`row.tags` can be null.'],
  [{ code: 'Promise.resolve().then(() => emit(row));' }, 'Code cannot wait'],
  [{ code: 'if (true) {' }, 'It ends too early'],
  [{ code: '} function other() {' }, 'Its brackets do not match.'],
  [{ code: 'emit(row)', start: 'return;' }, '`start` has an error on line 1. The start part cannot `return`.'],
  [{ code: 'emit(row)', end: 'emit(row)' }, '`end` has an error on line 1. `row` is not known here.'],
])('%j is refused', (settings, says) => {
  expect(messagesOf(coded(settings))).toEqual([expect.stringContaining(says)]);
});

it('follows a renamed column through statements', () => {
  const before = coded({ code: 'const n = row.id;\nif (row.id > 1) { emit({ v: n }); }\nlet m = row.id;' }, 'v int');
  const rename = { kind: 'setting', node: 'load', path: ['columns', 0, 'name'], to: 'key' };
  expect(followRename(before, rename).find(({ node }) => node === 'step').after).toBe(
    before.nodes.step.code.replaceAll('row.id', 'row.key'),
  );
});
