import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { seek } from '../state/editing.ts';
import { openCell } from './cell-editing.ts';
import { goTo } from './cursor.ts';
import { editedNode } from './edited-map.ts';
import type { MapProblem } from './map-problems.ts';
import { ProblemActions, problemText } from './problem-note.tsx';
import { shownRow, useSample } from './sample.ts';
import { placeOf, type Sheet } from './sheet.ts';
import './problem-strip.css';

const MOST_LISTED = 50;

export function showProblem({ row, field, span }: Pick<MapProblem, 'row' | 'field' | 'span'>): void {
  if (row === undefined) seek({ node: editedNode() });
  else if (field === 'value') openCell(row.id, field, { selection: span });
  else goTo(row.id, field);
}

/** A cell has room for only the start of its row error. */
function useRowErrors(sheet: Sheet): MapProblem[] {
  const values = useSample((state) => shownRow(state)?.values);
  const sources = useSample((state) => state.sample?.sources);
  return [...sheet.byId.values()].flatMap((row): MapProblem[] => {
    const { expression } = row;
    const value = expression && sources?.[expression.key] === expression.source ? values?.[expression.key] : undefined;
    if (typeof value !== 'object') return [];
    return [{ severity: 'warning', message: `On this sample row: ${value.error}`, row, field: 'value' }];
  });
}

/** The map's problems, the sample row's errors, and whatever limits the sample values. */
export function ProblemStrip({ sheet, problems: faults }: { sheet: Sheet; problems: readonly MapProblem[] }) {
  const problems = [...faults, ...useRowErrors(sheet)];
  const caveats = useSample((state) => state.sample?.caveats);
  const failure = useSample((state) => (state.status === 'failed' ? state.failure : undefined));
  const notes = failure === undefined ? (caveats ?? []) : [`No sample values. ${failure}`];
  if (problems.length + notes.length === 0) return null;
  return (
    <ul className="map-problems" aria-label="Problems of the map" tabIndex={0}>
      {problems.slice(0, MOST_LISTED).map((problem, at) => (
        <li key={at}>
          <button onClick={() => showProblem(problem)}>
            <SeverityIcon severity={problem.severity} />
            {problem.row && <b>{placeOf(problem.row)}</b>}
            <Message text={problemText(problem)} />
          </button>
          <ProblemActions problem={problem} />
        </li>
      ))}
      {problems.length > MOST_LISTED && <li className="muted">And {problems.length - MOST_LISTED} more.</li>}
      {notes.map((note) => (
        <li key={note} className="muted">
          <SeverityIcon severity="hint" />
          <Message text={note} />
        </li>
      ))}
    </ul>
  );
}
