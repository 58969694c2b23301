import type { Result } from '../../main/studio/lessons/judge.ts';
import { RowTable } from './row-table.tsx';
import { useWords } from './words.ts';

/** In a low window the rows would push the task out of sight. */
const HAS_ROOM = innerHeight > 800;

/** The rows in the only partition, in the order in which they came. */
export function Arrivals({ result: { arrivals } }: { result: Result }) {
  const words = useWords();
  if (arrivals.length === 0) return null;
  return (
    <details open={HAS_ROOM}>
      <summary>{words.arrivals}</summary>
      <div className="arrivals">
        {arrivals.map(({ link, rows }) => (
          <div key={link}>
            <code>{link}</code>
            <RowTable header={Object.keys(rows[0] ?? {})} rows={rows.map((row) => Object.values(row))} />
          </div>
        ))}
      </div>
    </details>
  );
}
