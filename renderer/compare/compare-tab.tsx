import { parseEndpoint } from '../../model/job.ts';
import type { JobOutline } from '../../model/outline.ts';
import type { Comparison, LinkDifference } from '../../model/trace.ts';
import { counted } from '../../model/values/counted.ts';
import { FailureLine } from '../bottom/failure-line.tsx';
import { InquiryResult } from '../bottom/inquiry-result.tsx';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { seek } from '../state/editing.ts';
import { compareOpenJob, showPartitions } from '../state/inspecting.ts';
import type { OpenJob } from '../state/open-job.ts';
import { DifferenceTable } from './difference-table.tsx';
import './compare.css';

const VERDICTS: Record<Comparison['verdict'], { tone: string; word: string; says: string }> = {
  same: { tone: 'succeeded', word: 'Same', says: 'give the same rows as one, in the same order' },
  reordered: { tone: 'hint', word: 'Other order', says: 'give the same rows as one, in another order' },
  different: { tone: 'warning', word: 'Different', says: 'give other rows than one' },
  failed: { tone: 'failed', word: 'Failed', says: 'could not be compared with one' },
};

export function CompareTab({ open }: { open: OpenJob }) {
  const comparison = open.comparison?.answer?.result;
  return (
    <InquiryResult
      open={open}
      kind="comparison"
      offer="Run the job on one partition and on many, and see which rows differ. Nothing is written."
      action="Compare now"
      onAsk={() => attempt(() => compareOpenJob(open.file))}
    >
      {comparison && <Differences open={open} comparison={comparison} />}
    </InquiryResult>
  );
}

function Differences({ open, comparison }: { open: OpenJob; comparison: Comparison }) {
  const { file, job } = open;
  const outline = open.comparison?.answer?.outline;
  const giverOf = (link: string) => parseEndpoint(job?.links?.[link]?.from ?? '').node;
  const { partitions, verdict, failures, firstParting, outputs, notCompared } = comparison;
  const { tone, word, says } = VERDICTS[verdict];
  const isPartingAnOutput = outputs.some(({ link }) => link === firstParting?.link);
  return (
    <>
      <p className="headline verdict" role="status">
        <span className="pill" data-tone={tone}>
          {word}
        </span>
        <strong>
          {counted(partitions, 'partition')} {says}.
        </strong>
        {firstParting && (
          <>
            <span>
              They first part on{' '}
              <button className="link-button" title="Select the link" onClick={() => seek({ link: firstParting.link })}>
                <code>{firstParting.link}</code>
              </button>
              .
            </span>
            <button
              className="link-button"
              onClick={() => attempt(() => showPartitions(file, { node: giverOf(firstParting.link) }))}
            >
              Show the partitions
            </button>
          </>
        )}
      </p>
      {failures.one && <FailureLine lead="On one partition, the job fails." failure={failures.one} />}
      {failures.many && <FailureLine lead={`On ${partitions} partitions, the job fails.`} failure={failures.many} />}
      {notCompared.map(({ link, reason }) => (
        <p key={link} className="muted">
          That leaves out <code>{link}</code>, which was not compared: <Message text={reason} />.
        </p>
      ))}
      {outputs.map((output) => (
        <LinkSection key={output.link} difference={output} partitions={partitions} outline={outline} />
      ))}
      {firstParting && !isPartingAnOutput && (
        <LinkSection difference={firstParting} partitions={partitions} outline={outline} />
      )}
    </>
  );
}

interface SectionProps {
  readonly difference: LinkDifference;
  readonly partitions: number;
  /** Of the job as it was compared. */
  readonly outline: JobOutline | undefined;
}

function LinkSection({ difference, partitions, outline }: SectionProps) {
  const { link, node, rows, missing, extra, changed, reordered } = difference;
  const counts = Object.entries({ missing, extra, changed }).filter(([, { count }]) => count > 0);
  const summary = counts.map(([kind, { count }]) => `${count.toLocaleString('en')} ${kind}`).join(' · ');
  return (
    <section className="difference" aria-label={`${link} into ${node}`}>
      <header>
        <h3>
          {link} <span className="muted">→ {node}</span>
        </h3>
        <span>{summary || (reordered ? 'Same rows, in another order' : 'Same rows')}</span>
        <span className="muted">
          {counted(rows.one, 'row')} on one partition, {rows.many.toLocaleString('en')} on {partitions}
        </span>
      </header>
      {counts.length > 0 && <DifferenceTable difference={difference} columns={outline?.links[link]?.columns ?? []} />}
    </section>
  );
}
