// The probe routes a row through a map by code of its own, so it is held against real runs of random maps.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleMap } from '../../../../main/studio/expressions/map-sample.ts';
import type { SampleRow } from '../../../../model/map-sample.ts';
import { runJob, writeFiles } from '../../../support/run-job.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';

const SEED = Number(process.env.MAP_SEED ?? 1);
const MAPS = Number(process.env.MAP_RUNS ?? (process.env.TEST_SHORT ? 6 : 20));

const numberOf = (rows: string[]) => {
  const column = fc.constantFrom(...rows.flatMap((row) => [`${row}.k`, `${row}.v`]));
  return fc
    .tuple(column, column, fc.nat(4))
    .map(([a, b, form]) => [a, b, `(${a} ?? 1) + (${b} ?? 0)`, `${a} === 2 ? null : ${b}`, `6 / (${a} ?? 1)`][form]);
};
const filterOf = (rows: string[]) =>
  fc.option(
    numberOf(rows).map((value) => `(${value}) !== 2`),
    { nil: undefined, freq: 2 },
  );

const lookupOf = (link: string, above: string[]) =>
  fc.record({
    link: fc.constant(link),
    join: fc.constantFrom('left', 'inner'),
    match: fc.constantFrom('unique', 'first', 'last', 'all', 'all'),
    keys: numberOf(above).map((value) => [{ column: 'k', value }]),
    nullsMatch: fc.boolean(),
    filter: filterOf([...above, link]),
    ifFiltered: fc.constantFrom('skip', 'miss', 'drop'),
  });

function outputOf(catches: string | undefined, rows: string[], extra: object[] = []) {
  return fc.record({
    catches: fc.constant(catches),
    filter: filterOf(rows),
    columns: numberOf(rows).map((value) => [
      { name: 'id', value: 'm.id' },
      { name: 'n', type: 'decimal(9,2)', nullable: true, value },
      ...extra,
    ]),
    isLinked: fc.constantFrom(true, true, true, false),
  });
}

const ALL = ['m', 'a', 'b'];
const JOINED = ['a.id', 'b.id', 'vars.x'].map((value, at) => ({ name: `c${at}`, type: 'int', nullable: true, value }));
const WHY = { name: 'why', type: 'string', value: 'error.replaceAll(/[^\\w .]/g, "")' };
const tableOf = (least: number) => {
  const cell = fc.constantFrom('', 0, 1, 2, 3);
  return fc.array(fc.tuple(cell, cell), { minLength: least, maxLength: least + 3 });
};

const maps = fc.record({
  tables: fc.record({ m: tableOf(12), a: tableOf(4), b: tableOf(4) }),
  filter: filterOf(['m']),
  keepUnmatched: fc.boolean(),
  lookups: fc.tuple(lookupOf('a', ['m']), lookupOf('b', ['m', 'a'])),
  vars: numberOf(ALL).map((value) => [{ name: 'x', value }]),
  outputs: fc.tuple(
    outputOf(undefined, ALL, JOINED).map((output) => ({ ...output, isLinked: true })),
    outputOf(undefined, ALL, JOINED),
    outputOf('filtered', ALL, JOINED),
    outputOf('unmatched', ['m']),
    outputOf('errors', ['m'], [WHY]),
  ),
});

type RandomMap = typeof maps extends fc.Arbitrary<infer Value> ? Value : never;

function projectOf({ tables, lookups, outputs, ...rest }: RandomMap) {
  const columns = ['id', 'k', 'v'].map((name) => ({ name, type: 'int', nullable: name !== 'id' }));
  const named = outputs.map(({ catches, filter, columns: own }, at) => ({
    name: `o${at}`,
    catches,
    filter,
    columns: own,
  }));
  const nodes: Record<string, object> = { map: { component: 'map', ...rest, lookups, outputs: named } };
  const links: Record<string, object> = {};
  const files: Record<string, string[]> = {};
  for (const [name, all] of Object.entries(tables)) {
    const isUnique = lookups.some(({ link, match }) => link === name && match === 'unique');
    const rows = all.filter(([key], at) => !isUnique || all.findIndex(([k]) => k === key) === at);
    files[`${name}.csv`] = ['id,k,v', ...rows.map((row, id) => [id, ...row].join())];
    nodes[name] = { component: 'read-csv', path: `${name}.csv`, columns };
    links[name] = { from: name, to: name === 'm' ? 'map.main' : 'map.lookup' };
  }
  for (const { name } of named.filter((_output, at) => outputs[at]?.isLinked)) {
    nodes[name] = { component: 'write-csv', path: `${name}.csv`, header: false };
    links[name] = { from: `map.${name}`, to: name };
  }
  return { job: { millrace: 1, parallel: { partitions: 1 }, nodes, links }, files };
}

function lineOf({ values }: SampleRow, output: number, width: number): string {
  const cells = Array.from({ length: width }, (_none, at) => values[`outputs[${output}].columns[${at}].value`]);
  return cells.map((cell) => (typeof cell === 'string' ? cell.replace(/^null$|"/g, '') : 'no value')).join();
}

const base = scratchFolder();

test.each(fc.sample(maps, { seed: SEED, numRuns: MAPS }).map((map, at) => ({ map, at })))(
  'the sample of random map $at says what a real run does',
  async ({ map, at }) => {
    const { job, files } = projectOf(map);
    await writeFiles(base, files);
    const text = JSON.stringify(job);
    const inspected = { name: 'random', text, base, args: [], env: {}, signal: new AbortController().signal };
    const [{ rows }, run] = await Promise.all([
      sampleMap(inspected, { node: 'map', row: 0, reading: String(at) }),
      runJob(job, { files }),
    ]);
    expect(rows).toHaveLength(map.tables.m.length);

    const isCaught = (row: SampleRow) => map.outputs[4].isLinked && row.outputs[4] !== 'error';
    const fails = rows.some((row) => row.outputs[0] === 'error' && !isCaught(row));
    expect(run.exit, `${run.stderr}\n${text}`).toBe(fails ? 1 : 0);
    if (fails) return;

    for (const [output, { isLinked, columns }] of map.outputs.entries()) {
      for (const [id, row] of isLinked ? rows.entries() : []) {
        const written = run.files[`o${output}.csv`]?.split('\n').filter((line) => line.startsWith(`${id},`));
        const shown = row.outputs[output] === 'takes' ? [lineOf(row, output, columns.length)] : [];
        const place = `row ${id} of o${output} in ${text}`;
        // Of a row's many passes, the sample shows one.
        const hasMany = row.lookups.some((found, i) => map.lookups[i]?.match === 'all' && (found?.matches ?? 0) > 1);
        if (hasMany && row.outputs[0] !== 'error') expect(written?.slice(0, shown.length), place).toEqual(shown);
        else expect(written, place).toEqual(shown);
      }
    }
  },
);
