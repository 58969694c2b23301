import { useMemo } from 'react';
import type { LessonCopy } from '../../main/studio/lessons/lessons-api.ts';
import { Canvas } from '../canvas/canvas.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { RowTable } from './row-table.tsx';
import { useWords } from './words.ts';
import './prediction-area.css';

/** The job and its input, and nothing that gives the answer away: no warnings, no inspector and no lanes. */
export function PredictionArea({ open, copy }: { open: OpenJob; copy: LessonCopy }) {
  const words = useWords();
  const unwarned = useMemo(() => ({ ...open, outline: { ...open.outline, diagnostics: [] } }), [open]);
  return (
    <main className="prediction-area">
      <div className="centre" inert>
        {open.job && <Canvas open={unwarned} job={open.job} />}
      </div>
      <section aria-label={words.inputs} lang={words.language} tabIndex={0}>
        {copy.inputs.map(({ name, lines, rows }) => {
          const [header = [], ...body] = cellsOf(lines);
          return (
            <figure key={name}>
              <figcaption>
                <strong>{name}</strong> <span className="muted">{words.rows(rows)}</span>
              </figcaption>
              <RowTable header={header} rows={body} />
            </figure>
          );
        })}
      </section>
    </main>
  );
}

/** A file with quotes is shown line by line, since splitting it takes its reader's settings. */
function cellsOf(lines: readonly string[]): string[][] {
  const delimiter = lines.some((line) => line.includes('"')) ? undefined : /[,;\t]/.exec(lines[0] ?? '')?.[0];
  return lines.map((line) => (delimiter === undefined ? [line] : line.split(delimiter)));
}
