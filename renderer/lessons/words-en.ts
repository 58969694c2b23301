import type { Counting, Shortfall } from '../../model/lesson-outcome.ts';
import { counted } from '../../model/values/counted.ts';

export type Words = typeof ENGLISH;

export const ENGLISH = {
  lessons: 'Lessons',
  languageLabel: 'Language',
  of: (some: number, all: number) => `${some} of ${all}`,
  listTitle: 'Lessons on partitioning',
  listIntroduction:
    'A parallel job splits its rows over partitions, and each works on its own. That is fast, and it can go wrong without a word. Predict what a small job will do, look at its rows, and put it right.',
  shipped: 'With Millrace',
  own: 'In this project',
  brokenTitle: 'Lessons that cannot be opened',
  exportResults: 'Export my results',
  takeLesson: 'Take a lesson',
  openLesson: 'Open the lesson',
  begun: 'Begun',
  solved: 'Solved',
  backTo: (project: string) => `Back to ${project}`,
  allLessons: 'All lessons',
  place: (at: number, all: number) => `Lesson ${at} of ${all}`,
  partitions: (count: number) => counted(count, 'partition'),
  rows: (count: number) => counted(count, 'row'),
  inputs: 'The job’s input',
  setting: 'The job',
  predict: 'Predict',
  observe: 'See why',
  act: 'Your turn',
  runPrediction: 'Run and see',
  running: 'Running…',
  warningsHidden: 'Warnings stay hidden until you have answered.',
  right: 'Your prediction was right.',
  wrong: 'It turned out differently.',
  youSaid: 'You said:',
  itWas: 'What happened:',
  showRows: 'Show the partitions',
  compare: 'Compare with one partition',
  result: (rows: number) => `Result: ${counted(rows, 'row')}`,
  arrivals: 'The rows in partition 0',
  aborted: 'The job’s message',
  hint: 'Hint',
  applySolution: 'Apply a solution',
  check: 'Check by running',
  notYet: 'Not yet.',
  passed: 'Solved.',
  next: 'Next lesson',
  cancel: 'Cancel',
  reset: 'Reset',
  resetQuestion: 'Start this lesson again?',
  resetMessage: 'Your changes to its job are discarded. Your results so far are kept.',
  trustQuestion: 'Do you trust this project?',
  trustMessage: (folder: string) =>
    `This lesson comes from \`${folder}\`. Its job is a program: it can do on this computer whatever you can. Run it only if you trust the project’s authors.`,
  trust: 'Trust and run',
  shortfall,
};

const UNDO = 'Undo that, or reset the lesson.';

function shortfall(found: Shortfall): string {
  switch (found.kind) {
    case 'partitions':
      return `This lesson runs on ${counted(found.count, 'partition')}. Set that again in the top bar.`;
    case 'node-removed':
      return `The node \`${found.node}\` is gone, and the lesson needs it. ${UNDO}`;
    case 'node-changed':
      return `You have changed the node \`${found.node}\`, but this lesson is about the links. ${UNDO}`;
    case 'node-added':
      return `Do it without the new node \`${found.node}\`: this lesson is about the links.`;
    case 'rewired':
      return `The link \`${found.link}\` does not connect the nodes as the lesson did. ${UNDO}`;
    case 'job-changed':
      return `The job’s variables or triggers have changed. ${UNDO}`;
    case 'data-changed':
      return `\`${found.file}\` has changed, and the job must work on the data as given. Reset the lesson.`;
    case 'invalid':
      return `The job has an error, so it cannot run. ${found.message}`;
    case 'aborted':
      return 'The job aborts.';
    case 'lucky':
      return `These rows are right, but only by luck: other data or more partitions can go wrong. ${found.message}`;
    case 'idle':
      return `The rows are right, but \`${found.link}\` sends them all to one partition. Let the others work too.`;
    case 'missing-or-extra':
      return differenceOf(found.missing, found.extra);
    case 'out-of-order':
      return 'All rows are there, but not in the right order.';
    case 'not-aborted':
      return 'The job still runs to its end.';
    case 'still-right':
      return 'The result is still right.';
    case 'count':
      return `${countOf(found.condition, found.found)} The goal is ${boundsOf(found.condition)}.`;
    case 'misplaced': {
      const { link, partition, column, values } = found.condition;
      const held = found.found.length === 0 ? 'no rows' : `\`${column}\` ${found.found.join(', ')}`;
      return `On \`${link}\`, partition ${partition} gets ${held}. The goal is ${values.join(', ')}.`;
    }
  }
}

function differenceOf(missing: number, extra: number): string {
  const faults = [
    missing > 0 && `lacks ${counted(missing, 'row')}`,
    extra > 0 && `has ${counted(extra, 'row')} that should not be there`,
  ];
  return `The result ${faults.filter(Boolean).join(', and ')}.`;
}

function countOf(condition: Counting, count: number): string {
  const [link, rows] = [`\`${condition.link}\``, counted(count, 'row')];
  if (condition.check === 'nulls') return `On ${link}, \`${condition.column}\` is empty in ${rows}.`;
  return condition.check === 'rows' ? `${link} carries ${rows}.` : `The fullest partition of ${link} gets ${rows}.`;
}

function boundsOf({ is, atLeast, atMost }: Counting): string {
  const bounds = Object.entries({ exactly: is, 'at least': atLeast, 'at most': atMost });
  return bounds.flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`])).join(' and ');
}
