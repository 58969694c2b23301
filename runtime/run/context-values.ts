// Gathers the value of each context variable from the places that may give one.

import { typeOf, type Value } from '../../model/values/column.ts';
import { environmentName } from '../../model/values/environment-name.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { parseValue } from '../../model/values/text-form.ts';
import { readContextFile, splitAssignment, type GivenText } from './given-text.ts';
import type { JobSettings, VariableDefinition } from './job-definition.ts';
import { UsageError } from './job-error.ts';
import type { RunOptions } from './run-options.ts';
import type { Variable } from './variables.ts';

type Sources = Pick<RunOptions, 'env' | 'contextFiles' | 'contextParams' | 'set'>;

/** Talend's name for a job's own values. Its schedulers pass it to every job. */
const OWN_VALUES = 'Default';

export function gatherVariables(job: JobSettings, options: Sources): Variable[] {
  return parseVariables(job, gatherGiven(job, options));
}

/** The weakest first. */
export function gatherGiven(job: JobSettings, options: Sources): GivenText[] {
  const definitions = Object.entries(job.context ?? {});
  const chosen = [
    ...definitions.flatMap(([name]) => fromProcess(name)),
    ...(options.contextFiles ?? []).flatMap(readContextFile),
    ...(options.contextParams ?? []).map((assignment) => splitAssignment(assignment, '--context_param')),
    ...options.set.map((assignment) => splitAssignment(assignment, '--set')),
  ];
  return [
    ...definitions.flatMap(([name, { value }]) =>
      value === undefined ? [] : [{ name, text: String(value), origin: 'the job' }],
    ),
    ...fromEnvironment(job, options.env),
    ...chosen.map((given) => ({ ...given, isChosen: true })),
  ];
}

/** A variable that the job sets itself may start without a value, and is then left out. */
export function parseVariables(job: JobSettings, weakestFirst: readonly GivenText[]): Variable[] {
  const definitions = new Map(Object.entries(job.context ?? {}));
  const unknown = weakestFirst.find(({ name }) => !definitions.has(name));
  if (unknown) {
    const known = definitions.size > 0 ? `It has ${[...definitions.keys()].join(', ')}` : 'It has none';
    throw new UsageError(`${unknown.origin} gives ${unknown.name}, but the job has no such variable. ${known}.`);
  }
  return [...definitions].flatMap(([name, definition]) => {
    const given = weakestFirst.findLast((one) => one.name === name);
    if (given === undefined && job.sets?.includes(name)) return [];
    const value = parseGiven(name, definition, given);
    return [{ name, type: definition.type, secret: definition.secret ?? false, value }];
  });
}

export function parseGiven(
  name: string,
  definition: VariableDefinition,
  given: GivenText | undefined,
): NonNullable<Value> {
  if (given === undefined) {
    throw new UsageError(
      `the variable ${name} has no value. Give it one with ${environmentName(name)}, --context-file or --set ${name}=….`,
    );
  }
  if (given.fault !== undefined) throw new UsageError(`${given.origin} gives a bad value for ${name}: ${given.fault}.`);
  try {
    // Spreadsheets write TRUE, and Python and PowerShell write True.
    const isFlag = definition.type === 'boolean' && /^(?:true|false)$/i.test(given.text);
    return parseValue(isFlag ? given.text.toLowerCase() : given.text, typeOf(definition));
  } catch (error) {
    const cause = definition.secret ? `it is not a ${definition.type}` : messageOf(error);
    throw new UsageError(`${given.origin} gives a bad value for ${name}: ${cause}.`);
  }
}

function fromEnvironment({ environments = {} }: JobSettings, chosen: string | undefined): GivenText[] {
  if (chosen === undefined) return [];
  const values = new Map(Object.entries(environments)).get(chosen);
  if (values === undefined) {
    if (chosen === OWN_VALUES) return [];
    throw new UsageError(
      `the job has no environment ${chosen}. It has ${Object.keys(environments).join(', ') || 'none'}.`,
    );
  }
  return Object.entries(values).map(([name, value]) => ({
    name,
    text: String(value),
    origin: `the environment ${chosen}`,
  }));
}

/** `dbUrl` is read from MILLRACE_DBURL, or failing that from MILLRACE_DB_URL. */
export function fromProcess(name: string): GivenText[] {
  const inWords = name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_');
  return [inWords, name].map(environmentName).flatMap((origin) => {
    const text = process.env[origin];
    return text === undefined ? [] : [{ name, text, origin }];
  });
}
