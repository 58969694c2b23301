// Runs one test on each of its partition counts, until a run goes otherwise than it expects.

import { UsageError } from '../../runtime/run/job-error.ts';
import { onBench, type BenchRun, type Running } from './bench.ts';
import { checkLink, type Finding } from './check-link.ts';
import type { TestCase } from './test-case.ts';
import type { TestedJob } from './tested-job.ts';

export interface TestFailure {
  readonly partitions: number;
  readonly findings: readonly Finding[];
}

/** Gives nothing if the test passes. Throws a UsageError for a mistake in it that only a run shows. */
export function runTest(tested: TestedJob, test: TestCase, running: Running): Promise<TestFailure | undefined> {
  const links = test.expectations.map(({ link }) => link);
  return onBench(tested, test, running, async (run) => {
    for (const partitions of new Set(test.partitions)) {
      const ran = await run(partitions, links);
      const ending = checkEnding(test, ran, running);
      const findings = ending ? [{ message: ending }] : await checkLinks(tested, test, ran);
      if (findings.length > 0) return { partitions, findings };
    }
    return undefined;
  });
}

function checkEnding({ fails }: TestCase, { report }: BenchRun, { patienceMs = 0 }: Running): string | undefined {
  const { status, failure } = report;
  if (status === 'cancelled')
    return `The job was stopped after ${patienceMs / 1000} s. A source is slow, or an expression never ends.`;
  const message = failure?.message ?? '';
  if (fails === undefined) return status === 'failed' ? `The job failed: ${message}` : undefined;
  const wanted = `The job should fail with ${JSON.stringify(fails)}`;
  if (status === 'succeeded') return `${wanted}, but it succeeded.`;
  return message.includes(fails) ? undefined : `${wanted}, but failed with: ${message}`;
}

async function checkLinks(tested: TestedJob, { expectations }: TestCase, ran: BenchRun): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const expectation of expectations) {
    const { link } = expectation;
    const { columns = [], subjob, isCollected = false } = tested.links.get(link) ?? {};
    const status = ran.report.subjobs?.find(({ name }) => name === subjob)?.status;
    if (status === 'failed') {
      throw new UsageError(
        `The subjob of \`${link}\` fails, and how many rows cross the link before that is a matter of timing. Expect none of it.`,
      );
    }
    const hasOrder = ran.partitions === 1 || isCollected;
    const finding = await checkLink(expectation, { dump: ran.dumpOf(link), columns, hasOrder });
    const why = status === 'skipped' ? ' Its subjob did not run.' : '';
    if (finding) findings.push({ ...finding, message: finding.message + why });
  }
  return findings;
}

export function describeFailure({ partitions, findings }: TestFailure): string[] {
  const where = partitions === 1 ? '' : `On ${partitions} partitions: `;
  return findings.flatMap(({ message, rows = [] }) => [where + message, ...rows.map((line) => `  ${line}`)]);
}
