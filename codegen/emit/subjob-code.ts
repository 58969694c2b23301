// A subjob is one function: it sets up its links and nodes, then declares its stages.

import { call, lines, literal, settingsObject } from '../../components-lib/code.ts';
import { namesOf } from '../../model/column-types.ts';
import type { PlannedStage, PlannedSubjob } from '../plan/plan.ts';
import type { GraphNode } from '../resolve/graph.ts';
import { declareHolder } from './link-code.ts';
import { emitNode, type EmittedNode, type Program } from './node-code.ts';

export function emitSubjob(program: Program, planned: PlannedSubjob, functionName: string): string {
  const links = [...planned.links.keys()];
  const nodes = new Map(planned.nodes.map((node) => [node, emitNode(program, node)]));
  const hasContext = Object.keys(program.resolved.job.context ?? {}).length > 0;
  const parameters = [`subjob: ${program.imports.useType('Subjob')}`, ...(hasContext ? ['context: Context'] : [])];
  const blocks = [
    `const taps = ${settingsObject(Object.fromEntries(links.map(({ name }) => [name, `subjob.tap(${literal(name)})`])))};`,
    ...links.flatMap((link) => declareHolder(program.linkCode(link), program.imports) ?? []),
    ...Array.from(nodes.values(), ({ section }) => section),
    lines(...planned.stages.map((stage) => emitStage(program, stage, nodes))),
  ];
  return lines(`function ${functionName}(${parameters.join(', ')}): void {`, blocks.join('\n\n'), '}');
}

function emitStage(program: Program, stage: PlannedStage, nodes: ReadonlyMap<GraphNode, EmittedNode>): string {
  const { name, driver, after, fills } = stage;
  const queues = fills.filter(({ kind }) => kind === 'queue').map(({ link }) => program.linkCode(link).held?.holder);
  const options = settingsObject({
    name: literal(name),
    after: after.size > 0 ? literal(namesOf([...after])) : undefined,
    feeds: queues.length > 0 ? `[${queues.join(', ')}]` : undefined,
  });
  const held = driver.kind === 'node' ? undefined : program.linkCode(driver.link).held;
  const drive =
    driver.kind === 'node'
      ? nodes.get(driver.node)?.drive
      : `await ${call(`${held?.holder ?? ''}.each`, 'stage', held?.exit)};`;
  const body = lines(drive, ...stage.nodes.map((node) => nodes.get(node)?.finish));
  return `subjob.stage(${options}, async (stage) => {\n${body}\n});`;
}
