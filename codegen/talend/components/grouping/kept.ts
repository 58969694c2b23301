// What the components that keep rows for a later subjob share. The first to write owns the rows, and others add to them.

import { namesOf } from '../../../../model/column-types.ts';
import { planOf } from '../../control/plan.ts';
import { flowsInto } from '../../conversion.ts';
import type { TalendNode } from '../../item/process.ts';
import { columnOf, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { copiedByPlace, giveByName, reshaping } from '../reshape.ts';

export const schemaOf = ({ schemas }: TalendNode) => schemas[0]?.columns ?? [];

/** The columns of the owner's rows, which must be there when the step runs, and which no other writer may then be adding to. */
export function keptColumns(
  { node, conversion }: Step,
  owner: TalendNode,
  writers: readonly TalendNode[],
): readonly TalendColumn[] {
  const { parts, nodes } = planOf(conversion.source);
  const rival = writers.find((writer) => writer !== node && parts.of(node.name).includes(writer));
  const [flow] = flowsInto(conversion, owner.name);
  const needs = `It needs the rows of \`${owner.name}\`, which`;
  if (rival)
    throw new Unconvertible(
      `It uses kept rows while \`${rival.name}\` adds to them. Move one of the two to a later subjob.`,
    );
  if (nodes.indexOf(owner) > nodes.indexOf(node))
    throw new Unconvertible(`${needs} runs after it. Move it to a later subjob.`);
  if (flow === undefined || conversion.draft.nodes.get(owner.name)?.node.component === 'placeholder')
    throw new Unconvertible(`${needs} could not be converted.`);
  return flow.columns;
}

/** Where others add to the rows, every column that Talend lets be null must be open to their nulls. */
export function keep(step: Step, { append, isShared }: { append: boolean; isShared: boolean }): void {
  const given = step.input().columns;
  const open = given.map(columnOf).filter(({ nullable }) => isShared && nullable);
  const select = {
    component: 'select',
    columns: open.map(({ name }) => ({ column: name, nullable: true })),
    others: 'keep',
  };
  const pipe = open.length > 0 ? step.from().into(select, 'nullable') : step.from();
  giveByName(pipe.into({ component: 'keep-rows', ...(append && { append }) }), step.outputs('FLOW'), given);
}

export function addTo(step: Step, owner: TalendNode, kept: readonly TalendColumn[]): void {
  const [pipe, given] = [step.from(), step.input().columns];
  const node = reshaping(
    pipe.link,
    namesOf(given),
    copiedByPlace({ name: pipe.link, columns: given }, kept, step.columns()),
  );
  const tail = (node ? pipe.into(node, 'prepare') : pipe).into({ component: 'keep-rows', into: owner.name });
  if (node === undefined) giveByName(tail, step.outputs('FLOW'), given);
}
