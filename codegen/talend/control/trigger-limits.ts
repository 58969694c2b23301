// Where our triggers cannot do what Talend's do: what is refused, and what the report only tells.

import type { Conversion } from '../conversion.ts';
import { nodesOf } from '../draft.ts';
import { isLookup, nodeNamed, type TalendConnection } from '../item/process.ts';
import { nodesIn, phaseNodeOf, planOf, type Run } from './plan.ts';

/** These do their work once, so an iterate link from them is no more than "then". */
const ONCE =
  /^t(Java|SetGlobalVar|File(Copy|Delete|Exist|Touch)|Warn|Sleep|RunJob|Prejob|Postjob|Chronometer\w+|\w+(Connection|Row))$/;

export function triggerFault(
  conversion: Conversion,
  connection: TalendConnection,
  run: Run,
  isBody: boolean,
): string | undefined {
  const { source: job, draft } = conversion;
  const { connector, source, target } = connection;
  const { parts, tangled } = planOf(job);
  if (tangled.has(connection)) return `The trigger from \`${source}\` to \`${target}\` leads in a circle.`;
  if (connector === 'ITERATE') return isBody ? undefined : iterationFault(conversion, connection);
  if (/^(PARALLELIZE|SYNCHRONIZE)$/.test(connector) || connector.endsWith('_ERROR')) return undefined;
  if (connector === 'SUBJOB_OK' && parts.loopInto(source) !== undefined)
    return `\`${source}\` runs in a loop, where Talend has no OnSubjobOk. Draw the trigger from the loop, or from the pass.`;
  const feedsLookup = job.connections.some(
    (link) => isLookup(link) && [link, ...parts.wayUp(link.source)].some((one) => one.source === source),
  );
  if (feedsLookup && nodesIn(run).some(({ name }) => nodesOf(draft, name).length > 0))
    return `Talend starts \`${target}\` after the lookup from \`${source}\` and before the main flow. Put it before or after that subjob.`;
  return undefined;
}

function iterationFault(
  { source: job, draft, flows }: Conversion,
  { source, target }: TalendConnection,
): string | undefined {
  const isLeft = nodesOf(draft, source).some((name) => draft.nodes.get(name)?.node.component === 'placeholder');
  const hasRows = flows.some(({ connection }) => connection.source === source || connection.target === source);
  if (isLeft || (!hasRows && ONCE.test(nodeNamed(job, source)?.component ?? ''))) return undefined;
  return `Talend runs \`${target}\` for each row of \`${source}\`. Link those rows to a for-each, and make this its body.`;
}

export function noteDifferences({ source, draft }: Conversion): void {
  const { roots, parts } = planOf(source);
  const note = (text: string, origin?: string) => draft.remarks.push({ kind: 'note', text, ...(origin && { origin }) });
  const isWork = (run: Run) => nodesIn(run).some(({ name }) => nodesOf(draft, name).length > 0);
  const main = roots.filter((run) => phaseNodeOf(run) === undefined);
  if (main.filter(isWork).length > 1)
    note('After a failure, Talend still ran the subjobs that no trigger leads to. Here the job stops.');
  for (const { connector, source: from, parameters } of source.connections) {
    if (connector === 'COMPONENT_ERROR' && parts.of(from).length > 1)
      note('Its OnComponentError fires when any node of its subjob fails.', from);
    if (connector === 'ITERATE' && parameters.get('ENABLE_PARALLEL')?.value === 'true')
      note('Its passes run one after another.', from);
  }
}
