// A job has one buffer, which holds its rows as text. Columns match by place.

import { namesOf } from '../../../../model/column-types.ts';
import { planOf } from '../../control/plan.ts';
import type { TalendNode } from '../../item/process.ts';
import { parsed, printed } from '../../java/column-values.ts';
import { isDecimal, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { copiedByPlace, reshaped } from '../reshape.ts';
import { addTo, keep, keptColumns, schemaOf } from './kept.ts';

export function tBufferOutput(step: Step): void {
  const writers = nodesOfKind(step, 'tBufferInput').length > 0 ? nodesOfKind(step, 'tBufferOutput') : [];
  const [owner = step.node] = writers;
  if (owner === step.node) keep(step, { append: true, isShared: writers.length > 1 });
  else if (textFormsOf(owner) === textFormsOf(step.node)) addTo(step, owner, keptColumns(step, owner, writers));
  else
    throw new Unconvertible(
      `It shares the buffer with \`${owner.name}\`, whose columns have other types. Make them alike.`,
    );
}

export function tBufferInput(step: Step): void {
  const writers = nodesOfKind(step, 'tBufferOutput');
  const [owner] = writers;
  if (owner === undefined) throw new Unconvertible('The job has no tBufferOutput whose rows it could read.');
  const [kept, written] = [keptColumns(step, owner, writers), schemaOf(owner)];
  const tail = step.add({ component: 'kept-rows', from: owner.name });
  const wanted = copiedByPlace({ name: tail.link, columns: kept }, step.columns(), written, readBack);
  reshaped(tail, namesOf(kept), wanted, 'result').give();
}

/** In running order. */
function nodesOfKind({ conversion }: Step, kind: string): TalendNode[] {
  return planOf(conversion.source).nodes.filter(({ component }) => component === kind);
}

/** What decides how a column's values are printed, if their text may hold less than they do. */
function lossyFormOf({ type, pattern = '', precision }: TalendColumn): string | number | undefined {
  return type === 'Date' ? pattern : isDecimal({ type }) ? precision : undefined;
}

function textFormsOf(writer: TalendNode): string {
  return JSON.stringify(schemaOf(writer).map((column) => [column.type, lossyFormOf(column)]));
}

function readBack(value: JavaValue, written: TalendColumn, read: TalendColumn): JavaValue {
  if (written.type === read.type && lossyFormOf(written) === undefined) return value;
  const text = printed(value, written);
  return read.type === 'String' ? text : parsed(text, read);
}
