import { ChevronDown, Workflow, X } from 'lucide-react';
import { useEffect, useRef, useState, type DragEvent } from 'react';
import { CommandButton } from '../commands/command-button.tsx';
import { JOB_COMMANDS } from '../commands/job-commands.ts';
import { tipOf } from '../commands/start.ts';
import { WINDOW_COMMANDS } from '../commands/window-commands.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { attempt } from '../state/dialog.ts';
import { closeJob, openJob } from '../state/job-files.ts';
import { isUnsaved, nameOf, type OpenJob } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';
import { TabName } from './tab-name.tsx';
import { chooseTab, moveTab } from './tabs.tsx';

const TAB_DRAG_TYPE = 'application/x-millrace-tab';
const MIDDLE_BUTTON = 1;

export function JobTabs() {
  const tabs = useStudio((studio) => studio.tabs);
  const activeFile = useStudio((studio) => studio.activeFile);
  const strip = useRef<HTMLElement>(null);
  const [overflows, setOverflows] = useState(false);

  useEffect(() => {
    const element = strip.current;
    if (element === null) return;
    const observer = new ResizeObserver(() => {
      setOverflows(element.scrollWidth > element.clientWidth);
      element.querySelector('[data-active=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [activeFile, tabs.length]);

  return (
    <>
      <nav
        className="job-tabs"
        aria-label="Open jobs"
        ref={strip}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((open, at) => (
          <JobTab key={open.file} open={open} at={at} isActive={open.file === activeFile} />
        ))}
      </nav>
      {overflows && (
        <CommandButton
          icon={ChevronDown}
          command={WINDOW_COMMANDS.tabs}
          onClick={({ currentTarget }) => {
            const { right, bottom } = currentTarget.getBoundingClientRect();
            chooseTab({ x: right - 300, y: bottom + 8 });
          }}
        />
      )}
    </>
  );
}

function JobTab({ open, at, isActive }: { open: OpenJob; at: number; isActive: boolean }) {
  const [isDropPlace, setIsDropPlace] = useState(false);
  const close = () => attempt(() => closeJob(open.file));
  const holdsTab = ({ dataTransfer }: DragEvent) => dataTransfer.types.includes(TAB_DRAG_TYPE);
  return (
    <div
      className="job-tab"
      data-active={isActive}
      data-drop-place={isDropPlace}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer.setData(TAB_DRAG_TYPE, open.file)}
      onDragOver={(event) => {
        if (holdsTab(event)) event.preventDefault();
        setIsDropPlace(holdsTab(event));
      }}
      onDragLeave={() => setIsDropPlace(false)}
      onDrop={(event) => {
        setIsDropPlace(false);
        if (holdsTab(event)) moveTab(event.dataTransfer.getData(TAB_DRAG_TYPE), at);
      }}
      // The middle button would otherwise start to scroll, or paste on Linux.
      onMouseDown={(event) => {
        if (event.button === MIDDLE_BUTTON) event.preventDefault();
      }}
      onAuxClick={({ button }) => {
        if (button === MIDDLE_BUTTON) close();
      }}
    >
      <button
        title={open.file}
        aria-label={isUnsaved(open) ? `${nameOf(open.file)} unsaved` : nameOf(open.file)}
        aria-current={isActive}
        onClick={() => attempt(() => openJob(open.file))}
      >
        <Workflow />
        <TabName name={nameOf(open.file)} />
        {isUnsaved(open) && <span className="unsaved" role="img" aria-label="unsaved" title="Unsaved edits" />}
      </button>
      <IconButton
        icon={X}
        label={`Close ${nameOf(open.file)}`}
        title={isActive ? tipOf(JOB_COMMANDS.close) : 'Close'}
        onClick={close}
      />
    </div>
  );
}
