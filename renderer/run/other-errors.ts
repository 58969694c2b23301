import type { Run } from '../state/run.ts';

/** The line with which a job ends, as runtime/run/console.ts writes it. */
const TOTALS = /(?<=^|\n)[^\n]*: [\d,]+ rows? read, [\d,]+ written, [\d,]+ rejected in [\d.]+ s\n$/;

/** Standard error without the job's notes, failures and totals, which the log has. The rest is mostly the user's own. */
export function otherErrors({ stderr, notes, failure, subjobs = [] }: Run): string {
  const failures = [failure, ...subjobs.map((subjob) => subjob.failure)].flatMap((one) => one ?? []);
  const told = new Set([
    ...notes.map(({ isWarning, node, message }) =>
      [isWarning ? 'warning' : 'note', ...(node === undefined ? [] : [node]), message].join(': '),
    ),
    ...failures.map(({ message }) => `error: ${message}`),
  ]);
  const withoutLong = [...told]
    .filter((message) => message.includes('\n'))
    .reduce((text, message) => text.replaceAll(`${message}\n`, ''), stderr.replace(TOTALS, ''));
  return withoutLong
    .split('\n')
    .filter((line) => !told.has(line))
    .join('\n')
    .trimEnd();
}
