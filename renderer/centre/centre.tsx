import { Tabs } from 'radix-ui';
import { Suspense } from 'react';
import { Canvas } from '../canvas/canvas.tsx';
import { LineageBar } from '../lineage/lineage-bar.tsx';
import { editText, showView } from '../state/editing.ts';
import type { OpenJob, View } from '../state/open-job.ts';
import { TextEditor } from '../text-editor/lazy-editor.ts';
import { GeneratedCode } from './generated-code.tsx';
import './centre.css';

const VIEWS: readonly { view: View; title: string }[] = [
  { view: 'canvas', title: 'Canvas' },
  { view: 'code', title: 'Code' },
  { view: 'json', title: 'JSON' },
];

export function Centre({ open }: { open: OpenJob }) {
  return (
    <Tabs.Root
      asChild
      value={open.view}
      onValueChange={(value) => showView(VIEWS.find(({ view }) => view === value)?.view ?? open.view)}
    >
      <main className="centre">
        <Tabs.List className="view-switch floating" aria-label="View">
          {VIEWS.map(({ view, title }) => (
            <Tabs.Trigger key={view} value={view} disabled={open.job === undefined && view !== 'json'}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value="canvas" tabIndex={-1}>
          {open.job && <Canvas open={open} job={open.job} />}
          <LineageBar />
        </Tabs.Content>
        <Suspense>
          <Tabs.Content value="code" className="text-view" tabIndex={-1}>
            <GeneratedCode open={open} />
          </Tabs.Content>
          <Tabs.Content value="json" className="text-view" tabIndex={-1}>
            <TextEditor
              label="Job file"
              language="json"
              text={open.text}
              problems={open.outline.diagnostics}
              sought={open.sought}
              onChange={editText}
            />
          </Tabs.Content>
        </Suspense>
      </main>
    </Tabs.Root>
  );
}
