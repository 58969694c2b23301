// What becomes of the rows that a writer took, and of those that the database refused.

import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { flowsOutOf, type Flow } from '../../conversion.ts';
import { addLink } from '../../draft.ts';
import { nodeNamed } from '../../item/process.ts';
import { blankOf } from '../../java/column-values.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { reasonColumn, warnOf } from '../bad-rows.ts';
import { mapColumn } from '../reshape.ts';
import type { Database } from './database.ts';
import { endsTransaction, writesInBatches } from './kinds.ts';

export type Refusals = 'fail' | 'reject' | 'warn';

interface Writer {
  readonly tail: Tail;
  /** The names of the columns that reach it. */
  readonly columns: readonly string[];
  /** Which of them is a column of the Talend node's input. */
  readonly columnFor?: (name: string) => string | undefined;
  /** It rejects a row that finds nothing to change, which is no error to Talend. */
  readonly rejectsMisses?: boolean;
}

/** A commit on a flow only marks the moment. */
function endsAtCommit({ conversion }: Step, { connection: { target } }: Flow): boolean {
  return flowsOutOf(conversion, target).length === 0 && endsTransaction(nodeNamed(conversion.source, target));
}

const onwardFlows = (step: Step) => step.outputs('FLOW').filter((flow) => !endsAtCommit(step, flow));

/** What Talend does with a refused row. Where it loses other rows too, or passes the rest on, the job fails here. */
export function refusalsOf(step: Step, { survivesErrors }: Database): Refusals {
  step.settings.ignore('EXTENDINSERT', 'USE_BATCH_SIZE', 'SAVE_POINT');
  if (step.settings.flag('DIE_ON_ERROR')) return 'fail';
  if (step.outputs('REJECT').length > 0) return 'reject';
  const dropsOnlyIt = survivesErrors && !writesInBatches(step.conversion.source, step.node);
  return dropsOnlyIt && onwardFlows(step).length === 0 ? 'warn' : 'fail';
}

export function routeOutcomes(step: Step, database: Database, writer: Writer): void {
  const refusals = refusalsOf(step, database);
  const rejects = writer.tail.port('reject');
  const reason = reasonColumn(rejects, writer.columns);
  if (refusals === 'warn') warnOf(rejects, 'refused', reason);
  if (refusals === 'reject') giveRejects(step, writer, rejects, member(rejects.link, reason));
  if (refusals === 'fail' && !step.settings.flag('DIE_ON_ERROR'))
    step.note('A row that the database refuses fails the job. Talend printed the error, lost rows and went on.');
  passOn(step);
}

function giveRejects(step: Step, { columnFor, rejectsMisses }: Writer, rejects: Tail, reason: string): void {
  if (onwardFlows(step).length > 0)
    throw new Unconvertible(
      'It passes on both its written and its refused rows, and a writer here gives only the latter.',
    );
  const given = namesOf(step.input().columns);
  const columns = step.columns('REJECT').map((column) => {
    const { name } = column;
    if (name === 'errorMessage') return { name, value: reason };
    const source = name === 'errorCode' || !given.includes(name) ? undefined : (columnFor?.(name) ?? name);
    return source ? { name, value: member(rejects.link, source) } : mapColumn(column, blankOf(column));
  });
  const filter = rejectsMisses && { filter: `!${reason}.startsWith("no row of ")` };
  rejects
    .into({ component: 'map', outputs: [{ name: 'out', ...filter, columns }] }, 'rejects')
    .give(step.outputs('REJECT'));
  step.note('In its rejects, `errorCode` is null, and `errorMessage` has other words than in Talend.');
}

/** The rows that go on are those that came in, so they branch off before the node. */
export function passOn(step: Step): void {
  const { draft } = step.conversion;
  for (const flow of step.outputs('FLOW')) {
    if (endsAtCommit(step, flow)) {
      draft.links.delete(flow.name);
      continue;
    }
    const [input] = step.inputs;
    const from = input && draft.links.get(input.name)?.from;
    const [given, wanted] = [namesOf(input?.columns ?? []), namesOf(flow.columns)];
    if (from === undefined || wanted.length === 0 || !wanted.every((name) => given.includes(name)))
      throw new Unconvertible(`\`${flow.name}\` passes on columns that do not come in. Use a trigger in its place.`);
    if (wanted.join() === given.join()) {
      draft.links.set(flow.name, { ...draft.links.get(flow.name), from });
      continue;
    }
    const kept = step.add({ component: 'select', columns: wanted.map((column) => ({ column })) }, 'passed');
    addLink(draft, `${flow.name}_in`, { from, to: kept.node });
    kept.give([flow]);
  }
}
