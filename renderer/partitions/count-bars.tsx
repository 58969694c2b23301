import { counted } from '../../model/values/counted.ts';

interface Props {
  readonly counts: readonly number[];
  /** The partition that has too much. */
  readonly skewed: number | undefined;
  readonly onChoose: (lane: number) => void;
}

const MOST_LABELS = 16;

/** The rows of every partition at a glance, where the lanes are too many for that. */
export function CountBars({ counts, skewed, onChoose }: Props) {
  const most = Math.max(1, ...counts);
  const even = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const labelStep = Math.ceil(counts.length / MOST_LABELS);
  return (
    <div
      className="count-bars"
      role="group"
      aria-label="Rows per partition"
      style={{ maxWidth: counts.length * 56 + 70 }}
    >
      {counts.map((count, lane) => (
        <button
          key={lane}
          title={`Partition ${lane}: ${counted(count, 'row')}`}
          aria-label={`Partition ${lane}: ${counted(count, 'row')}`}
          onClick={() => onChoose(lane)}
        >
          {count > 0 && (
            <span className="bar" data-skewed={lane === skewed} style={{ height: `${(100 * count) / most}%` }} />
          )}
          {lane % labelStep === 0 && <small>{lane}</small>}
        </button>
      ))}
      <span className="even-share" style={{ bottom: `${(100 * even) / most}%` }}>
        <small>even share</small>
      </span>
    </div>
  );
}
