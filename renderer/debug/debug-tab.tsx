import { ArrowDownToLine, ArrowRight, ArrowRightToLine, Pause, Play, Square, type LucideIcon } from 'lucide-react';
import { counted } from '../../model/values/counted.ts';
import { FailureLine } from '../bottom/failure-line.tsx';
import type { Command } from '../commands/command.ts';
import { start, tipOf } from '../commands/start.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { meaningOf, type OpenJob } from '../state/open-job.ts';
import { BreakpointList } from './breakpoint-list.tsx';
import { DEBUG_COMMANDS } from './debug-commands.ts';
import { isLive, sessionOf, useDebug, type Session } from './debug-store.ts';
import { startOrContinue, stopDebugging } from './debugging.ts';
import { RowTrail } from './row-trail.tsx';
import './debug.css';

export function DebugTab({ open }: { open: OpenJob }) {
  useDebug(({ session }) => session);
  const session = sessionOf(open);
  const isRunning = session?.status === 'running';
  const { go, pause, nextLink, nextRow, toLink, stop } = DEBUG_COMMANDS;
  return (
    <div className="debug-tab">
      <div className="tool-line" role="toolbar" aria-label="Debugger">
        <Action
          icon={isRunning ? Pause : Play}
          command={isRunning ? pause : go}
          words={isRunning ? 'Pause' : isLive(session) ? 'Continue' : 'Start'}
        />
        <Action icon={ArrowRight} command={nextLink} words="Next link" />
        <Action icon={ArrowDownToLine} command={nextRow} words="Next row" />
        <IconButton
          icon={ArrowRightToLine}
          label="Run to the selected link (F7)"
          disabled={!toLink.isOffered(open)}
          onClick={() => start(toLink)}
        />
        <IconButton
          icon={Square}
          label="Stop debugging (Shift+F5)"
          disabled={!isLive(session)}
          onClick={() => start(stop)}
        />
        <span className="debug-status clip" role="status">
          {session && <Message text={statusOf(session)} />}
        </span>
      </div>
      <div className="debug-body">
        <div className="debug-rows">
          {session ? (
            <SessionRows session={session} isEarlier={session.meaning !== meaningOf(open)} />
          ) : (
            <p className="empty">Follow the rows through the job, one link at a time. Nothing is written.</p>
          )}
        </div>
        <BreakpointList open={open} />
      </div>
    </div>
  );
}

function Action({ icon: Icon, command, words }: { icon: LucideIcon; command: Command; words: string }) {
  return (
    <button className="button" aria-label={words} title={tipOf(command)} onClick={() => start(command)}>
      <Icon /> <span>{words}</span>
    </button>
  );
}

function statusOf({ status, pause, view, failure }: Session): string {
  if (status === 'paused' && pause) {
    const place = `\`${pause.link}\`, row ${(pause.counts[pause.link] ?? 0).toLocaleString('en')}`;
    return `${pause.reason === 'breakpoint' ? 'Breakpoint' : 'Paused'} on ${place}`;
  }
  const most = Math.max(0, ...Object.values(view.counts));
  if (status === 'running') return most > 0 ? `Running, ${counted(most, 'row')} so far` : 'Running…';
  return status === 'stopped' ? 'Stopped' : failure ? 'Failed' : 'Ended, with nothing written';
}

function SessionRows({ session, isEarlier }: { session: Session; isEarlier: boolean }) {
  const { status, view, links, pause, failure, refusal } = session;
  const restart = () => {
    stopDebugging();
    attempt(startOrContinue);
  };
  return (
    <>
      {isEarlier && (
        <p className="panel-notice" data-tone="hint">
          <span className="grow">The job has changed. This session is of its earlier text.</span>
          <button className="link-button" onClick={restart}>
            Restart
          </button>
        </p>
      )}
      {refusal !== undefined && <FailureLine lead="" failure={{ message: refusal }} />}
      {status === 'paused' && pause?.error !== undefined && (
        <FailureLine lead="The condition failed on this row:" failure={{ message: pause.error }} />
      )}
      {failure && <FailureLine lead="" failure={failure} />}
      <RowTrail
        label="This row"
        trail={view.trail}
        links={links}
        at={isLive(session) ? pause?.link : undefined}
        isThrough={status === 'ended' && !failure}
      />
      {isLive(session) && view.previous.length > 0 && !view.previous.every(({ link }) => links[link]?.onlyLoads) && (
        <>
          <h3 className="heading">The row before</h3>
          <RowTrail label="The row before" trail={view.previous} links={links} isThrough />
        </>
      )}
    </>
  );
}
