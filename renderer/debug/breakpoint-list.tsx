import { parseResponse } from 'hono/client';
import { Plus, X } from 'lucide-react';
import { useEffect, useId, useRef, useState } from 'react';
import { messageOf } from '../../model/values/error-message.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { Picker } from '../controls/picker.tsx';
import { inspectApi } from '../state/api.ts';
import { seek } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { jobInTab, projectFolder } from '../state/store.ts';
import { editCondition, toggleBreakpoint } from './debug-commands.ts';
import { breakpointsOf, setBreakpoint, useDebug } from './debug-store.ts';
import { sendBreakpoints } from './debugging.ts';

const TYPING_PAUSE_MS = 150;

export function BreakpointList({ open }: { open: OpenJob }) {
  useDebug(({ breakpoints }) => breakpoints);
  const breakpoints = breakpointsOf(open);
  const choices = Object.keys(open.job?.links ?? {})
    .filter((link) => !Object.hasOwn(breakpoints, link))
    .map((link) => ({ label: link, choose: () => editCondition(open, link) }));
  return (
    <section className="breakpoints" aria-label="Breakpoints">
      <header className="heading">
        <h3 className="grow">Breakpoints</h3>
        <Picker className="icon-button" label="Add a breakpoint" choices={choices}>
          <Plus />
        </Picker>
      </header>
      {Object.entries(breakpoints).map(([link, condition]) => (
        <Breakpoint key={link} open={open} link={link} condition={condition} />
      ))}
      {Object.keys(breakpoints).length === 0 && (
        <p className="muted">Select a link and press F9 to stop at its rows.</p>
      )}
    </section>
  );
}

function Breakpoint({ open, link, condition }: { open: OpenJob; link: string; condition: string }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const fault = useConditionFault(open, link, condition);
  const isWanted = useDebug(({ wanted }) => wanted === link);
  useEffect(() => {
    if (!isWanted) return;
    field.current?.focus();
    useDebug.setState({ wanted: undefined });
  }, [isWanted]);
  const column = open.outline.links[link]?.columns?.find(({ name }) => /^[a-z_]\w*$/i.test(name));
  return (
    <div className="breakpoint">
      <div>
        <span className="breakpoint-dot" />
        <button className="link-button clip grow" onClick={() => seek({ link })}>
          {link}
        </button>
        <IconButton icon={X} label={`Remove the breakpoint on ${link}`} onClick={() => toggleBreakpoint(open, link)} />
      </div>
      <input
        ref={field}
        className="input code"
        aria-label={`Condition on ${link}`}
        aria-invalid={fault !== undefined}
        aria-describedby={fault && id}
        placeholder={`Always, or row.${column?.name ?? 'id'} === …`}
        spellCheck={false}
        data-draft
        value={condition}
        onChange={({ target }) => setBreakpoint(open, link, target.value)}
      />
      {fault !== undefined && (
        <p id={id} role="alert">
          <Message text={fault} />
        </p>
      )}
    </div>
  );
}

/** A condition that passes the check goes to the session too, so that it also works while the job runs. */
function useConditionFault({ file, text }: OpenJob, link: string, condition: string): string | undefined {
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    const stop = new AbortController();
    async function check(): Promise<void> {
      const request = () =>
        inspectApi.debug.condition.$post({ json: { folder: projectFolder(), file, text, link, condition } });
      const found = condition.trim() === '' ? null : (await parseResponse(request())).fault;
      const open = jobInTab(file);
      if (stop.signal.aborted) return;
      setFault(found ?? undefined);
      if (found === null && open) await sendBreakpoints(open).catch(() => undefined);
    }
    const timer = window.setTimeout(
      () => void check().catch((error: unknown) => setFault(messageOf(error))),
      TYPING_PAUSE_MS,
    );
    return () => {
      stop.abort();
      window.clearTimeout(timer);
    };
  }, [file, text, link, condition]);
  return fault;
}
