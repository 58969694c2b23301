// The file of a job's tests. Rows are left open here, since only the job says what they may hold.

import { z } from 'zod';
import { formatPath, type SettingPath } from '../diagnostic.ts';
import { contextValue } from '../job.ts';
import { parseJsonText, type Mistake } from '../json-text.ts';
import { findFaults } from '../schema-faults.ts';
import { MAX_PARTITIONS } from '../values/partition-limit.ts';

export const TEST_FORMAT_VERSION = 1;

/** What the file may say for all its tests, and each test for itself. */
const circumstances = z.strictObject({
  description: z.string().optional(),
  environment: z.string().optional(),
  context: z.record(z.string(), contextValue).optional(),
  partitions: z.array(z.int().min(1).max(MAX_PARTITIONS)).min(1).optional(),
  keep: z.array(z.string()).optional(),
  given: z.record(z.string(), z.unknown()).optional(),
});

const test = circumstances.extend({
  expect: z.record(z.string(), z.unknown()).optional(),
  fails: z.string().regex(/\S/, 'must be a part of the message that the job fails with').optional(),
});

const testFile = circumstances.extend({
  $schema: z.string().optional(),
  millraceTest: z.literal(
    TEST_FORMAT_VERSION,
    `must be ${TEST_FORMAT_VERSION}, the format of tests that this version of Millrace reads`,
  ),
  job: z.string().min(1),
  tests: z
    .record(z.string().min(1), test)
    .refine((tests) => Object.keys(tests).length > 0, 'is empty, so nothing would be tested'),
});

export type Circumstances = z.infer<typeof circumstances>;
export type TestFile = z.infer<typeof testFile>;

/** Reports a mistake at a place in the file. `message` is a whole sentence. */
export type Fault = (path: SettingPath, message: string) => void;

export interface ParsedTests {
  /** Absent if there are mistakes. */
  readonly file?: TestFile;
  readonly mistakes: readonly Mistake[];
  readonly locate: (path: SettingPath, message: string) => Mistake;
}

export function parseTestFile(text: string): ParsedTests {
  const json = parseJsonText(text);
  if ('broken' in json) {
    const locate = (_path: SettingPath, message: string) => ({ ...json.broken, message });
    return { mistakes: [locate([], `The test file ${json.broken.message}`)], locate };
  }
  const locate = (path: SettingPath, message: string) => ({ ...json.positionOf(path), message });
  const mistakes = [...json.mistakes];
  checkShape(testFile, json.value, (path, message) => mistakes.push(locate(path, message)), []);
  return { file: mistakes.length === 0 ? testFile.parse(json.value) : undefined, mistakes, locate };
}

/** Reports where the value at `place` differs from the schema. */
export function checkShape(schema: z.ZodType, content: unknown, fault: Fault, place: SettingPath): void {
  for (const { path, message, unknownKey } of findFaults(schema, content)) {
    const whole = [...place, ...path];
    const [section, name, ...rest] = whole;
    const inTest = section === 'tests' && name !== undefined;
    const named = formatPath(inTest ? rest : whole);
    const subject = named === '' ? (inTest ? 'The test' : 'The test file') : `\`${named}\``;
    fault(unknownKey === undefined ? whole : [...whole, unknownKey], `${subject} ${message}`);
  }
}
