// The file `lesson.json`. It never says which answer is right: each answer says what a run would show, and the run decides.

import { z } from 'zod';
import { formatPath } from './diagnostic.ts';
import { jobSchema } from './job.ts';
import { findFaults } from './schema-faults.ts';
import { columnName, identifier } from './setting-schemas.ts';
import { messageOf } from './values/error-message.ts';

export const LANGUAGES = ['en', 'de'] as const;
export type Language = (typeof LANGUAGES)[number];

const prose = z.string().trim().min(1);

const text = z
  .strictObject(
    { en: prose.optional(), de: prose.optional() },
    {
      error: ({ input }) =>
        typeof input === 'string' ? 'must be an object with a text under `en`, `de` or both' : undefined,
    },
  )
  .refine(({ en, de }) => (en ?? de) !== undefined, 'needs a text under `en` or `de`');

const count = z.int().min(0);

function counting<const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) {
  const bounds = { is: count.optional(), atLeast: count.optional(), atMost: count.optional() };
  return z
    .strictObject({ check: z.literal(name), link: identifier, ...shape, ...bounds })
    .refine((given) => Object.keys(bounds).some((bound) => bound in given), 'needs `is`, `atLeast` or `atMost`');
}

const condition = z.discriminatedUnion(
  'check',
  [
    z.strictObject({ check: z.enum(['aborts', 'right-rows', 'wrong-rows', 'right-order', 'wrong-order']) }),
    counting('rows', {}),
    counting('fullest', {}),
    counting('nulls', { column: columnName }),
    z.strictObject({
      check: z.literal('holds'),
      link: identifier,
      partition: count,
      column: columnName,
      values: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])),
    }),
  ],
  'must be `aborts`, `right-rows`, `wrong-rows`, `right-order`, `wrong-order`, `rows`, `fullest`, `nulls` or `holds`',
);

const conditions = z.array(condition).min(1);

const { partition, collect, sort } = jobSchema.shape.links.unwrap().valueType.shape;
const linkChanges = z.strictObject({
  partition: partition.nullable(),
  collect: collect.nullable(),
  sort: sort.nullable(),
});

const lessonSchema = z.strictObject({
  millraceLesson: z.literal(1, 'must be 1, the format that this version of Millrace reads'),
  title: text,
  credit: text.optional(),
  teaches: z
    .array(
      z.enum([
        'partition-mismatch',
        'split-groups',
        'entire-duplicates',
        'unsorted-input',
        'order-lost',
        'skew',
        'large-entire',
      ]),
    )
    .default([]),
  setting: text,
  question: text,
  answers: z.array(z.strictObject({ text, when: conditions })).min(2, 'needs at least two answers'),
  explanation: text,
  show: z.strictObject({ link: identifier, compare: z.boolean().optional() }),
  task: text,
  goal: conditions,
  hint: text,
  solution: z.record(identifier, linkChanges),
  takeaway: text,
});

export type Lesson = z.infer<typeof lessonSchema>;
export type LessonText = z.infer<typeof text>;
export type Condition = z.infer<typeof condition>;

/** Gives the lesson, or a sentence for each fault. */
export function parseLesson(fileText: string): { lesson: Lesson } | { faults: string[] } {
  let value: unknown;
  try {
    value = JSON.parse(fileText.replace(/^\uFEFF/, ''));
  } catch (error) {
    return { faults: [`It is not valid JSON: ${messageOf(error)}.`] };
  }
  const { data } = lessonSchema.safeParse(value);
  if (data) return { lesson: data };
  return {
    faults: findFaults(lessonSchema, value).map(
      ({ path, message }) => `${path.length === 0 ? 'It' : `\`${formatPath(path)}\``} ${message}`,
    ),
  };
}

/** A lesson written in one language is shown in that one. */
export function inLanguage(given: LessonText, language: Language): string {
  return given[language] ?? given.en ?? given.de ?? '';
}
