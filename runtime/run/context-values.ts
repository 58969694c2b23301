// Gathers the value of each context variable from the places that may give one.

import { readFileSync } from 'node:fs';
import { typeOf, type Value } from '../../model/values/column.ts';
import { parseValue } from '../../model/values/text-form.ts';
import type { JobSettings, VariableDefinition } from './job-definition.ts';
import { messageOf, UsageError } from './job-error.ts';
import type { RunOptions } from './run-options.ts';
import { systemCause } from './system-cause.ts';
import type { Variable } from './variables.ts';

export interface GivenText {
  readonly name: string;
  readonly text: string;
  /** Where it comes from, for messages. */
  readonly origin: string;
  /** It was given to this run, and does not stand in the job. */
  readonly isChosen?: boolean;
}

type Sources = Pick<RunOptions, 'env' | 'contextFile' | 'contextParams' | 'set'>;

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
    ...(options.contextFile === undefined ? [] : fromFile(options.contextFile)),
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
      `the variable ${name} has no value. Give it one with MILLRACE_${name.toUpperCase()}, --context-file or --set ${name}=….`,
    );
  }
  try {
    return parseValue(given.text, typeOf(definition));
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
  return [name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_'), name].flatMap((spelling) => {
    const origin = `MILLRACE_${spelling.toUpperCase()}`;
    const text = process.env[origin];
    return text === undefined ? [] : [{ name, text, origin }];
  });
}

/** No message shows the text, which may hold a secret. */
function splitAssignment(assignment: string, origin: string): GivenText {
  const at = assignment.indexOf('=');
  if (at < 1) throw new UsageError(`${origin} must have the form name=value.`);
  return { name: assignment.slice(0, at).trim(), text: assignment.slice(at + 1), origin };
}

export function fromFile(file: string): GivenText[] {
  const content = readText(file);
  if (content.trimStart().startsWith('{')) return fromJson(content, file);
  return content.split(/\r\n?|\n/).flatMap((line, at) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const given = splitAssignment(line, `${file}, line ${at + 1},`);
    return [{ ...given, text: given.text.trim().replace(/^(["'])(.*)\1$/, '$2') }];
  });
}

function readText(file: string): string {
  try {
    const bytes = readFileSync(file);
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true }).decode(
      bytes,
    );
  } catch (error) {
    throw new UsageError(`cannot read the context file ${file}: ${systemCause(error)}.`);
  }
}

function fromJson(content: string, origin: string): GivenText[] {
  // Numbers are put in quotes first, or JSON.parse would round the long ones.
  const quoted = content.replace(/"(?:\\.|[^"\\])*"|(-?\d[\d.eE+-]*)/g, (token, number?: string) =>
    number ? `"${number}"` : token,
  );
  let parsed: unknown;
  try {
    parsed = JSON.parse(quoted);
  } catch {
    throw new UsageError(`the context file ${origin} is not valid JSON.`);
  }
  return Object.entries(parsed ?? {}).map(([name, value]) => {
    if (typeof value === 'string' || typeof value === 'boolean') return { name, text: String(value), origin };
    throw new UsageError(`${origin} gives a bad value for ${name}: it must be text, a number, true or false.`);
  });
}
