import { selfContained } from '../../codegen/resolve/connections.ts';
import type { Comparison, LinkDifference, Some, TracedRow } from '../../model/trace.ts';
import { showValue } from '../../model/values/row-error.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { parsePartitions } from '../../runtime/run/run-options.ts';
import { compareJob } from '../jobs/compare.ts';
import { EXIT_CANCELLED, EXIT_FAILED, EXIT_INVALID } from './exit-codes.ts';
import { interruption } from './interruption.ts';
import { compileJobFile } from './job-files.ts';
import { scriptArguments, type RunOptions } from './run.ts';

const MOST_PRINTED = 20;

export async function compare(file: string, options: RunOptions & { json?: boolean }): Promise<number> {
  const asked = parsePartitions(options.partitions ?? 'auto');
  if (asked === 1) throw new UsageError('--partitions is 1, but compare needs 2 or more to hold against one.');
  const { name, base, script, project, ...source } = await compileJobFile(file);
  if (script === undefined) return EXIT_INVALID;

  // Stopping in good order removes the rows that were dumped for comparing.
  const signal = interruption();
  const args = scriptArguments({ ...options, partitions: undefined });
  const partitions = asked === 'auto' ? undefined : asked;
  const text = selfContained(source.text, project);
  const comparison = await compareJob({ name, text, project, base, args, partitions, signal }).catch(
    (error: unknown) => {
      if (!signal.aborted) throw error;
    },
  );
  if (comparison === undefined) return EXIT_CANCELLED;
  process.stdout.write(`${options.json ? JSON.stringify(comparison, null, 2) : describe(comparison).join('\n')}\n`);
  return comparison.verdict === 'different' || comparison.verdict === 'failed' ? EXIT_FAILED : 0;
}

function describe({ partitions, verdict, failures, firstParting, outputs, notCompared }: Comparison): string[] {
  const many = `${partitions} partitions`;
  if (verdict === 'failed') {
    const outcome = (side: string, failure: Comparison['failures']['one']) =>
      `With ${side} the job ${failure ? `fails: ${failure.message}` : 'runs to its end.'}`;
    return [outcome('one partition', failures.one), outcome(many, failures.many)];
  }
  const headline = {
    same: `${many} give the same rows as one, in the same order.`,
    reordered: `${many} give the same rows as one, in another order.`,
    different: `${many} give other rows than one.`,
  }[verdict];
  const parting = firstParting && `They first part on the link ${firstParting.link}, into ${firstParting.node}`;
  const isOutput = outputs.some(({ link }) => link === firstParting?.link);
  return [
    headline,
    ...notCompared.map(({ link, reason }) => `That leaves out the link ${link}, which was not compared: ${reason}.`),
    ...(parting
      ? [`${parting}${verdict === 'different' ? '' : ', but that does not reach an output with this input'}.`]
      : []),
    ...[...(firstParting && !isOutput ? [firstParting] : []), ...outputs].flatMap((difference) => [
      '',
      ...describeLink(difference, partitions),
    ]),
  ];
}

function describeLink(
  { link, node, rows, missing, extra, changed, reordered }: LinkDifference,
  partitions: number,
): string[] {
  const changes = ({ one, many }: (typeof changed.shown)[number]) =>
    Object.entries(one)
      .map(
        ([name, value]) => `${name} = ${showValue(value)}${many[name] === value ? '' : ` → ${showValue(many[name])}`}`,
      )
      .join(', ');
  return [
    `${link} → ${node}: ${rows.one} rows with one partition, ${rows.many} with ${partitions}${reordered ? ', in another order' : ''}`,
    ...section('missing', '-', missing, describeRow),
    ...section('extra', '+', extra, describeRow),
    ...section('changed', '~', changed, changes),
  ];
}

function describeRow(row: TracedRow): string {
  return Object.entries(row)
    .map(([name, value]) => `${name} = ${showValue(value)}`)
    .join(', ');
}

function section<Item>(
  title: string,
  mark: string,
  { count, shown }: Some<Item>,
  describeItem: (item: Item) => string,
): string[] {
  if (count === 0) return [];
  const more = count > MOST_PRINTED ? [`    … and ${count - MOST_PRINTED} more`] : [];
  return [
    `  ${count} ${title}`,
    ...shown.slice(0, MOST_PRINTED).map((item) => `    ${mark} ${describeItem(item)}`),
    ...more,
  ];
}
