// The plan, in words.

import { describeOrder } from '../../model/order.ts';
import type { GraphNode } from '../resolve/graph.ts';
import type { Holder, Plan, PlannedStage, PlannedSubjob } from './plan.ts';

export function explainPlan(plan: Plan): string {
  return plan.subjobs.map((subjob) => explainSubjob(plan, subjob)).join('\n\n');
}

function explainSubjob({ resolved }: Plan, { subjob, stages, links }: PlannedSubjob): string {
  const numberOf = (stage: PlannedStage) => stages.indexOf(stage) + 1;
  const listStages = (word: string, others: ReadonlySet<PlannedStage>) =>
    others.size === 0
      ? ''
      : `, ${word} ${[...others]
          .map(numberOf)
          .sort((a, b) => a - b)
          .join(' and ')}`;

  function nodeRow(node: GraphNode): Row {
    const summary = resolved.results.get(node)?.summary ?? '';
    return [node.name, `${node.source.component}: ${summary.replace(/\s+/g, ' ')}`];
  }
  function holderRow({ kind, link }: Holder): Row {
    const { sort } = links.get(link) ?? {};
    const what = kind === 'sort' && sort ? `sort by ${describeOrder(sort.keys)}` : `queue for ${link.to.node.name}`;
    return [`→ ${link.name}`, `${what}${kind === 'queue' || sort?.inserted ? '  [inserted]' : ''}`];
  }
  function rowsOf({ driver, nodes, fills }: PlannedStage): Row[] {
    const first: Row =
      driver.kind === 'node' ? nodeRow(driver.node) : [`${driver.link.name} →`, `rows from the ${driver.kind}`];
    return [first, ...nodes.map(nodeRow), ...fills.map(holderRow)];
  }

  const width = Math.max(...stages.flatMap(rowsOf).map(([name]) => name.length));
  const triggers = subjob.triggers.map(({ from, on }) => `, on ${on} of ${from.name}`).join('');
  return [
    `Subjob ${subjob.name}${triggers}`,
    ...stages.flatMap((stage) => [
      `  Stage ${numberOf(stage)}${listStages('after', stage.after)}${listStages('fed by', stage.fedBy)}`,
      ...rowsOf(stage).map(([name, what]) => `    ${name.padEnd(width)}  ${what}`),
    ]),
  ].join('\n');
}

type Row = readonly [name: string, what: string];
