import { lazy, memo, Suspense, useEffect, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from 'react-resizable-panels';
import { BottomPanel } from '../bottom/bottom-panel.tsx';
import { Centre } from '../centre/centre.tsx';
import { Chooser } from '../commands/chooser.tsx';
import { KeyList } from '../commands/key-list.tsx';
import { QuestionDialog } from '../dialog/question-dialog.tsx';
import { ImportDialog } from '../import/import-dialog.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { Guide } from '../lessons/guide.tsx';
import { LessonList } from '../lessons/lesson-list.tsx';
import { useLessons, useOpenLesson } from '../lessons/lesson-store.ts';
import { PredictionArea } from '../lessons/prediction-area.tsx';
import { mapInEditor } from '../map-editor/opening.ts';
import { Notices } from '../notices/notices.tsx';
import { Palette } from '../palette/palette.tsx';
import { NoOpenJob } from '../project/no-open-job.tsx';
import { ProjectPanel } from '../project/project-panel.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { preferences } from '../state/preferences.ts';
import { useActiveJob } from '../state/store.ts';
import { TopBar } from '../top-bar/top-bar.tsx';
import { INSPECTOR, useArrangement, type Arrangement } from './arrangement.ts';
import { CollapsiblePanel } from './collapsible-panel.tsx';
import { showPanel } from './panels.ts';
import './app.css';

const MapEditor = lazy(() => import('../map-editor/map-editor.tsx'));

export function App() {
  const open = useActiveJob();
  const listed = useOpenLesson();
  const visit = useLessons((lessons) => lessons.visit);
  const isPredicting = listed !== undefined && listed.progress.prediction === undefined;
  const map = open && !isPredicting ? mapInEditor(open) : undefined;
  const arrangement = useArrangement('lesson');
  // A lesson speaks of every panel.
  const lesson = visit?.serial;
  useEffect(() => {
    if (lesson !== undefined) for (const panel of ['side', 'inspector', 'bottom'] as const) showPanel(panel, true);
  }, [lesson]);
  return (
    <div className="app">
      <TopBar open={isPredicting ? undefined : open} />
      {open && map !== undefined ? (
        <Suspense fallback={<main />}>
          <MapEditor key={`${open.file}\n${map}`} open={open} node={map} />
        </Suspense>
      ) : listed && visit && open ? (
        <Window key={visit.serial} arrangement={arrangement} side={<Guide listed={listed} visit={visit} />}>
          {isPredicting ? (
            <PredictionArea open={open} copy={visit.copy} />
          ) : (
            <WorkArea open={open} arrangement={arrangement} />
          )}
        </Window>
      ) : (
        <ProjectWindow open={open} />
      )}
      {open && <Notices open={open} />}
      <Chooser />
      <KeyList />
      <ImportDialog />
      <QuestionDialog />
    </div>
  );
}

function ProjectWindow({ open }: { open: OpenJob | undefined }) {
  const showsList = useLessons((lessons) => lessons.showsList);
  const arrangement = useArrangement('project');
  return (
    <Window arrangement={arrangement} side={<Side hasPalette={open?.job !== undefined} />}>
      {open ? <WorkArea open={open} arrangement={arrangement} /> : showsList ? <LessonList /> : <NoOpenJob />}
    </Window>
  );
}

/** Nothing in it changes with an edit. */
const Side = memo(function Side({ hasPalette }: { hasPalette: boolean }) {
  return (
    <nav className="side" aria-label="Project and components">
      <ProjectPanel />
      {hasPalette && <Palette />}
    </nav>
  );
});

function useKeptLayout({ prefix }: Arrangement, group: string) {
  return useDefaultLayout({ id: prefix + group, storage: preferences, onlySaveAfterUserInteractions: true });
}

function Window({ arrangement, side, children }: { arrangement: Arrangement; side: ReactNode; children: ReactNode }) {
  const layout = useKeptLayout(arrangement, 'window');
  const { usual, least, most } = arrangement.side;
  return (
    <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
      <CollapsiblePanel
        name="side"
        defaultSize={usual}
        minSize={least}
        maxSize={most}
        groupResizeBehavior="preserve-pixel-size"
      >
        {side}
      </CollapsiblePanel>
      <Separator className="separator" aria-label="Resize the project panel" />
      <Panel id="work">{children}</Panel>
    </Group>
  );
}

function WorkArea({ open, arrangement }: { open: OpenJob; arrangement: Arrangement }) {
  const across = useKeptLayout(arrangement, 'work');
  const down = useKeptLayout(arrangement, 'middle');
  const inspector = usePanelRef();
  const toggleWidth = () => {
    const isWide = (inspector.current?.getSize().inPixels ?? 0) > arrangement.inspector + 100;
    inspector.current?.resize(isWide ? arrangement.inspector : INSPECTOR.wide);
  };
  return (
    <Group defaultLayout={across.defaultLayout} onLayoutChanged={across.onLayoutChanged}>
      <Panel id="middle" minSize={300}>
        <Group orientation="vertical" defaultLayout={down.defaultLayout} onLayoutChanged={down.onLayoutChanged}>
          <Panel id="centre" minSize={180}>
            <Centre key={open.file} open={open} />
          </Panel>
          <Separator className="separator" aria-label="Resize the bottom panel" />
          <CollapsiblePanel name="bottom" defaultSize={arrangement.bottom} minSize={110}>
            <BottomPanel open={open} />
          </CollapsiblePanel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the inspector" />
      <CollapsiblePanel
        name="inspector"
        panelRef={inspector}
        defaultSize={arrangement.inspector}
        minSize={INSPECTOR.least}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Inspector key={open.file} open={open} onToggleWidth={toggleWidth} />
      </CollapsiblePanel>
    </Group>
  );
}
