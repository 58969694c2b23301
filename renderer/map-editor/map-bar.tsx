import { ArrowLeft, ChevronLeft, ChevronRight, Play, RotateCw, WandSparkles } from 'lucide-react';
import { useEffect } from 'react';
import { describeKeys } from '../commands/keys.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { useEditor } from './editor-store.ts';
import { closeMapEditor } from './opening.ts';
import { fillByName } from './row-actions.ts';
import { readSample, stepSample, useSample } from './sample.ts';
import './map-bar.css';

const NOTICE_MS = 5000;

export function MapBar({ node }: { node: string }) {
  const notice = useEditor((state) => state.notice);
  useEffect(() => {
    const timer = window.setTimeout(() => useEditor.setState({ notice: undefined }), NOTICE_MS);
    return () => window.clearTimeout(timer);
  }, [notice]);

  return (
    <div className="map-bar">
      <button className="button" title={`Back to the canvas (${describeKeys('Alt+M')})`} onClick={closeMapEditor}>
        <ArrowLeft />
        Canvas
      </button>
      <h1 className="clip">
        {node} <small>Map</small>
      </h1>
      <p className="grow clip muted" role="status">
        {notice !== undefined && <Message text={notice} />}
      </p>
      <SampleStepper />
      <button className="button" title={describeKeys('Alt+N')} onClick={() => fillByName()}>
        <WandSparkles />
        Map by name
      </button>
    </div>
  );
}

function SampleStepper() {
  const { status, sample, row } = useSample();
  if (sample === undefined && status === 'loading') return <span className="muted">Reading sample rows…</span>;
  if (sample === undefined) {
    return (
      <button className="button" onClick={() => attempt(readSample)}>
        <Play />
        Show sample values
      </button>
    );
  }
  const isSingle = sample.count < 2;
  return (
    <div className="map-stepper" role="group" aria-label="Sample row">
      <span className="muted">Sample row</span>
      <div className="button">
        <IconButton icon={ChevronLeft} label="Previous sample row" disabled={isSingle} onClick={() => stepSample(-1)} />
        <output>{sample.count === 0 ? 'No rows' : `${row + 1} of ${sample.count}`}</output>
        <IconButton icon={ChevronRight} label="Next sample row" disabled={isSingle} onClick={() => stepSample(1)} />
      </div>
      <IconButton icon={RotateCw} label="Read the sample rows again" onClick={() => attempt(readSample)} />
    </div>
  );
}
