// How long checking a job of 100 nodes again takes after one edit, as the studio does it: `npm run bench:check`.

import { checkJob } from '../codegen/pipeline.ts';
import { hasErrors } from '../model/diagnostic.ts';
import { machine, median } from './figures.ts';
import { largeJob, type Variant } from './large-job.ts';

const ROUNDS = 30;
const BLOCKS = 14;

function timeCheck(variant: Variant): number {
  const text = JSON.stringify(largeJob(variant), null, 2);
  const started = performance.now();
  const { diagnostics } = checkJob(text).outline;
  const elapsed = performance.now() - started;
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  if (hasErrors(diagnostics) || warnings !== variant.wrongJoins) throw new Error(JSON.stringify(diagnostics[0]));
  return elapsed;
}

const BASE: Variant = { blocks: BLOCKS, threshold: 0, added: [], noteLength: 10, wrongJoins: 0 };
/** Each round is an edit that has not been seen before. */
const EDITS: Record<string, (round: number) => Partial<Variant>> = {
  'an expression': (round) => ({ threshold: 100 + round }),
  "a link's partitioner, which gives a warning": (round) => ({ wrongJoins: 1 + (round % 2) }),
  [`an expression, with ${BLOCKS} warnings standing`]: (round) => ({ threshold: 1000 + round, wrongJoins: BLOCKS }),
  'a new column that reaches every node': (round) => ({ added: [`added${round}`] }),
  'the type of a column that every map reads': (round) => ({ noteLength: 100 + round }),
};

console.log(machine());
console.log(`${Object.keys(largeJob(BASE).nodes).length} nodes. First check: ${timeCheck(BASE).toFixed(0)} ms`);
for (const [edit, change] of Object.entries(EDITS)) {
  const times = Array.from({ length: ROUNDS }, (_unused, round) => timeCheck({ ...BASE, ...change(round) }));
  const shown = (time: number) => `${time.toFixed(0).padStart(4)} ms`;
  console.log(`${edit.padEnd(46)} median ${shown(median(times))}, worst ${shown(Math.max(...times))}`);
}
