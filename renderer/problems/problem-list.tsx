import { CircleCheck } from 'lucide-react';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { seek } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { isError, problemsOf, toneOf } from '../state/problems.ts';
import { FixButtons } from './fix-buttons.tsx';
import { ProblemLinks } from './problem-links.tsx';

export function ProblemList({ open }: { open: OpenJob }) {
  const diagnostics = problemsOf(open);
  if (diagnostics.length === 0) {
    if (open.checkedText === undefined) return <p className="empty">Checking…</p>;
    return (
      <p className="empty">
        <CircleCheck className="severity-icon" data-tone="succeeded" />
        No problems.
      </p>
    );
  }
  return (
    <ul className="problem-list">
      {diagnostics.map((problem, at) => (
        <li key={at}>
          <button className="problem" onClick={() => seek(problem)}>
            <SeverityIcon severity={toneOf(problem)} />
            <Message text={problem.message} />
            <small>{problem.link ?? problem.node ?? (problem.line && `line ${problem.line}`)}</small>
          </button>
          {!isError(problem) && (
            <footer>
              <FixButtons fixes={problem.fixes} />
              <ProblemLinks file={open.file} problem={problem} />
            </footer>
          )}
        </li>
      ))}
    </ul>
  );
}
