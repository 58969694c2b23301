import type { RunFailure } from '../../model/run-event.ts';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';

export function FailureLine({ lead, failure }: { lead: string; failure: RunFailure }) {
  return (
    <p className="panel-notice" data-tone="error" role="alert">
      <SeverityIcon severity="error" />
      <span>
        <strong>{lead}</strong> <Message text={failure.message} />
      </span>
    </p>
  );
}
