import { Tabs } from 'radix-ui';
import { lazy, Suspense } from 'react';
import { Canvas } from '../canvas/canvas.tsx';
import { editText, showView } from '../state/editing.ts';
import { useGenerated } from '../state/generated.ts';
import type { OpenJob, View } from '../state/open-job.ts';
import './centre.css';

const TextEditor = lazy(() => import('../text-editor/text-editor.tsx'));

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

function GeneratedCode({ open }: { open: OpenJob }) {
  const code = useGenerated('code', open);
  if ('reason' in code) return <p className="empty">{code.reason}</p>;
  return <TextEditor label="Generated code" language="typescript" text={code.text} />;
}
