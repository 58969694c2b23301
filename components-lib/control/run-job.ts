import { z } from 'zod';
import { columnNamed, namesOf } from '../../model/column-types.ts';
import { parseJob } from '../../model/job-file.ts';
import { jobNameOf } from '../../model/job-name.ts';
import { expression, identifier, marked } from '../../model/setting-schemas.ts';
import { suggest } from '../../model/suggest.ts';
import type { Column } from '../../model/values/column.ts';
import { lines, settingsObject } from '../code.ts';
import { defineComponent, type Surroundings } from '../component.ts';
import { flagOn } from '../settings/flag.ts';
import { usesVariable } from '../settings/written-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { compileAssignments, controlBehaviour } from './control-node.ts';
import { checkInherited } from './inherited-variables.ts';

const settings = z.strictObject({
  job: marked({ role: 'path' }).meta({
    title: 'Job',
    description: "Its file, from this job's folder. It becomes part of this job's script.",
    editor: 'called-job',
  }),
  values: z
    .array(
      z.strictObject({
        variable: identifier.meta({ description: 'One of the called job’s.', editor: 'called-variable' }),
        value: expression.describe('An expression, which reads this job’s context.'),
      }),
    )
    .optional()
    .meta({ title: 'Variables', description: "Values for the called job's context." }),
  inherit: flagOn('Pass the context on', "Its other variables take the values of this job's that have the same names."),
  environment: z.string().min(1).optional().meta({
    title: 'Environment',
    description: "The one of the called job's to use. By default, that of this run.",
    more: 'Run',
    editor: 'called-environment',
    unset: 'as this run',
  }),
  onError: z.enum(['fail', 'continue']).optional().meta({
    title: 'If the job fails',
    description: 'With continue, this node warns and succeeds.',
    default: 'fail',
  }),
  exitVariable: marked({ role: 'variable' }).optional().meta({
    title: 'Variable for the exit code',
    description: 'An int, which gets 0 if the job has succeeded, the code of its die, or else 1.',
    more: 'Run',
  }),
});

export const runJob = defineComponent({
  name: 'run-job',
  title: 'Run job',
  family: 'control',
  description: 'Runs another job, with values for its context. It fails if that job does.',
  aliases: ['tRunJob', 'Job Activity', 'Child job'],
  icon: 'workflow',
  settings,
  initial: { job: '' },
  inputs: [],
  outputs: [],
  summary: ({ job }) => jobNameOf(fileNameOf(job)),

  resolve({ job, values = [], ...options }, surroundings) {
    const { exitVariable } = options;
    if (exitVariable !== undefined && columnNamed(surroundings.job.variables, exitVariable).type !== 'int')
      surroundings.fault(['exitVariable'], 'must be a variable of the type int.');
    const variables = variablesOf(job, options.environment, surroundings);
    if (variables === undefined) return undefined;
    const names = namesOf(variables);
    const unknown = [...values.entries()].filter(([, { variable }]) => !names.includes(variable));
    for (const [at, { variable }] of unknown) {
      const message = `names \`${variable}\`, which is no variable of \`${job}\`.${suggest(variable, names)}`;
      surroundings.fault(['values', at, 'variable'], message);
    }
    const notGiven = variables.filter(({ name }) => !values.some(({ variable }) => variable === name));
    if (options.inherit !== false) checkInherited(job, notGiven, surroundings);
    const codeOf = unknown.length > 0 ? undefined : compileAssignments(surroundings, values, variables);
    return (
      codeOf &&
      controlBehaviour(
        surroundings,
        { calls: job, ...(exitVariable !== undefined && { sets: [exitVariable] }) },
        (emitter) => {
          const { facts, values: code } = codeOf(emitter);
          const own = settingsObject({ node: emitter.node, values: code }, options);
          return { comment: `run ${job}`, setup: lines(facts, `${emitter.use('callJob')}(subjob, ${own});`) };
        },
      )
    );
  },
});

/** Undefined after a fault. */
function variablesOf(path: string, environment: string | undefined, surroundings: Surroundings): Column[] | undefined {
  const called = surroundings.job.called(path) ?? { unreadable: 'it was not looked for' };
  const { job, diagnostics } = parseJob('text' in called ? called.text : '');
  if (usesVariable(path)) {
    surroundings.fault(
      ['job'],
      'cannot hold a variable, since the called job is built into this one. Choose among jobs with if triggers.',
    );
  } else if ('unreadable' in called) {
    surroundings.fault(['job'], `names \`${path}\`, which cannot be called: ${called.unreadable}.`);
  } else if (job === undefined) {
    surroundings.fault(['job'], `names \`${path}\`, which is no job file. ${diagnostics[0]?.message ?? ''}`);
  } else {
    const known = Object.keys(job.environments ?? {});
    if (environment !== undefined && !known.includes(environment))
      surroundings.fault(
        ['environment'],
        `names \`${environment}\`, which is no environment of \`${path}\`.${suggest(environment, known)}`,
      );
    return Object.entries(job.context ?? {}).map(([name, { type }]) => ({ name, type }));
  }
  return undefined;
}
