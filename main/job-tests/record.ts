// Makes a test from what a job does now: with the first rows of its sources, and what those give on some links.

import { withoutEntries } from '../../model/edits/entries.ts';
import { ProbedLinks } from '../../model/edits/probes.ts';
import { TEST_FORMAT_VERSION, type Circumstances, type TestFile } from '../../model/job-tests/test-file.ts';
import { asTable } from '../../model/job-tests/test-text.ts';
import type { TracedRow } from '../../model/trace.ts';
import { fromProcess } from '../../runtime/run/context-values.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { rowsOf } from '../jobs/dump.ts';
import { onBench, type Running } from './bench.ts';
import { foundRows } from './lookup-table.ts';
import { describeFailure, runTest } from './run-test.ts';
import { readTestCase, type TestCase } from './test-case.ts';
import { placeholderFor, variablesForRows, variablesOf } from './test-variables.ts';
import { testedJob, type Source, type TestedJob } from './tested-job.ts';

export interface Recording {
  /** The job's file, as the test names it. */
  readonly job: string;
  readonly name: string;
  readonly links: readonly string[];
  readonly environment?: string;
  /** The first rows of the readers, by `node` or `node.port`. */
  readonly given: Readonly<Record<string, unknown>>;
}

export interface Recorded {
  readonly file: TestFile;
  readonly counts: readonly { readonly link: string; readonly rows: number }[];
  /** Why the test does not pass, if it does not. */
  readonly failure?: readonly string[];
}

const MOST_RECORDED_ROWS = 10_000;
const URL_WITH_PASSWORD = /:\/\/.*@/;

/** `running.env` has the secrets, which only the database lookups get. Throws a UsageError if no test can be made. */
export async function recordTest(tested: TestedJob, recording: Recording, running: Running): Promise<Recorded> {
  const { job, name, links, environment } = recording;
  const sources = [...tested.sources.values()].filter(({ isOutside }) => isOutside);
  const keep = sources.filter(({ ports }) => ports.length === 0).map(({ node }) => node);
  const context = pinnedContext(tested, sources);
  const read = { environment, context, keep: keep.length > 0 ? keep : undefined, given: recording.given };
  const said = { ...read, given: { ...read.given, ...(await lookupTables(tested, read, running)) } };
  const withoutSecrets = keep.length > 0 ? running : { ...running, env: undefined };

  const rowsOn = await rowsOnLinks(tested, said, links, withoutSecrets);
  const tables = links.map((link) => [link, asTable(tested.links.get(link)?.columns ?? [], rowsOn(link))] as const);
  const withExpected = (expect: Record<string, unknown>): TestFile => ({
    millraceTest: TEST_FORMAT_VERSION,
    job,
    tests: { [name]: { ...said, expect } },
  });
  const tried = (file: TestFile) => runTest(tested, caseOf(tested, file, name), withoutSecrets);
  const counts = links.map((link) => ({ link, rows: rowsOn(link).length }));

  const inOrder = withExpected(Object.fromEntries(tables));
  const failure = await tried(inOrder);
  if (failure === undefined) return { file: inOrder, counts };
  // A collector may give the rows another order on several partitions.
  const reordered = failure.findings.flatMap((finding) => finding.reordered ?? []);
  if (reordered.length === 0) return { file: inOrder, counts, failure: describeFailure(failure) };
  const loosened = tables.map(
    ([link, rows]) => [link, reordered.includes(link) ? { order: 'any', rows } : rows] as const,
  );
  const file = withExpected(Object.fromEntries(loosened));
  const remaining = await tried(file);
  return { file, counts, failure: remaining && describeFailure(remaining) };
}

/**
 * Values for the variables that bear on rows, and that the job has none for. A secret gets a made-up one, so that nothing
 * derived from the real one is saved.
 */
function pinnedContext(tested: TestedJob, sources: readonly Source[]): Record<string, string> | undefined {
  const used = variablesForRows(tested, sources);
  const pinned = Object.entries(tested.job.context ?? {}).flatMap(([name, variable]) => {
    const own = variable.value === undefined ? fromProcess(name).at(-1)?.text : undefined;
    const value = variable.secret || URL_WITH_PASSWORD.test(own ?? '') ? placeholderFor(variable) : own;
    return used.includes(name) && value !== undefined ? [[name, value] as const] : [];
  });
  return pinned.length > 0 ? Object.fromEntries(pinned) : undefined;
}

/** Runs the given rows against the real tables, to see which rows of those they find. */
async function lookupTables(tested: TestedJob, said: Circumstances, running: Running) {
  const probed = new ProbedLinks(tested.job);
  const lookups = [...tested.sources.values()].flatMap(({ node, lookup }) =>
    lookup ? [{ node, lookup, output: probed.probe(node) }] : [],
  );
  if (lookups.length === 0) return {};
  const { nodes, links } = tested.job;
  const withProbes = testedJob({
    ...tested,
    text: JSON.stringify({
      ...tested.job,
      nodes: { ...nodes, ...Object.fromEntries(probed.ends) },
      links: { ...links, ...Object.fromEntries(probed.links) },
    }),
  });
  if ('errors' in withProbes) throw new UsageError(withProbes.errors[0]?.message);

  const context = withoutEntries(said.context ?? {}, variablesOf(tested, lookups));
  const keep = [...(said.keep ?? []), ...lookups.map(({ node }) => node)];
  const watched = lookups.flatMap(({ lookup, output }) => [lookup.input, output]);
  const rowsOn = await rowsOnLinks(withProbes, { ...said, context, keep }, watched, running);
  const tables = lookups.map(({ node, lookup, output }) => {
    return [node, asTable(lookup.table, foundRows(lookup, rowsOn(lookup.input), rowsOn(output)))] as const;
  });
  return Object.fromEntries(tables);
}

async function rowsOnLinks(tested: TestedJob, said: Circumstances, links: readonly string[], running: Running) {
  const expect = Object.fromEntries(links.map((link) => [link, []]));
  const setup = caseOf(
    tested,
    { millraceTest: TEST_FORMAT_VERSION, job: '', tests: { trial: { ...said, expect } } },
    'trial',
  );
  const found = new Map(links.map((link) => [link, new Array<TracedRow>()]));
  await onBench(tested, setup, running, async (run) => {
    const ran = await run(1, [...found.keys()]);
    const { status, failure } = ran.report;
    if (status !== 'succeeded')
      throw new UsageError(`The job ${failure ? `fails on these rows. ${failure.message}` : 'takes too long.'}`);
    for (const [link, rows] of found) {
      for await (const row of rowsOf(ran.dumpOf(link))) {
        if (rows.push(row) > MOST_RECORDED_ROWS)
          throw new UsageError(`\`${link}\` has more than 10,000 rows. Leave it out, or take fewer rows.`);
      }
    }
  });
  return (link: string) => found.get(link) ?? [];
}

function caseOf(tested: TestedJob, file: TestFile, name: string): TestCase {
  return readTestCase(tested, file, name, (_place, message) => {
    throw new UsageError(message);
  });
}
