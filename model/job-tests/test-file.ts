// The file of a job's tests. Rows are left open here, since only the job says what they may hold.

import { parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { formatPath, type SettingPath } from '../diagnostic.ts';
import { lineAt, nearest, SYNTAX_FAULTS, valueOf } from '../job-file.ts';
import { MAX_PARTITIONS } from '../job.ts';
import { findFaults } from '../schema-faults.ts';

export const TEST_FORMAT_VERSION = 1;

const value = z.union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false');

/** What the file may say for all its tests, and each test for itself. */
const circumstances = z.strictObject({
  description: z.string().optional(),
  environment: z.string().optional(),
  context: z.record(z.string(), value).optional(),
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

export interface Mistake {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Reports a mistake at a place in the file. `message` is a whole sentence. */
export type Fault = (path: SettingPath, message: string) => void;

export interface ParsedTests {
  /** Absent if there are mistakes. */
  readonly file?: TestFile;
  readonly mistakes: readonly Mistake[];
  readonly locate: (path: SettingPath, message: string) => Mistake;
}

export function parseTestFile(text: string): ParsedTests {
  const unplaced = (_path: SettingPath, message: string) => ({ line: 1, column: 1, message });
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { disallowComments: true });
    const [error] = errors;
    if (error !== undefined || tree === undefined) {
      const fault = (error && SYNTAX_FAULTS[printParseErrorCode(error.error)]) ?? 'this cannot stand here.';
      const message = `The test file is not valid JSON: ${fault}`;
      return { mistakes: [{ ...lineAt(text, error?.offset ?? 0), message }], locate: unplaced };
    }
    const locate = (path: SettingPath, message: string) => ({ ...lineAt(text, nearest(tree, path)), message });
    const mistakes: Mistake[] = [];
    const content = valueOf(tree, text, (message, offset) => mistakes.push({ ...lineAt(text, offset), message }));
    checkShape(testFile, content, (path, message) => mistakes.push(locate(path, message)), []);
    return { file: mistakes.length === 0 ? testFile.parse(content) : undefined, mistakes, locate };
  } catch (error) {
    // The parser is recursive, and this is how the stack overflows.
    if (!(error instanceof RangeError)) throw error;
    return { mistakes: [unplaced([], 'The test file is nested too deeply.')], locate: unplaced };
  }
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
