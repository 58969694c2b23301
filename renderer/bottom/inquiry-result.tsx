import type { ReactNode } from 'react';
import { Message } from '../controls/message.tsx';
import type { Inquiry } from '../state/inquiry.ts';
import { stopInquiry, type InquiryKind } from '../state/inspecting.ts';
import { subjectOf, type OpenJob } from '../state/open-job.ts';

interface Props {
  readonly open: OpenJob;
  readonly kind: InquiryKind;
  /** What the user would get, and the words on the button that gets it. */
  readonly offer: string;
  readonly action: string;
  readonly onAsk: () => void;
  /** The answer, drawn. */
  readonly children: ReactNode;
}

const WHY_NONE: Partial<Record<Inquiry<unknown>['status'], string>> = {
  loading: 'Running the job without its writers…',
  stopped: 'The run was stopped.',
  slow: 'The job takes a while, so it runs only when you ask.',
};

/** Shows an answer, and says when there is none or it no longer holds. */
export function InquiryResult({ open, kind, offer, action, onAsk, children }: Props) {
  const { status = 'unasked', reason, answer } = open[kind] ?? {};
  const why = reason ?? WHY_NONE[status];
  const isLoading = status === 'loading';
  const button = (
    <button className="button" onClick={isLoading ? () => stopInquiry(kind) : onAsk}>
      {isLoading ? 'Stop' : action}
    </button>
  );
  if (answer === undefined) {
    return (
      <div className="empty" aria-busy={isLoading}>
        <Message text={why ?? offer} />
        {button}
      </div>
    );
  }
  const isStale = answer.subject !== subjectOf(open);
  return (
    <div className="inquiry" aria-busy={isLoading}>
      {!isLoading && (isStale || why !== undefined) && (
        <p className="panel-notice" data-tone="hint">
          <span className="grow">
            {isStale && 'The job has changed since these rows were read. '}
            <Message text={why ?? ''} />
          </span>
          {button}
        </p>
      )}
      <div className="answer" data-stale={isStale || isLoading}>
        {children}
      </div>
    </div>
  );
}
