import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UsageError } from '../../runtime/run/job-error.ts';
import { parsePartitions } from '../../runtime/run/run-options.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { findTests } from '../job-tests/find-tests.ts';
import { junitXml, type Suite } from '../job-tests/junit.ts';
import { runTestFile, type FileRunning, type TestOutcome } from '../job-tests/run-file.ts';
import { EXIT_CANCELLED, EXIT_FAILED, EXIT_INVALID } from './exit-codes.ts';
import { interruption } from './interruption.ts';

export interface TestOptions {
  readonly name?: string;
  readonly partitions?: string;
  readonly timeout: string;
  readonly junit?: string;
}

const MOST_SECONDS = 86_400;
const LABELS = { passed: 'ok     ', failed: 'FAILED ', invalid: 'INVALID' } as const;

const print = (lines: readonly string[]) => process.stdout.write(lines.map((line) => `${line}\n`).join(''));

export async function test(paths: readonly string[], options: TestOptions): Promise<number> {
  // Stopping in good order removes the rows that were written for a test.
  const running = { ...runningOf(options), signal: interruption() };
  const files = await findTests(paths.length > 0 ? paths : ['.']);

  const suites: Suite[] = [];
  try {
    for (const file of files) suites.push({ file, outcomes: await runAndPrint(file, running) });
  } catch (error) {
    if (!running.signal.aborted) throw error;
  }
  if (running.signal.aborted) return EXIT_CANCELLED;

  const verdicts = suites.flatMap(({ outcomes }) => outcomes.map(({ verdict }) => verdict));
  if (verdicts.length === 0) throw new UsageError(`no test has ${JSON.stringify(options.name)} in its name.`);
  const counts = Object.keys(LABELS).map((one) => [verdicts.filter((verdict) => verdict === one).length, one] as const);
  print(['', counts.flatMap(([count, verdict]) => (count > 0 ? [`${count} ${verdict}`] : [])).join(', ')]);
  if (options.junit !== undefined) await writeJunit(options.junit, suites);
  return verdicts.includes('invalid') ? EXIT_INVALID : verdicts.includes('failed') ? EXIT_FAILED : 0;
}

function runningOf({ name, partitions = 'auto', timeout }: TestOptions): FileRunning {
  const [count, seconds] = [parsePartitions(partitions), Number(timeout)];
  if (!(seconds > 0 && seconds <= MOST_SECONDS))
    throw new UsageError(`--timeout is ${timeout}, but must be a number of seconds above 0 and up to ${MOST_SECONDS}.`);
  return { named: name, partitions: count === 'auto' ? undefined : [1, count], patienceMs: Math.ceil(seconds * 1000) };
}

async function runAndPrint(file: string, running: FileRunning): Promise<TestOutcome[]> {
  const outcomes: TestOutcome[] = [];
  for await (const outcome of runTestFile(file, running)) {
    const { name = 'the whole file', verdict, lines } = outcome;
    if (outcomes.push(outcome) === 1) print([file]);
    print([`  ${LABELS[verdict]} ${name}`, ...lines.map((line) => `    ${line}`)]);
  }
  return outcomes;
}

async function writeJunit(file: string, suites: readonly Suite[]): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, junitXml(suites.filter(({ outcomes }) => outcomes.length > 0)));
  } catch (error) {
    throw new UsageError(`cannot write ${file}: ${systemCause(error)}.`);
  }
}
