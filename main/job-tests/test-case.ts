// Holds one test of a file against its job, and finds its mistakes before anything runs.

import { readExpectation, type Expectation } from '../../model/job-tests/expectation.ts';
import type { Fault, TestFile } from '../../model/job-tests/test-file.ts';
import { suggest } from '../../model/suggest.ts';
import { typeOf } from '../../model/values/column.ts';
import { RowError } from '../../model/values/row-error.ts';
import { parseValue } from '../../model/values/text-form.ts';
import { readSources, type Layer, type Sources } from './given-sources.ts';
import type { TestedJob } from './tested-job.ts';

/** What a job runs on. */
export interface Setup extends Sources {
  readonly environment?: string;
  readonly context: ReadonlyMap<string, string>;
}

export interface TestCase extends Setup {
  readonly partitions: readonly number[];
  readonly expectations: readonly Expectation[];
  /** A part of the message that the job must fail with. */
  readonly fails?: string;
}

const USUAL_PARTITIONS = 3;

/** After a fault, the result is of no use. */
export function readTestCase(tested: TestedJob, file: TestFile, name: string, fault: Fault): TestCase {
  const [test = {}, place] = [file.tests[name], ['tests', name]];
  const layers = [
    { said: file, place: [] },
    { said: test, place },
  ];
  const expected = Object.entries(test.expect ?? {});
  if (expected.length === 0 && test.fails === undefined)
    fault(place, 'The test expects nothing. Give it rows for a link in "expect", or a message in "fails".');
  for (const layer of layers) checkEnvironment(tested, layer, fault);
  return {
    environment: test.environment ?? file.environment,
    context: new Map(layers.flatMap((layer) => readContext(tested, layer, fault))),
    ...readSources(tested, layers, fault),
    partitions: test.partitions ?? file.partitions ?? usualPartitions(tested),
    expectations: expected.flatMap(([link, written]) => {
      const at = [...place, 'expect', link];
      const { columns, rejectsOf } = tested.links.get(link) ?? {};
      if (columns === undefined)
        fault(at, `The job has no link \`${link}\`.${suggest(link, [...tested.links.keys()])}`);
      if (rejectsOf) fault(at, `Only writing shows which rows \`${rejectsOf}\` rejects, and a test writes nothing.`);
      return (columns && readExpectation(written, { link, columns, place: at }, fault)) ?? [];
    }),
    fails: test.fails,
  };
}

function usualPartitions({ job }: TestedJob): number[] {
  const own = Number(job.parallel?.partitions);
  return [1, own > 1 ? own : USUAL_PARTITIONS];
}

function checkEnvironment({ job }: TestedJob, { said: { environment }, place }: Layer, fault: Fault): void {
  const known = Object.keys(job.environments ?? {});
  if (environment === undefined || known.includes(environment)) return;
  fault([...place, 'environment'], `The job has no environment \`${environment}\`.${suggest(environment, known)}`);
}

function readContext({ job }: TestedJob, { said, place }: Layer, fault: Fault): [string, string][] {
  const variables = new Map(Object.entries(job.context ?? {}));
  return Object.entries(said.context ?? {}).map(([name, value]) => {
    const [variable, at] = [variables.get(name), [...place, 'context', name]];
    try {
      if (variable) parseValue(String(value), typeOf(variable));
      else fault(at, `The job has no variable \`${name}\`.${suggest(name, [...variables.keys()])}`);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      fault(at, `The variable \`${name}\` has a bad value: ${error.message}.`);
    }
    return [name, String(value)];
  });
}
