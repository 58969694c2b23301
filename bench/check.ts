// How long checking a job of 100 nodes again takes after one edit, as the studio does it: `npm run bench:check`.

import { checkJob } from '../codegen/pipeline.ts';
import { hasErrors } from '../model/diagnostic.ts';
import type { Job } from '../model/job.ts';
import { machine, median } from './figures.ts';

const ROUNDS = 30;
const BLOCKS = 14;

interface Variant {
  /** A number in one expression. */
  readonly threshold: number;
  /** Further columns of the first reader, which reach every node. */
  readonly added: readonly string[];
  /** The length of a text column that every map reads. */
  readonly noteLength: number;
  /** How many joins are partitioned wrongly. Each gives a warning, whose fixes are tried. */
  readonly wrongJoins: number;
}

/** One subjob: a reader, then blocks of a filter, a map with a lookup, a join, a dedupe and a sort, then a writer. */
function jobOf({ threshold, added, noteLength, wrongJoins }: Variant): Job {
  const ints = (...names: readonly string[]) => names.map((name) => ({ name, type: 'int' }));
  const own = [...ints('id', 'qty', 'shop', 'day', ...added), { name: 'note', type: `string(${noteLength})` }];
  const nodes: Job['nodes'] = {
    read: { component: 'read-csv', path: 'in.csv', columns: [...own, { name: 'price', type: 'decimal(12,2)' }] },
  };
  const links: NonNullable<Job['links']> = {};
  let last = 'read';
  for (let block = 0; block < BLOCKS; block++) {
    const [main, rates] = [`kept${block}`, `rates${block}`];
    const columns = [
      ...own.map(({ name }) => ({ name, value: `${main}.${name}` })),
      {
        name: 'price',
        type: 'decimal(12,2)',
        value: `${main}.note === "" ? 0 : ${main}.price * (${rates}.rate ?? ${block})`,
      },
    ];
    const lookups = [{ link: rates, keys: [{ column: 'shop', value: `${main}.shop` }] }];
    Object.assign(nodes, {
      [`filter${block}`]: { component: 'filter', condition: `row.qty > ${block === 3 ? threshold : block}` },
      [`readRates${block}`]: { component: 'read-csv', path: 'rates.csv', columns: ints('shop', 'rate') },
      [`map${block}`]: { component: 'map', lookups, outputs: [{ name: 'out', columns }] },
      [`readIds${block}`]: { component: 'read-csv', path: 'ids.csv', columns: ints('id') },
      [`join${block}`]: { component: 'join', keys: ['id'] },
      [`dedupe${block}`]: { component: 'dedupe', keys: ['id'] },
      [`sort${block}`]: { component: 'sort', keys: [{ column: 'day' }] },
    });
    const wrongly = (method: string) => (block < wrongJoins ? { partition: { method } } : {});
    Object.assign(links, {
      [`in${block}`]: { from: last, to: `filter${block}` },
      [main]: { from: `filter${block}`, to: `map${block}.main` },
      [rates]: { from: `readRates${block}`, to: `map${block}.lookup` },
      [`priced${block}`]: { from: `map${block}`, to: `join${block}.left`, ...wrongly('round-robin') },
      [`ids${block}`]: { from: `readIds${block}`, to: `join${block}.right`, ...wrongly('random') },
      [`joined${block}`]: { from: `join${block}`, to: `dedupe${block}` },
      [`unique${block}`]: { from: `dedupe${block}`, to: `sort${block}` },
    });
    last = `sort${block}`;
  }
  nodes.save = { component: 'write-csv', path: 'out.csv' };
  links.result = { from: last, to: 'save' };
  return { millrace: 1, nodes, links };
}

function timeCheck(variant: Variant): number {
  const text = JSON.stringify(jobOf(variant), null, 2);
  const started = performance.now();
  const { diagnostics } = checkJob(text).outline;
  const elapsed = performance.now() - started;
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  if (hasErrors(diagnostics) || warnings !== variant.wrongJoins) throw new Error(JSON.stringify(diagnostics[0]));
  return elapsed;
}

const BASE: Variant = { threshold: 0, added: [], noteLength: 10, wrongJoins: 0 };
/** Each round is an edit that has not been seen before. */
const EDITS: Record<string, (round: number) => Partial<Variant>> = {
  'an expression': (round) => ({ threshold: 100 + round }),
  "a link's partitioner, which gives a warning": (round) => ({ wrongJoins: 1 + (round % 2) }),
  [`an expression, with ${BLOCKS} warnings standing`]: (round) => ({ threshold: 1000 + round, wrongJoins: BLOCKS }),
  'a new column that reaches every node': (round) => ({ added: [`added${round}`] }),
  'the type of a column that every map reads': (round) => ({ noteLength: 100 + round }),
};

console.log(machine());
console.log(`${Object.keys(jobOf(BASE).nodes).length} nodes. First check: ${timeCheck(BASE).toFixed(0)} ms`);
for (const [edit, change] of Object.entries(EDITS)) {
  const times = Array.from({ length: ROUNDS }, (_unused, round) => timeCheck({ ...BASE, ...change(round) }));
  const shown = (time: number) => `${time.toFixed(0).padStart(4)} ms`;
  console.log(`${edit.padEnd(46)} median ${shown(median(times))}, worst ${shown(Math.max(...times))}`);
}
