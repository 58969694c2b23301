// Puts what zod finds into a user's words.

import { z } from 'zod';
import type { SettingPath } from './diagnostic.ts';
import { listNames, suggest } from './suggest.ts';
import { showValue } from './values/row-error.ts';

export interface SchemaFault {
  readonly path: SettingPath;
  /** The rest of a sentence whose subject is the path. */
  readonly message: string;
  /** The first key that the object at `path` should not have. */
  readonly unknownKey?: string;
}

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

/** `otherKeys` are allowed at the top, and so are worth suggesting. */
export function findFaults(schema: z.ZodType, value: unknown, otherKeys: readonly string[] = []): SchemaFault[] {
  const result = schema.safeParse(value, {
    error: (issue) => wordIssue(issue, issue.inst === schema ? otherKeys : []),
  });
  return (result.error?.issues ?? []).flatMap((issue) => faultsOf(issue, []));
}

function faultsOf(issue: z.core.$ZodIssue, parent: SettingPath): SchemaFault[] {
  const path = [...parent, ...issue.path.map((step) => (typeof step === 'number' ? step : String(step)))];
  if (issue.code === 'invalid_union') {
    // Of the forms that a setting may take, the user meant the one whose type fits.
    const meant = issue.errors.find((form) => form.some((inner) => inner.path.length > 0));
    if (meant) return meant.flatMap((inner) => faultsOf(inner, path));
  }
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  return [{ path, message: /[.?]$/.test(message) ? message : `${message}.`, unknownKey }];
}

function wordIssue(issue: z.core.$ZodRawIssue, otherKeys: readonly string[]): string | undefined {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${showValue(issue.input)}`;
    case 'invalid_value':
      return `cannot be ${showValue(issue.input)}. Use ${listNames(issue.values.map(String), 'or')}`;
    case 'too_small':
      return issue.origin !== 'number' && issue.minimum === 1
        ? 'must not be empty'
        : `must be ${issue.minimum} or more`;
    case 'too_big':
      return `must be ${issue.maximum} or less`;
    case 'invalid_union':
      return `cannot be ${showValue(issue.input)}`;
    case 'unrecognized_keys': {
      const own = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const known = [...own, ...otherKeys];
      const hints = new Set(issue.keys.map((key) => suggest(key, known)));
      return `has no setting ${listNames(issue.keys, 'or')}.${[...hints].join('')}`;
    }
    default:
      return undefined;
  }
}
