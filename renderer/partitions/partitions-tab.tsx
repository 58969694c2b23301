import { useMemo } from 'react';
import { laneView } from '../../model/lanes/lane-view.ts';
import { FailureLine } from '../bottom/failure-line.tsx';
import { InquiryResult } from '../bottom/inquiry-result.tsx';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { loadLanes, useFreshLanes } from '../state/inspecting.ts';
import type { OpenJob } from '../state/open-job.ts';
import { Lanes } from './lanes.tsx';
import { remarksOn, whyNoRows } from './remarks.ts';
import './partitions.css';

export function PartitionsTab({ open }: { open: OpenJob }) {
  useFreshLanes(open);
  const answer = open.lanes?.answer;
  const { node, link } = placeInView(open);
  const view = useMemo(() => answer && laneView(answer, { node, link }), [answer, node, link]);
  const failure = answer?.result.failure;
  return (
    <InquiryResult
      open={open}
      kind="lanes"
      offer="See which rows land in which partition. This runs the job, and writes nothing."
      action="Show the rows"
      onAsk={() => attempt(() => loadLanes(open.file))}
    >
      {failure && (
        <FailureLine lead="The run failed, so the lanes hold only the rows that came before." failure={failure} />
      )}
      {answer && view ? (
        <Lanes view={view} remarks={remarksOn(answer, view).join(' ')} hasFailed={failure !== undefined} />
      ) : (
        <p className="muted">{answer && <Message text={whyNoRows(answer, { node, link })} />}</p>
      )}
    </InquiryResult>
  );
}

/** With nothing selected, it is where there is most to see. */
function placeInView({ selection, outline }: OpenJob): { node?: string; link?: string } {
  if (selection.links.length + selection.nodes.length > 0)
    return { node: selection.nodes[0], link: selection.links[0] };
  const warning = outline.diagnostics.find(({ severity }) => severity === 'warning');
  const links = Object.entries(outline.links);
  const [link] = links.find(([, { placing }]) => placing?.route.kind === 'partition') ?? links[0] ?? [];
  return warning ?? { link };
}
