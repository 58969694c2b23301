// The rows in the Data tab, and fetching them.

import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import { componentOf } from '../../model/edits/link-lists.ts';
import { runFor } from '../../model/edits/providers.ts';
import type { JobPreview } from '../../model/preview.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { inspectApi } from '../state/api.ts';
import { readsOnlyFiles } from '../state/inspecting.ts';
import type { OpenJob } from '../state/open-job.ts';
import { allowedToRun, askToRun } from '../state/permission.ts';
import { runRequest } from '../state/run-request.ts';
import { activeJob, projectFolder, showBottomTab, updateJob, useStudio } from '../state/store.ts';
import { choicesOf, subjectOfChoice, type DataChoice } from './data-choices.ts';

const SAMPLE_SIZES = [1000, 10_000, 100_000] as const;

export interface DataAnswer {
  readonly subject: string;
  readonly size: number;
  readonly preview: JobPreview;
}

interface Data {
  /** The job and the choice that `status` and `answer` are about. */
  readonly place?: string;
  /** What was last asked about. See `subjectOfChoice`. */
  readonly subject?: string;
  readonly status: 'unasked' | 'loading' | 'answered' | 'refused' | 'stopped';
  readonly reason?: string;
  /** It stays in sight until the next is there. */
  readonly answer?: DataAnswer;
  readonly chosen?: string;
  readonly showsProfile: boolean;
}

export const useData = create<Data>(() => ({ status: 'unasked', showsProfile: false }));

/** How long a preview may take that nobody asked for, and one that the user did. */
const PATIENCE_MS = { unasked: 8000, asked: 60_000 };

let loading: AbortController | undefined;

export function choicesIn(open: OpenJob): DataChoice[] {
  const { components } = useStudio.getState();
  return choicesOf(open, (node) => (open.job && componentOf(open.job, components, node))?.family);
}

export function choiceIn(open: OpenJob): DataChoice | undefined {
  const choices = choicesIn(open);
  return choices.find(({ id }) => id === useData.getState().chosen) ?? choices[0];
}

export function placeOf({ file }: OpenJob, { id }: DataChoice): string {
  return JSON.stringify([projectFolder(), file, id]);
}

export function toggleProfile(): void {
  useData.setState(({ showsProfile }) => ({ showsProfile: !showsProfile }));
}

export function stopLoading(): void {
  loading?.abort();
}

export function largerSize({ size }: DataAnswer): number | undefined {
  return SAMPLE_SIZES.find((larger) => larger > size);
}

/** Reads the rows because the user says so, which may take questions and time. */
export async function readRows(sample: 'same' | 'larger' = 'same'): Promise<void> {
  showBottomTab('data');
  const open = activeJob();
  const choice = open && choiceIn(open);
  if (open === undefined || choice === undefined) return;
  const answer = answerAt(placeOf(open, choice));
  const size = (answer && sample === 'larger' ? largerSize(answer) : undefined) ?? answer?.size ?? SAMPLE_SIZES[0];
  await load(open, choice, size, 'asked');
}

/** Reads the rows unasked, as long as that needs no question, no database and little time. */
export async function glanceAtRows(): Promise<void> {
  const open = activeJob();
  const choice = open && choiceIn(open);
  if (open?.job === undefined || choice === undefined) return;
  const place = placeOf(open, choice);
  const subject = subjectOfChoice(open, choice);
  const data = useData.getState();
  if (data.status === 'loading' && data.place === place && data.subject === subject) return;
  const answer = answerAt(place);
  const isCurrent = answer?.subject === subject;
  const isSmall = answer === undefined || answer.size === SAMPLE_SIZES[0];
  const isQuick = !isSmall || (answer?.preview.elapsedMs ?? 0) < PATIENCE_MS.unasked;
  // Rows that are in sight are read again too, since their file may have changed. A larger sample is left to stand.
  if (isQuick && (isSmall || !isCurrent) && readsOnlyFiles(open, runFor(open.job, open.outline, choice.node))) {
    await load(open, choice, SAMPLE_SIZES[0], 'unasked');
  } else {
    stopLoading();
    loading = undefined;
    useData.setState({ place, answer, status: isCurrent ? 'answered' : 'unasked', reason: undefined });
  }
}

function answerAt(place: string): DataAnswer | undefined {
  const data = useData.getState();
  return data.place === place ? data.answer : undefined;
}

async function load(open: OpenJob, choice: DataChoice, size: number, manner: keyof typeof PATIENCE_MS): Promise<void> {
  stopLoading();
  const stop = (loading = new AbortController());
  const place = placeOf(open, choice);
  const subject = subjectOfChoice(open, choice);
  useData.setState({ place, subject, answer: answerAt(place), status: 'loading', reason: undefined });

  async function outcomeOf(): Promise<Partial<Data>> {
    const secrets = await (manner === 'asked' ? askToRun : allowedToRun)(open);
    if (secrets === undefined) return { status: 'unasked' };
    if (manner === 'asked') updateJob(open.file, () => ({ secrets }));
    const json = { ...runRequest(open, secrets), target: choice.target, rows: size, patienceMs: PATIENCE_MS[manner] };
    const preview = await parseResponse(inspectApi.preview.$post({ json }, { init: { signal: stop.signal } }));
    return { status: 'answered', answer: { subject, size, preview } };
  }

  const outcome = await outcomeOf().catch((error: unknown): Partial<Data> =>
    stop.signal.aborted ? { status: 'stopped' } : { status: 'refused', reason: messageOf(error) },
  );
  if (loading === stop) useData.setState(outcome);
}
