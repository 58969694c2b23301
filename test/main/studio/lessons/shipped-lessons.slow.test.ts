// Every lesson that ships, really run. What a lesson's text says of rows and partitions is held here against the engine.

import { readFile } from 'node:fs/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { checkJob } from '../../../../codegen/pipeline.ts';
import { findLessons } from '../../../../main/studio/lessons/catalogue.ts';
import { makeCopy } from '../../../../main/studio/lessons/copies.ts';
import { judgePrediction, judgeRepair } from '../../../../main/studio/lessons/judge.ts';
import { applyFix } from '../../../../model/fix.ts';
import { formatJob } from '../../../../model/job-text.ts';
import { parseLesson, type Lesson, type LessonText } from '../../../../model/lesson.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';

const home = scratchFolder();

const { lessons, broken } = await findLessons(home);

interface Claims {
  /** The answer that comes true. */
  readonly answer: string;
  /** Why the job does not pass as it opens. */
  readonly opens: object;
  /** The result as the explanation tells it: whole and sorted, whole and in order, or a part. */
  readonly rows?: string;
  readonly order?: string;
  readonly among?: string;
  readonly abort?: RegExp;
  /** The ids of the books as they reach the join, in a lesson on one partition. */
  readonly arrival?: string;
}

const ALL = { answer: 'All 8 books, each with its borrower.' };
const ABORTS = { answer: 'The job aborts.', opens: { kind: 'aborted' }, abort: /book_id/ };
const wrong = (missing: number, extra: number) => ({ kind: 'missing-or-extra', missing, extra });

const CLAIMS: Record<string, Claims> = {
  'unsorted-join': { ...ABORTS, arrival: '41728356' },
  'sorted-join': { ...ALL, opens: { kind: 'not-aborted' }, arrival: '12345678' },
  'round-robin-modulus': {
    answer: '4 rows',
    opens: wrong(4, 0),
    rows: '1,Emma,Dora 3,Walden,Ben 4,Faust,Hana 8,Solaris,Cem',
  },
  'left-join': {
    answer: 'All 8 books, but 4 without a borrower.',
    opens: wrong(4, 4),
    among: '2,Dracula, 5,Ivanhoe, 6,Heidi, 7,Ulysses,',
  },
  'modulus-on-both': { ...ALL, opens: { kind: 'count', found: 8 } },
  'hash-on-both': { ...ALL, opens: { kind: 'count', condition: { check: 'fullest' } } },
  'entire-on-one-side': { ...ALL, opens: { kind: 'count', condition: { link: 'loans' }, found: 16 } },
  'entire-on-both': { answer: '16 rows', opens: wrong(0, 8) },
  auto: { ...ALL, opens: { kind: 'misplaced' } },
  'sorts-only-checked': ABORTS,
  'split-aggregate': { answer: '5 totals', opens: wrong(2, 4), rows: 'Ada,3 Ada,4 Ben,2 Ben,6 Cem,10' },
  dedupe: { answer: '7 rows', opens: wrong(0, 2), among: 'Ben,Central Ben,North Cem,Central Cem,Harbour' },
  lookup: { answer: '3 loans', opens: wrong(3, 3), among: 'Ben, Cem, Fay,' },
  'hash-key-order': {
    answer: 'Some of the books, but not all.',
    opens: { kind: 'missing-or-extra', extra: 0 },
    among: '1,1,Faust,Drama 2,2,Walden,Nature',
  },
  'rewritten-key': {
    answer: '3 or 4 rows: a genre is listed twice.',
    opens: wrong(1, 2),
    rows: 'drama,1 drama,3 novel,4',
  },
  'parallel-sort': {
    answer: 'All 8 books, but not in that order.',
    opens: { kind: 'out-of-order' },
    order: 'Solaris,27 Faust,12 Ivanhoe,5 Ulysses,3 Dracula,44 Emma,31 Heidi,19 Walden,8',
  },
  skew: { answer: '30 or more', opens: { kind: 'count', condition: { check: 'fullest' }, found: 36 } },
  'one-against-two': { answer: '7 changes', opens: wrong(0, 6) },
};

function textsOf({
  title,
  setting,
  question,
  answers,
  explanation,
  task,
  hint,
  takeaway,
  credit,
}: Lesson): LessonText[] {
  return [
    title,
    setting,
    question,
    explanation,
    task,
    hint,
    takeaway,
    ...answers.map(({ text }) => text),
    ...(credit ? [credit] : []),
  ];
}

it('ships all its lessons unbroken, and credits the library scenarios', () => {
  expect(broken).toEqual([]);
  expect(lessons.map(({ name }) => name)).toEqual(Object.keys(CLAIMS));
  expect(lessons.filter(({ lesson }) => lesson.credit?.en?.includes('Patrick Wong'))).toEqual(lessons.slice(0, 10));
});

it('documents the format with a valid lesson', async () => {
  const page = await readFile(new URL('../../../../docs/reference/lessons.md', import.meta.url), 'utf8');
  expect(parseLesson(/```json as=lesson([^]*?)```/.exec(page)?.[1] ?? '')).toHaveProperty('lesson');
});

describe.each(lessons)('the lesson $name', (found) => {
  const { lesson, job, name } = found;
  const claims = CLAIMS[name];
  beforeAll(() => makeCopy(found));

  it('says the same numbers and names in English and German, and names only what the job has', () => {
    const factsOf = (text = '') => [...new Set(text.match(/`[^`]+`|\d+/g))].sort();
    for (const { en, de } of textsOf(lesson)) {
      expect(en && de).toBeTruthy();
      expect(factsOf(de), de).toEqual(factsOf(en));
      for (const [, named] of en?.matchAll(/`(?!APT_)([^`]+)`/g) ?? []) expect(formatJob(job)).toContain(`"${named}"`);
    }
  });

  it('has the warning that it teaches, and no other', () => {
    const { diagnostics } = checkJob(formatJob(job)).outline;
    const codes = new Set(diagnostics.filter(({ severity }) => severity !== 'hint').map(({ code }) => code));
    expect([...codes]).toEqual(lesson.teaches.filter((code) => code !== 'skew' && code !== 'large-entire'));
  });

  it('runs as its right answer and its explanation say', async () => {
    const { right, result } = await judgePrediction(found);
    expect(lesson.answers[right]?.text.en).toBe(claims?.answer);
    const rows = result.results.flatMap((one) => one.rows.map((row) => Object.values(row).join()));
    expect(result.arrivals[0]?.rows.map((row) => row.book_id).join('')).toBe(claims?.arrival);
    if (claims?.abort) expect(result.abort).toMatch(claims.abort);
    if (claims?.rows) expect(rows.toSorted()).toEqual(claims.rows.split(' '));
    if (claims?.order) expect(rows).toEqual(claims.order.split(' '));
    if (claims?.among) expect(rows).toEqual(expect.arrayContaining(claims.among.split(' ')));
  });

  it('fails its check as it opens, and passes with its solution', async () => {
    const solved = applyFix(job, { links: lesson.solution });
    const [before, after] = await Promise.all([
      judgeRepair(found, formatJob(job)),
      judgeRepair(found, formatJob(solved)),
    ]);
    expect(before.shortfall).toMatchObject(claims?.opens ?? {});
    expect(after.shortfall).toBeUndefined();
  });
});
