import type { Diagnostic } from '../../model/diagnostic.ts';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { FixButtons } from './fix-buttons.tsx';
import { ProblemLinks } from './problem-links.tsx';

/** A warning or a hint, with all that can be done about it. Its first sentence is its title. */
export function ProblemCard({ file, problem }: { file: string; problem: Diagnostic }) {
  const [, title = problem.message, rest] = /^(.+?)\.(?: (.+))?$/s.exec(problem.message) ?? [];
  return (
    <section className="problem-card" data-tone={problem.severity} aria-label={problem.code}>
      <h3>
        <SeverityIcon severity={problem.severity} />
        <Message text={title} />
      </h3>
      {rest !== undefined && <Message text={rest} />}
      <FixButtons fixes={problem.fixes} />
      <ProblemLinks file={file} problem={problem} />
    </section>
  );
}
