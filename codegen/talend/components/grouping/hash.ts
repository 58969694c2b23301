// tHashOutput and tHashInput. Linked components share the rows of the first tHashOutput, and match its columns by place.

import { namesOf } from '../../../../model/column-types.ts';
import { nodeNamed, type TalendJob, type TalendNode } from '../../item/process.ts';
import type { TalendColumn } from '../../schema.ts';
import { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { copiedByPlace, reshaped } from '../reshape.ts';
import { nodesInHashOrder, noteHashOrder } from './hash-order.ts';
import { addTo, keep, keptColumns, schemaOf } from './kept.ts';

export function tHashOutput(step: Step): void {
  const { settings, node } = step;
  // Keys are heeded where the rows are read.
  settings.ignore('LINK_WITH', 'HASH_KEY_FROM_INPUT_CONNECTOR');
  const append = settings.flag('APPEND', true);
  const owner = ownerOf(step.conversion.source, node);
  if (owner === undefined) throw new Unconvertible('It is linked with no tHashOutput that keeps rows.');
  const writers = writersOf(step, owner);
  if (owner !== node) addTo(step, owner, keptColumns(step, owner, writers));
  else if (settings.raw('DATA_WRITE_MODEL', 'MEMORY') === 'MEMORY')
    keep(step, { append, isShared: writers.length > 1 });
  else throw new Unconvertible('It keeps its rows in a file, which has no equal here.');
}

export function tHashInput(step: Step): void {
  const clear = step.settings.flag('RELEASE_CACHE');
  step.settings.ignore('LINK_WITH');
  const owner = ownerOf(step.conversion.source, step.node);
  if (owner?.component !== 'tHashOutput') throw new Unconvertible('It is linked with no tHashOutput that keeps rows.');
  const kept = keptColumns(step, owner, writersOf(step, owner));
  const keys = keysOf(owner, kept);
  const all = step.add({ component: 'kept-rows', from: owner.name, ...(clear && { clear }) });
  const tail = keys?.length ? all.into({ component: 'dedupe', keys }, 'first') : all;
  const wanted = copiedByPlace({ name: tail.link, columns: kept }, step.columns(), schemaOf(owner));
  reshaped(tail, namesOf(kept), wanted, 'result').give();
  if (keys === undefined) return;
  const settling = step
    .columns()
    .filter((_, at) => keys.length === 0 || keys.includes(schemaOf(owner)[at]?.name ?? ''));
  heedHashOrder(
    step,
    settling.map(({ name }) => name),
  );
}

/** The end of a chain of links. Undefined for one that breaks off or goes round. */
function ownerOf(job: TalendJob, start: TalendNode): TalendNode | undefined {
  const chain = new Set([start]);
  for (const node of chain) {
    const settings = new Settings(node.parameters);
    if (!settings.flag('LINK_WITH', node.component === 'tHashInput')) return node;
    const next = nodeNamed(job, settings.raw('LIST'));
    if (next?.component === 'tHashOutput') chain.add(next);
  }
  return undefined;
}

function writersOf({ conversion: { source } }: Step, owner: TalendNode): TalendNode[] {
  return source.nodes.filter((node) => node.component === 'tHashOutput' && ownerOf(source, node) === owner);
}

/** Undefined if all rows are kept in their order. With no keys, no two rows count as equal. */
function keysOf(owner: TalendNode, kept: readonly TalendColumn[]): string[] | undefined {
  const settings = new Settings(owner.parameters);
  const management = settings.raw('KEYS_MANAGEMENT', 'KEEP_ALL');
  if (management === 'KEEP_ALL') return undefined;
  if (management !== 'KEEP_FIRST')
    throw new Unconvertible(`\`${owner.name}\` manages its keys by ${management}, which has no equal here.`);
  // Jobs from before this switch took the keys of the input.
  const marked = (settings.flag('HASH_KEY_FROM_INPUT_CONNECTOR', true) ? kept : schemaOf(owner)).filter(
    ({ isKey }) => isKey,
  );
  return kept.map(({ name }) => name).filter((name) => marked.some((column) => column.name === name));
}

/** Kept rows are expected in the order in which they came, so a file of them in any other counts as different. */
function heedHashOrder(step: Step, keys: readonly string[]): void {
  const writer = nodesInHashOrder(step, keys).find(({ component }) => component.startsWith('tFileOutput'));
  if (writer) {
    const cause = `With "Keep first", Talend gives the rows to \`${writer.name}\` in Java's hash order, which cannot be had here.`;
    const inTalend = 'In Talend, put a tSortRow on the keys after this tHashInput, and import the job again.';
    const here = 'Or here, replace this node with `kept-rows` and `dedupe`, for the order in which the rows came.';
    throw new Unconvertible(`${cause} ${inTalend} ${here}`);
  }
  noteHashOrder(step, keys, 'as they were kept');
}
