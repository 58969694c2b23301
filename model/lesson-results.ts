// A learner's results as a CSV file for a spreadsheet.

import type { Progress } from './lesson-progress.ts';
import { inLanguage, type Language, type Lesson } from './lesson.ts';

/** A German spreadsheet splits at semicolons. */
const FORMS = {
  en: {
    delimiter: ',',
    header: [
      'Lesson',
      'Title',
      'First prediction',
      'Prediction right',
      'Solved',
      'Checks',
      'Solution used',
      'Resets',
      'Solved at (UTC)',
    ],
    yes: 'yes',
    no: 'no',
  },
  de: {
    delimiter: ';',
    header: [
      'Lektion',
      'Titel',
      'Erste Vorhersage',
      'Vorhersage richtig',
      'Gelöst',
      'Prüfungen',
      'Lösung benutzt',
      'Neustarts',
      'Gelöst am (UTC)',
    ],
    yes: 'ja',
    no: 'nein',
  },
};

export function formatResults(
  lessons: readonly { name: string; lesson: Lesson; progress: Progress }[],
  language: Language,
): string {
  const { delimiter, header, yes, no } = FORMS[language];
  const say = (holds: boolean) => (holds ? yes : no);
  const rows = lessons.map(({ name, lesson, progress: { first, solvedAt, checks, usedSolution, resets } }) => [
    name,
    inLanguage(lesson.title, language),
    inLanguage((first && lesson.answers[first.chosen]?.text) ?? {}, language).replaceAll('`', ''),
    first ? say(first.chosen === first.right) : '',
    say(solvedAt !== undefined),
    String(checks),
    say(usedSolution),
    String(resets),
    solvedAt?.slice(0, 19).replace('T', ' ') ?? '',
  ]);
  // Without the byte order mark, Excel garbles umlauts.
  return `\uFEFF${[header, ...rows].map((row) => `${row.map(cellOf).join(delimiter)}\r\n`).join('')}`;
}

/** A lesson's text is a stranger's, and a spreadsheet runs a cell that starts like a formula. */
function cellOf(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  // A spreadsheet set to the other delimiter starts a cell there, quoted or not.
  const inert = line.replace(/(^|[,;])(?=[ "]*[=+@-])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}
