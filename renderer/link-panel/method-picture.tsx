import { ArrowRight } from 'lucide-react';
import { parseEndpoint } from '../../model/job.ts';
import { methodSample } from '../../model/lanes/method-sample.ts';
import { methodKeys } from '../../model/lanes/row-keys.ts';
import type { TracedRow } from '../../model/trace.ts';
import type { Column } from '../../model/values/column.ts';
import { KeyChip } from '../partitions/key-chip.tsx';
import { attempt } from '../state/dialog.ts';
import { loadLanes, showPartitions, useFreshLanes } from '../state/inspecting.ts';
import { subjectOf, type OpenJob } from '../state/open-job.ts';

const MOST_LANES = 4;

/** What the link did with a few of its own rows, in a run that wrote nothing. */
export function MethodPicture({ open, link, caption }: { open: OpenJob; link: string; caption: string }) {
  useFreshLanes(open);
  const { status, answer } = open.lanes ?? {};
  const isFresh = answer?.subject === subjectOf(open);
  const lanes = answer?.result.links[link];
  const keys = answer ? methodKeys(answer.job, answer.outline, link) : [];
  const { route, sort } = answer?.outline.links[link]?.placing ?? {};
  const sample = lanes && methodSample(lanes, { isEntire: route?.kind === 'partition' && route.method === 'entire' });
  const isFromSequential = answer?.outline.nodes[parseEndpoint(answer.job.links?.[link]?.from ?? '').node]?.sequential;
  return (
    <figure className="method-picture" aria-label="Sample rows" aria-busy={status === 'loading'}>
      {sample && sample.before.flat().length > 0 && (
        <div className="sample" data-stale={!isFresh}>
          <SampleLanes lanes={sample.before} keys={keys} isSequential={isFromSequential === true} />
          <ArrowRight />
          <SampleLanes lanes={sample.after} keys={keys} isSequential={route?.kind !== 'partition'} />
        </div>
      )}
      <figcaption>
        {caption} {isFresh && sort && 'Then they are sorted.'}{' '}
        {isFresh && answer.result.failure && 'The run failed part-way.'}
        {!isFresh && status === 'loading' && 'Reading the rows…'}
        {!isFresh && status !== undefined && status !== 'loading' && (
          <button
            className="link-button"
            title="Runs the job, and writes nothing"
            onClick={() => attempt(() => (status === 'refused' ? showPartitions(open.file) : loadLanes(open.file)))}
          >
            Try it on this link’s rows
          </button>
        )}
      </figcaption>
    </figure>
  );
}

interface LanesProps {
  readonly lanes: readonly (readonly TracedRow[])[];
  readonly keys: readonly Column[];
  readonly isSequential: boolean;
}

function SampleLanes({ lanes, keys, isSequential }: LanesProps) {
  // Among many partitions, the empty ones would crowd out the few that got a sample row.
  const listed = [...lanes.entries()].filter(
    ([, rows]) => rows.length > 0 || (!isSequential && lanes.length <= MOST_LANES),
  );
  return (
    <ul>
      {listed.slice(0, MOST_LANES).map(([lane, rows]) => (
        <li key={lane}>
          {!isSequential && <small>{lane}</small>}
          <span>
            {rows.map((row, at) => (
              <KeyChip key={at} row={row} keys={keys} />
            ))}
          </span>
        </li>
      ))}
      {listed.length > MOST_LANES && <li className="muted">…</li>}
    </ul>
  );
}
