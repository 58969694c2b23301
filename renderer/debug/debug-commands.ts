import type { Command } from '../commands/command.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob, showBottomTab } from '../state/store.ts';
import { breakpointsOf, isLive, sessionOf, setBreakpoint, useDebug } from './debug-store.ts';
import { pauseDebugging, sendBreakpoints, startOrContinue, stopDebugging, takeStep } from './debugging.ts';

const ON_A_JOB = {
  group: 'Debug',
  worksWhileTyping: true,
  isOffered: (open: OpenJob | undefined) => open?.job !== undefined,
} as const;
const ON_A_LINK = { ...ON_A_JOB, isOffered: (open: OpenJob | undefined) => open?.selection.links.length === 1 };

function onSelectedLink(act: (open: OpenJob, link: string) => unknown) {
  return () => {
    const open = activeJob();
    const link = open?.selection.links[0];
    return open && link !== undefined ? act(open, link) : undefined;
  };
}

export function toggleBreakpoint(open: OpenJob, link: string): void {
  setBreakpoint(open, link, Object.hasOwn(breakpointsOf(open), link) ? undefined : '');
  // Another breakpoint's error is shown beside its condition.
  sendBreakpoints(open).catch(() => undefined);
}

export function editCondition(open: OpenJob, link: string): void {
  if (!Object.hasOwn(breakpointsOf(open), link)) toggleBreakpoint(open, link);
  showBottomTab('debug');
  useDebug.setState({ wanted: link });
}

export const DEBUG_COMMANDS = {
  go: { ...ON_A_JOB, title: 'Debug: start or continue', keys: ['F5'], run: startOrContinue },
  stop: {
    ...ON_A_JOB,
    title: 'Debug: stop',
    keys: ['Shift+F5'],
    isOffered: (open) => isLive(sessionOf(open)),
    run: stopDebugging,
  },
  pause: {
    ...ON_A_JOB,
    title: 'Debug: pause',
    keys: ['F6'],
    isOffered: (open) => isLive(sessionOf(open)),
    run: pauseDebugging,
  },
  toLink: {
    ...ON_A_LINK,
    title: 'Debug: run to the selected link',
    keys: ['F7'],
    run: onSelectedLink((_open, to) => takeStep({ to })),
  },
  nextRow: { ...ON_A_JOB, title: 'Debug: step to the next source row', keys: ['F8'], run: () => takeStep('row') },
  nextLink: { ...ON_A_JOB, title: 'Debug: step to the next link', keys: ['F10'], run: () => takeStep('link') },
  breakpoint: {
    ...ON_A_LINK,
    title: 'Set or remove a breakpoint',
    keys: ['F9'],
    run: onSelectedLink(toggleBreakpoint),
  },
  condition: { ...ON_A_LINK, title: 'Break on a condition', keys: ['Shift+F9'], run: onSelectedLink(editCondition) },
} satisfies Record<string, Command>;
