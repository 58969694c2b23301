// From one Talend job to one job file.

import { FORMAT_VERSION, type Job, type JobLink } from '../../model/job.ts';
import type { Connection } from '../../model/project-file.ts';
import { groupTransactions } from './components/database/transactions.ts';
import { converterOf } from './components/index.ts';
import { convertContexts } from './control/contexts.ts';
import { planOf } from './control/plan.ts';
import { excuseUnreadSecrets } from './control/secrets.ts';
import { convertTriggers } from './control/triggers.ts';
import { startConversion, type Conversion, type TalendProject } from './conversion.ts';
import { refuseDoubleCounting } from './counters.ts';
import { describeNodes } from './descriptions.ts';
import type { Remark } from './draft.ts';
import type { TalendJob, TalendNode } from './item/process.ts';
import { layOut } from './layout/lay-out.ts';
import { tidyLooseEnds } from './loose-ends.ts';
import { maskRemains } from './original/masking.ts';
import { leavePlaceholder } from './placeholder.ts';
import { wantsScales, withDecimalScales, withDecimalText } from './prepare/decimal-scales.ts';
import { withoutIdleNodes } from './prepare/idle-nodes.ts';
import { withObjectsAsText } from './prepare/object-columns.ts';
import { withoutReloadKeys } from './prepare/reload-keys.ts';
import { withTextBodies } from './prepare/rest-bodies.ts';
import { withoutUnreadColumns } from './prepare/unread-columns.ts';
import { Step } from './step.ts';
import { Unconvertible } from './unconvertible.ts';

export interface ConvertedJob {
  readonly job: Job;
  readonly remarks: readonly Remark[];
  /** For the project file. In any two jobs, one name stands for one connection. */
  readonly connections: Readonly<Record<string, Connection>>;
}

/** In this order, they rewrite the Talend job into one that does the same and is easier to convert. */
const PREPARATIONS = [withoutUnreadColumns, withoutReloadKeys, withTextBodies, withObjectsAsText];

export function convertJob(source: TalendJob, project: TalendProject): ConvertedJob {
  const running = withoutIdleNodes(source);
  const converted = convertRunning(running, project);
  const text = 'It was left out: no rows reach it, so Talend never runs it.';
  const idle = source.nodes.filter((node) => !running.nodes.includes(node));
  const notes = idle.map(({ name }): Remark => ({ kind: 'note', origin: name, text }));
  return { ...converted, remarks: [...converted.remarks, ...notes] };
}

function convertRunning(source: TalendJob, project: TalendProject): ConvertedJob {
  const job = PREPARATIONS.reduce((prepared, prepare) => prepare(prepared), source);
  const converted = convertAsTyped(withDecimalScales(job), project);
  // Only the translation of an expression tells that it shows a BigDecimal's scale.
  return wantsScales(converted.remarks) ? convertAsTyped(withDecimalText(job), project) : converted;
}

function convertAsTyped(source: TalendJob, project: TalendProject): ConvertedJob {
  const conversion = startConversion(source, project);
  convertContexts(conversion);
  for (const node of planOf(conversion.source).nodes) convertNode(node, conversion);
  convertTriggers(conversion);
  groupTransactions(conversion);
  tidyLooseEnds(conversion);
  excuseUnreadSecrets(conversion);
  describeNodes(conversion);
  maskRemains(conversion);
  return { job: jobOf(conversion), remarks: conversion.draft.remarks, connections: connectionsOf(conversion) };
}

/** Without those of nodes that became placeholders. */
function connectionsOf({ databases, draft }: Conversion): ConvertedJob['connections'] {
  const named = new Set([...draft.nodes.values()].map(({ node }) => node.connection));
  return Object.fromEntries([...databases].filter(([name]) => named.has(name)));
}

function convertNode(node: TalendNode, conversion: Conversion): void {
  const before = structuredClone(conversion.draft);
  try {
    const converter = converterOf(node.component);
    if (converter === undefined) throw new Unconvertible(`${node.component} has no equal here yet.`);
    const step = new Step(node, conversion);
    converter(step);
    refuseLeftovers(step);
    refuseDoubleCounting(step);
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    conversion.draft = before;
    leavePlaceholder(new Step(node, conversion), error.message);
  }
}

/** Whatever a converter did not heed might change the rows. */
function refuseLeftovers(step: Step): void {
  const [setting] = step.settings.unheeded();
  if (setting !== undefined) throw new Unconvertible(`Its option ${setting} has no equal here.`);
  const { links } = step.conversion.draft;
  const loose =
    step.inputs.find(({ name }) => links.has(name) && links.get(name)?.to === undefined) ??
    step.outputs().find(({ name }) => links.has(name) && links.get(name)?.from === undefined);
  if (loose) throw new Unconvertible(`Its ${loose.connection.connector} link \`${loose.name}\` has no equal here.`);
}

const isWhole = (entry: [string, Partial<JobLink>]): entry is [string, JobLink] =>
  entry[1].from !== undefined && entry[1].to !== undefined;

function jobOf(conversion: Conversion): Job {
  const { context, environments, nodes, links, triggers } = conversion.draft;
  return {
    millrace: FORMAT_VERSION,
    description: `Imported from the Talend job ${conversion.source.name}.`,
    ...(context.size > 0 && { context: Object.fromEntries(context) }),
    ...(Object.keys(environments).length > 0 && { environments }),
    nodes: Object.fromEntries([...nodes].map(([name, { node }]) => [name, node])),
    links: Object.fromEntries(
      [...links].filter(isWhole).map(([name, { from, to, ...rest }]) => [name, { from, to, ...rest }]),
    ),
    ...(triggers.length > 0 && { triggers }),
    ...layOut(conversion),
  };
}
