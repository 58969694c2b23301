// From a test file to the outcome of each of its tests.

import path from 'node:path';
import { filePlace } from '../../model/diagnostic.ts';
import { parseTestFile, type ParsedTests, type TestFile } from '../../model/job-tests/test-file.ts';
import type { Mistake } from '../../model/json-text.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { readJobFile } from '../jobs/read-job.ts';
import { readText } from '../jobs/read-text.ts';
import type { Running } from './bench.ts';
import { describeFailure, runTest } from './run-test.ts';
import { readTestCase } from './test-case.ts';
import { testedJob, type TestedJob } from './tested-job.ts';

export interface TestOutcome {
  /** Absent if the file as a whole cannot run. */
  readonly name?: string;
  /** `invalid` means that the test or its job has a mistake, so nothing was shown either way. */
  readonly verdict: 'passed' | 'failed' | 'invalid';
  /** Why it did not pass. */
  readonly lines: readonly string[];
  readonly elapsedMs: number;
}

export interface FileRunning extends Running {
  /** Only the tests that have this in their name run. */
  readonly named?: string;
  /** In place of each test's own. */
  readonly partitions?: readonly number[];
}

type Verdict = Pick<TestOutcome, 'verdict' | 'lines'>;

const MOST_MISTAKES = 20;

export async function* runTestFile(file: string, running: FileRunning = {}): AsyncGenerator<TestOutcome> {
  const opened = await openTests(file);
  if ('verdict' in opened) {
    yield { ...opened, elapsedMs: 0 };
    return;
  }
  for (const name of Object.keys(opened.tests.tests).filter((one) => one.includes(running.named ?? ''))) {
    const started = performance.now();
    const verdict = await judge(opened, name, running);
    yield { name, ...verdict, elapsedMs: performance.now() - started };
  }
}

interface OpenTests extends Pick<ParsedTests, 'locate'> {
  readonly file: string;
  readonly tests: TestFile;
  readonly tested: TestedJob;
}

async function openTests(file: string): Promise<OpenTests | Verdict> {
  const read = await readText(file);
  if ('unreadable' in read) return invalid(file, [{ message: `The test file cannot be read: ${read.unreadable}.` }]);
  const { file: tests, mistakes, locate } = parseTestFile(read.text);
  if (tests === undefined) return invalid(file, mistakes);

  const jobFile = path.isAbsolute(tests.job) ? tests.job : path.join(path.dirname(file), tests.job);
  try {
    const tested = testedJob(await readJobFile(jobFile));
    return 'errors' in tested ? invalid(jobFile, tested.errors) : { file, tests, tested, locate };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return invalid(file, [locate(['job'], error.message)]);
  }
}

async function judge({ file, tests, tested, locate }: OpenTests, name: string, running: FileRunning): Promise<Verdict> {
  const faults: Parameters<typeof locate>[] = [];
  const test = readTestCase(tested, tests, name, (...fault) => faults.push(fault));
  if (faults.length > 0) {
    const located = faults.map((fault, at) => (at < MOST_MISTAKES ? locate(...fault) : { message: fault[1] }));
    return invalid(file, located);
  }
  const { partitions = test.partitions, env, signal, patienceMs } = running;
  try {
    const failure = await runTest(tested, { ...test, partitions }, { env, signal, patienceMs });
    return failure ? { verdict: 'failed', lines: describeFailure(failure) } : { verdict: 'passed', lines: [] };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof UsageError) return invalid(file, [locate(['tests', name], error.message)]);
    // A job whose process dies must not keep the other tests from running.
    return { verdict: 'failed', lines: [`The job did not run to its end: ${messageOf(error)}`] };
  }
}

function invalid(file: string, mistakes: readonly (Partial<Mistake> & Pick<Mistake, 'message'>)[]): Verdict {
  const lines = mistakes.slice(0, MOST_MISTAKES).map((one) => `${filePlace(file, one)}: error: ${one.message}`);
  const unseen = mistakes.length - lines.length;
  return { verdict: 'invalid', lines: unseen > 0 ? [...lines, `… and ${unseen} more`] : lines };
}
