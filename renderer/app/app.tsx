import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from 'react-resizable-panels';
import { BottomPanel } from '../bottom/bottom-panel.tsx';
import { Centre } from '../centre/centre.tsx';
import { QuestionDialog } from '../dialog/question-dialog.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { Palette } from '../palette/palette.tsx';
import { NoOpenJob } from '../project/no-open-job.tsx';
import { ProjectPanel } from '../project/project-panel.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { useActiveJob } from '../state/store.ts';
import { TopBar } from '../top-bar/top-bar.tsx';
import './app.css';

/** In pixels. */
const INSPECTOR = { least: 300, usual: 372, wide: 640 };

export function App() {
  const open = useActiveJob();
  const layout = useDefaultLayout({ id: 'window', onlySaveAfterUserInteractions: true });
  return (
    <div className="app">
      <TopBar open={open} />
      <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
        <Panel id="side" defaultSize={228} minSize={180} maxSize={420} groupResizeBehavior="preserve-pixel-size">
          <nav className="side" aria-label="Project and components">
            <ProjectPanel />
            {open?.job && <Palette />}
          </nav>
        </Panel>
        <Separator className="separator" aria-label="Resize the project panel" />
        <Panel id="work">{open ? <WorkArea open={open} /> : <NoOpenJob />}</Panel>
      </Group>
      <QuestionDialog />
    </div>
  );
}

function WorkArea({ open }: { open: OpenJob }) {
  const across = useDefaultLayout({ id: 'work', onlySaveAfterUserInteractions: true });
  const down = useDefaultLayout({ id: 'middle', onlySaveAfterUserInteractions: true });
  const inspector = usePanelRef();
  const toggleWidth = () => {
    const isWide = (inspector.current?.getSize().inPixels ?? 0) > INSPECTOR.usual + 100;
    inspector.current?.resize(isWide ? INSPECTOR.usual : INSPECTOR.wide);
  };
  return (
    <Group defaultLayout={across.defaultLayout} onLayoutChanged={across.onLayoutChanged}>
      <Panel id="middle" minSize={300}>
        <Group orientation="vertical" defaultLayout={down.defaultLayout} onLayoutChanged={down.onLayoutChanged}>
          <Panel id="centre" minSize={180}>
            <Centre key={open.file} open={open} />
          </Panel>
          <Separator className="separator" aria-label="Resize the bottom panel" />
          <Panel id="bottom" defaultSize="27%" minSize={110} collapsible collapsedSize={37}>
            <BottomPanel open={open} />
          </Panel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the inspector" />
      <Panel
        id="inspector"
        panelRef={inspector}
        defaultSize={INSPECTOR.usual}
        minSize={INSPECTOR.least}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Inspector key={open.file} open={open} onToggleWidth={toggleWidth} />
      </Panel>
    </Group>
  );
}
