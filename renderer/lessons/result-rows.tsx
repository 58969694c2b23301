import type { Result } from '../../main/studio/lessons/judge.ts';
import { Message } from '../controls/message.tsx';
import { RowTable } from './row-table.tsx';
import { useWords } from './words.ts';

const MOST_SHOWN = 100;

/** What a run would have written, or the message with which it aborted. */
export function ResultRows({ result: { abort, results }, isOpen }: { result: Result; isOpen?: boolean }) {
  const words = useWords();
  if (abort !== undefined) {
    return (
      <details open={isOpen}>
        <summary>{words.aborted}</summary>
        <p lang="en">
          <Message text={abort} />
        </p>
      </details>
    );
  }
  return results.map(({ link, rows, right }) => (
    <details key={link} open={isOpen}>
      <summary>
        {results.length > 1 && `${link} · `}
        {words.result(rows.length)}
      </summary>
      <RowTable
        header={Object.keys(rows[0] ?? right[0] ?? {})}
        rows={rows.slice(0, MOST_SHOWN).map((row) => Object.values(row))}
      />
    </details>
  ));
}
