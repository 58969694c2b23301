import { Message } from '../controls/message.tsx';
import { RepairButtons } from '../expression/repair-buttons.tsx';
import { FixButtons } from '../problems/fix-buttons.tsx';
import { applyRepair } from './cell-editing.ts';
import { setInMap } from './edited-map.ts';
import type { MapProblem } from './map-problems.ts';
import './problem-note.css';

/** A message's advice is left out where a button gives it. */
export function problemText({ message, repairs = [] }: MapProblem): string {
  return repairs.some(({ kind }) => kind === 'text')
    ? message.replace(/ (Use|Did you mean|Convert it) [^]*$/, '')
    : message;
}

export function ProblemActions({ problem: { row, repairs = [], fixes, stray } }: { problem: MapProblem }) {
  return (
    <>
      {row && <RepairButtons repairs={repairs} onRepair={(repair) => applyRepair(row, repair)} />}
      <FixButtons fixes={fixes} />
      {stray && (
        <button className="link-button" onClick={() => setInMap(stray, undefined)}>
          Remove it
        </button>
      )}
    </>
  );
}

export function ProblemCallout({ problem }: { problem: MapProblem }) {
  return (
    <div className="map-callout" role="status">
      <Message text={problemText(problem)} />
      <ProblemActions problem={problem} />
    </div>
  );
}
