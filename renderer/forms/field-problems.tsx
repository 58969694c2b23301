import type { Diagnostic } from '../../model/diagnostic.ts';
import { Message } from '../controls/message.tsx';

export function FieldProblems({ problems }: { problems: readonly Diagnostic[] }) {
  return problems.map(({ severity, message }, at) => (
    <p key={at} className="field-problem whole-row" data-tone={severity}>
      <Message text={message} />
    </p>
  ));
}
