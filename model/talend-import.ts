// What an import from Talend tells: the command line prints it, a file keeps it, and the studio shows it.

import { counted } from './values/counted.ts';

export interface PathMapping {
  readonly from: string;
  readonly to: string;
}

export interface ImportRemark {
  /** The node that it is about. */
  readonly node?: string;
  /** Whole sentences, with the job's own names in backticks. */
  readonly text: string;
}

export interface ImportedJob {
  readonly name: string;
  /** From the folder of the import, with forward slashes. */
  readonly file: string;
  readonly source: string;
  /** With none, the job is converted. */
  readonly todos: readonly ImportRemark[];
  readonly notes: readonly ImportRemark[];
  /** The variables that need a value from outside. */
  readonly secrets: readonly string[];
}

export interface SkippedItem {
  readonly source: string;
  readonly reason: string;
  /** It should have become something, unlike an old version or a deleted job. */
  readonly isLoss: boolean;
}

export interface ImportReport {
  readonly jobs: readonly ImportedJob[];
  readonly skipped: readonly SkippedItem[];
  /** The folders under which the absolute paths lie that no mapping took. */
  readonly roots: readonly string[];
}

export function isComplete({ jobs, skipped }: ImportReport): boolean {
  return jobs.every(({ todos }) => todos.length === 0) && !skipped.some(({ isLoss }) => isLoss);
}

export function summaryOf({ jobs, skipped }: ImportReport): string {
  const unfinished = jobs.filter(({ todos }) => todos.length > 0).length;
  const lost = skipped.filter(({ isLoss }) => isLoss).length;
  const parts = [
    `${counted(jobs.length - unfinished, 'job')} converted`,
    ...(unfinished > 0 ? [`${unfinished} with work left`] : []),
    ...(lost > 0 ? [`${counted(lost, 'file')} not imported`] : []),
  ];
  return `${parts.join(', ')}.`;
}
