import { applyFix, type Fix } from '../../model/fix.ts';
import { Message } from '../controls/message.tsx';
import { editJob } from '../state/editing.ts';
import './problems.css';

export function FixButtons({ fixes = [] }: { fixes: readonly Fix[] | undefined }) {
  if (fixes.length === 0) return null;
  return (
    <div className="fixes" role="group" aria-label="Fixes">
      {fixes.map((fix) => (
        <button key={fix.title} className="button" onClick={() => editJob((job) => applyFix(job, fix))}>
          <Message text={fix.title} />
        </button>
      ))}
    </div>
  );
}
