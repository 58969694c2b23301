import { componentOf } from '../../model/edits/link-lists.ts';
import { setLinkSort } from '../../model/edits/link-settings.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import { describeOrder } from '../../model/order.ts';
import type { ComponentOutline, JobOutline } from '../../model/outline.ts';
import { Message } from '../controls/message.tsx';
import { FieldProblems } from '../forms/field-problems.tsx';
import { ProblemCard } from '../problems/problem-card.tsx';
import { editJob } from '../state/editing.ts';
import { isError, problemsOf, problemsOnLink } from '../state/problems.ts';
import { useComponents } from '../state/store.ts';
import { AutoChoice } from './auto-choice.tsx';
import { KeyList } from './key-list.tsx';
import { CollectorSettings, PartitionerSettings, type LinkProps } from './route-settings.tsx';

export function PartitioningForm({ job, ...props }: LinkProps & { job: Job }) {
  const { open, name, link } = props;
  const components = useComponents();
  const { columns = [], placing } = open.outline.links[name] ?? {};
  const problems = problemsOnLink(problemsOf(open), name);
  const [isFromSequential, isIntoSequential] = [link.from, link.to].map((end) =>
    isSequential(job, open.outline, components, parseEndpoint(end).node),
  );
  const isWarned = problems.some(({ severity }) => severity === 'warning');
  const isDirect = isFromSequential && isIntoSequential && !link.collect && !link.partition;
  const Settings = isIntoSequential ? CollectorSettings : PartitionerSettings;
  return (
    <>
      <FieldProblems problems={problems.filter(isError)} />
      {isDirect ? (
        <p className="muted">Both nodes are sequential, so the rows pass straight on.</p>
      ) : (
        <Settings {...props} />
      )}
      <section className="list">
        <h3 className="heading">{isIntoSequential ? 'Sort the rows' : 'Sort each partition'}</h3>
        {placing?.sort?.inserted && !link.sort && (
          <AutoChoice>Auto inserted a sort on {describeOrder(placing.sort.keys)}.</AutoChoice>
        )}
        <KeyList
          label="Sort keys"
          keys={link.sort ?? []}
          columns={columns.map((column) => column.name)}
          isOrder
          onChange={(keys) => editJob((now) => setLinkSort(now, name, keys))}
        />
      </section>
      {placing && (
        <dl className="needs-and-gives" data-warned={isWarned}>
          <dt title="What the node needs of this link">Needs</dt>
          <dd>
            <Message text={placing.needs} />
          </dd>
          <dt title="What this link gives the node">Gives</dt>
          <dd>
            <Message text={placing.gives} />
          </dd>
        </dl>
      )}
      <div className="link-problems" data-warned={isWarned}>
        {problems.map(
          (problem, at) => !isError(problem) && <ProblemCard key={at} file={open.file} problem={problem} />,
        )}
      </div>
    </>
  );
}

/** The check does not say so of a node with errors. */
function isSequential(job: Job, outline: JobOutline, components: readonly ComponentOutline[], node: string): boolean {
  const isReaderOrWriter = (componentOf(job, components, node)?.family ?? 'transform') !== 'transform';
  return outline.nodes[node]?.sequential ?? (isReaderOrWriter || job.nodes[node]?.sequential === true);
}
