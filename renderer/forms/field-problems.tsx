import { Message } from '../controls/message.tsx';
import { toneOf, type Problem } from '../state/problems.ts';

export function FieldProblems({ problems }: { problems: readonly Problem[] }) {
  return problems.map((problem, at) => (
    <p key={at} className="field-problem whole-row" data-tone={toneOf(problem)}>
      <Message text={problem.message} />
    </p>
  ));
}
