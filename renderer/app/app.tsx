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

const IS_NARROW = innerWidth < 1250;

/** In pixels. */
const SIDE = { least: 180, usual: IS_NARROW ? 196 : 228, most: 420 };
const INSPECTOR = { least: 300, usual: IS_NARROW ? 340 : 380, wide: 640 };

export function App() {
  const open = useActiveJob();
  const layout = useDefaultLayout({ id: 'window', onlySaveAfterUserInteractions: true });
  return (
    <div className="app">
      <TopBar open={open} />
      <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
        <Panel
          id="side"
          defaultSize={SIDE.usual}
          minSize={SIDE.least}
          maxSize={SIDE.most}
          groupResizeBehavior="preserve-pixel-size"
        >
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
          <Panel id="bottom" defaultSize="27%" minSize={110}>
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
