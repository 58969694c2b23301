import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { AnyRow } from '../../../model/values/column.ts';
import { parsePath } from '../../../model/values/json-path.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import { JSON_FORMAT } from '../../../runtime/infer/json/json-format.ts';
import { ColumnPlan } from '../../../runtime/json/column-plan.ts';
import { Cursor } from '../../../runtime/json/cursor.ts';
import { jsonWriter } from '../../../runtime/json/json-writer.ts';
import { walkDocument, walkLines } from '../../../runtime/json/layouts.ts';
import { RecordWalk } from '../../../runtime/json/record-walk.ts';
import { END, SyntaxFault } from '../../../runtime/json/syntax.ts';
import { TextWindow } from '../../../runtime/json/text-window.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import { columns } from '../../support/job-parts.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { readJson, textFile } from './read-json.ts';

const runs = (count: number) => ({ seed: 5, numRuns: count * ROUNDS });
const LONG = 600_000;

const SPECS = ['n double?', 'a.b string?', 't json?', '../id int?'];
const DOCUMENT =
  '{"x":[[1,{"y":"]"}],-0.5e+3],\n"data":[{"o":[{"n":-12.5e1,"a":{"b":"é\\n\\u00e9"}},\n {"t":[true, null]} ],"id":10},{"id":2,"o":[{"n":0}]}]}';
const LINES = '{"data":[{"id":1,"o":[{"n":12}]}]}\r\n\n{"data":\n{"data":[{"o":[{"a":{"b":"😀"}}]}]}';
const OPTIONS = { records: 'data[*].o' };

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...'{}[]",:\\ \n\t0123-+.eEutn\0é')), {
  maxLength: 3,
});
const mutated = (text: string, changes: [number, number, string][]) =>
  changes
    .reduce(
      (all, [at, cut, added]) => all.slice(0, at % (all.length + 1)) + added + all.slice((at % (all.length + 1)) + cut),
      text,
    )
    .toWellFormed();

it(
  'accepts what JSON.parse does, and nothing else',
  () => {
    const succeeds = (parse: () => unknown, Fault: new () => Error) => {
      try {
        return parse() !== false;
      } catch (error) {
        if (error instanceof Fault) return false;
        throw error;
      }
    };
    const property = fc.property(fc.json({ maxDepth: 3, stringUnit: 'binary' }), edits, (json, changes) => {
      const text = mutated(json, changes);
      const cursor = new Cursor(Buffer.from(text));
      return (
        succeeds(() => (cursor.skipValue(0), cursor.peek() === END), SyntaxFault) ===
        succeeds(() => [JSON.parse(text)], SyntaxError)
      );
    });
    fc.assert(property, runs(1500));
  },
  LONG,
);

it(
  'reads back random rows of every type',
  async () => {
    const day = fc
      .date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true })
      .map((date) => date.toISOString());
    const values = {
      string: fc.string({ unit: 'binary' }),
      int: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((int) => parseValue(`${int}`, { kind: 'int' })),
      'decimal(38,9)': fc
        .bigInt(-(10n ** 37n), 10n ** 37n)
        .map((units) => parseValue(`${units}e-9`, { kind: 'decimal', precision: 38, scale: 9 })),
      double: fc.double({ noNaN: true, noDefaultInfinity: true }),
      boolean: fc.boolean(),
      date: day.map((text) => text.slice(0, 10)),
      time: day.map((text) => `${text.slice(11, 23)}001`),
      timestamp: day.map((text) => `${text.slice(0, 23).replace('T', ' ')}001`),
      bytes: fc.uint8Array(),
      json: fc.json({ maxDepth: 2 }).filter((text) => text !== 'null'),
    };
    const declared = columns(...Object.keys(values).map((type, at) => `c"${at} ${type}?`));
    const rowsOf = fc.array(fc.tuple(...Object.values(values).map((value) => fc.option<unknown>(value))));
    const property = fc.asyncProperty(
      rowsOf,
      fc.constantFrom('o.json', 'o.jsonl'),
      fc.boolean(),
      async (rows, path, omitNulls) => {
        const subjob = new FakeSubjob();
        const writer = jsonWriter<AnyRow>(subjob, { node: 'save', path, columns: declared, omitNulls });
        await subjob.run(() =>
          rows.forEach((row) =>
            writer.write(Object.fromEntries(declared.map(({ name }, at) => [name, row[at]])) as AnyRow),
          ),
        );
        if (path === 'o.json') expect(JSON.parse(subjob.text(path))).toHaveLength(rows.length);
        expect(await readJson(subjob.text(path), declared, { name: path })).toMatchObject({ rows, rejects: [] });
      },
    );
    await fc.assert(property, runs(20));
  },
  LONG,
);

/** Below the reader, which would first gather a head longer than these texts. */
async function walked(pieces: Buffer[], layout: typeof walkLines) {
  const path = parsePath(OPTIONS.records) ?? [];
  const window = new TextWindow({ bytes: Buffer.alloc(0), last: false });
  const walk = new RecordWalk(window, path, new ColumnPlan(textFile(''), columns(...SPECS), path), true);
  const chunks = (async function* () {
    yield* pieces;
  })();
  for (const need of layout(window, walk)) if (need === 'hungry') await window.refill(chunks);
  return walk.records.map((record) => [record.line, record.cells, record.fault, record.text()]);
}

it.each([
  [DOCUMENT, walkDocument],
  [LINES, walkLines],
])('gives the same records wherever a chunk ends %#', async (text, layout) => {
  const bytes = Buffer.from(text);
  const whole = await walked([bytes], layout);
  expect(whole).toHaveLength(3);
  for (let at = 0; at <= bytes.length; at++)
    expect(await walked([bytes.subarray(0, at), bytes.subarray(at)], layout)).toEqual(whole);
  expect(
    await walked(
      Array.from(bytes, (byte) => Buffer.of(byte)),
      layout,
    ),
  ).toEqual(whole);
});

it('fails on a document cut at any byte, and gives the rows of whole lines', async () => {
  const [document, lines] = [Buffer.from(DOCUMENT), Buffer.from(LINES)];
  for (let at = 0; at < document.length; at++)
    await expect(readJson(document.subarray(0, at), SPECS, OPTIONS)).rejects.toThrow(JobError);
  for (let at = 0; at < lines.length; at++) {
    const { rows } = await readJson(lines.subarray(0, at), SPECS, { ...OPTIONS, name: 'in.jsonl' });
    expect(rows).toEqual(at < lines.indexOf('\r') ? [] : [[12, null, null, 1]]);
  }
});

it(
  'meets mutations with rejects and clear errors only',
  async () => {
    const clear = (error: unknown) => expect(error).toBeInstanceOf(JobError);
    const property = fc.asyncProperty(fc.constantFrom(DOCUMENT, LINES), edits, async (text, changes) => {
      await readJson(mutated(text, changes), SPECS, OPTIONS).catch(clear);
      await JSON_FORMAT.infer(textFile(mutated(text, changes)), {}).catch(clear);
    });
    await fc.assert(property, runs(200));
  },
  LONG,
);
