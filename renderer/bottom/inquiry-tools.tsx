import { LoaderCircle, RotateCw, Square } from 'lucide-react';
import { counted } from '../../model/values/counted.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { attempt } from '../state/dialog.ts';
import { compareOpenJob, loadLanes, stopInquiry, viewPartitions, type InquiryKind } from '../state/inspecting.ts';
import { fixedPartitions, partitionsInView, type OpenJob } from '../state/open-job.ts';

const COUNTS = [1, 2, 3, 4, 8, 16, 32, 64];
const ASK = { lanes: loadLanes, comparison: compareOpenJob };

/** Beside the tabs: the partition count to look at, and running again. */
export function InquiryTools({ open, kind }: { open: OpenJob; kind: InquiryKind }) {
  const ask = () => attempt(() => ASK[kind](open.file));
  const isLoading = open[kind]?.status === 'loading';
  const least = kind === 'comparison' ? 2 : 1;
  return (
    <div className="inquiry-tools">
      {isLoading && <LoaderCircle className="spinner" role="img" aria-label="Loading" />}
      {fixedPartitions(open) === undefined && (
        <select
          className="input"
          aria-label="Partitions to look at"
          title="The job’s own count stays as it is."
          value={Math.max(least, partitionsInView(open))}
          onChange={({ target }) => {
            viewPartitions(open.file, Number(target.value));
            ask();
          }}
        >
          {COUNTS.filter((count) => count >= least).map((count) => (
            <option key={count} value={count}>
              At {counted(count, 'partition')}
            </option>
          ))}
        </select>
      )}
      {isLoading ? (
        <IconButton icon={Square} label="Stop reading the rows" onClick={() => stopInquiry(kind)} />
      ) : (
        <IconButton icon={RotateCw} label="Read the rows again" onClick={ask} />
      )}
    </div>
  );
}
