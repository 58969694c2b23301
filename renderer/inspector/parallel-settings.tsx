import { useId, type ReactNode } from 'react';
import { setParallel } from '../../model/edits/sections.ts';
import type { Job } from '../../model/job.ts';
import { MAX_PARTITIONS } from '../../model/values/partition-limit.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { Message } from '../controls/message.tsx';
import { editJob } from '../state/editing.ts';
import { openManual } from '../state/manual.ts';

const SORTS = [
  { value: undefined, words: 'Insert those that nodes need', inDataStage: 'the default' },
  { value: 'check', words: 'Insert none, and check the order', inDataStage: '`APT_SORT_INSERTION_CHECK_ONLY`' },
  { value: 'trust', words: 'Insert none, and trust the order', inDataStage: '`APT_NO_SORT_INSERTION`' },
] as const;

function countFault(draft: string): string | undefined {
  const isCount = /^\d+$/.test(draft) && Number(draft) >= 1 && Number(draft) <= MAX_PARTITIONS;
  return isCount || draft === 'auto' || draft === ''
    ? undefined
    : `Type auto, or a number from 1 to ${MAX_PARTITIONS}.`;
}

export function ParallelSettings({ job: { parallel = {} } }: { job: Job }) {
  const id = useId();
  const change = (changed: Job['parallel']) => editJob((job) => setParallel(job, changed));
  const sorts = SORTS.find(({ value }) => value === parallel.sorts) ?? SORTS[0];
  return (
    <section className="list" aria-label="Parallel">
      <h3 className="heading">Parallel</h3>
      <Field inDataStage="the nodes in the configuration file">
        <label htmlFor={`${id}count`}>Partition count</label>
        <DraftInput
          id={`${id}count`}
          value={String(parallel.partitions ?? 'auto')}
          faultOf={countFault}
          onCommit={(draft) => change({ partitions: Number(draft) || undefined })}
        />
      </Field>
      <Field inDataStage="off is `APT_NO_PART_INSERTION`">
        <label className="check">
          <input
            type="checkbox"
            checked={parallel.insertPartitioning !== false}
            onChange={({ target }) => change({ insertPartitioning: target.checked ? undefined : false })}
          />
          Insert the partitioning that nodes need
        </label>
      </Field>
      <Field inDataStage={sorts.inDataStage}>
        <label htmlFor={`${id}sorts`}>Sorts</label>
        <select
          id={`${id}sorts`}
          className="input"
          value={sorts.words}
          onChange={({ target }) => change({ sorts: SORTS[target.selectedIndex]?.value })}
        >
          {SORTS.map(({ words }) => (
            <option key={words}>{words}</option>
          ))}
        </select>
      </Field>
      <div>
        <button className="link-button" onClick={() => openManual('partitioning.md')}>
          How partitioning works
        </button>
      </div>
    </section>
  );
}

function Field({ inDataStage, children }: { inDataStage: string; children: ReactNode }) {
  return (
    <div className="field">
      {children}
      <p className="hint">
        <Message text={`In DataStage: ${inDataStage}.`} />
      </p>
    </div>
  );
}
