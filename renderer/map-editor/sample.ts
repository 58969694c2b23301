// Keeps the sample values up with the typing, as long as running the map needs no question.

import { parseResponse } from 'hono/client';
import { useEffect } from 'react';
import { create } from 'zustand';
import { componentOf } from '../../model/edits/link-lists.ts';
import { upstreamOf } from '../../model/edits/probes.ts';
import type { MapSample, SampleRow } from '../../model/map-sample.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { expressionsApi } from '../expression/expressions-api.ts';
import { sourceKindOf } from '../sources/source-kinds.ts';
import { environmentOf, type OpenJob } from '../state/open-job.ts';
import { allowedToRun, askToRun } from '../state/permission.ts';
import { activeJob, projectFolder, updateJob, useStudio } from '../state/store.ts';

interface Sampling {
  readonly status: 'loading' | 'shown' | 'unasked' | 'failed';
  readonly sample?: MapSample;
  readonly failure?: string;
  /** The main row that is shown, from 0. */
  readonly row: number;
  /** The server keeps the input rows until this changes. */
  readonly reading: string;
  /** Whether the user has asked for the rows, without which none are fetched from the web. */
  readonly isAsked?: boolean;
}

const PAUSE_MS = 140;

const fresh = (): Sampling => ({ status: 'loading', row: 0, reading: crypto.randomUUID() });

export const useSample = create<Sampling>(fresh);

export function shownRow({ sample, row }: Sampling): SampleRow | undefined {
  return sample?.rows[row - sample.first];
}

/** Goes round at either end. */
export function stepSample(by: number): void {
  useSample.setState(({ row, sample }) => (sample?.count ? { row: (row + by + sample.count) % sample.count } : {}));
}

/** Reads the inputs again, and first asks for whatever that needs. */
export async function readSample(): Promise<void> {
  const open = activeJob();
  const secrets = open && (await askToRun(open));
  if (open === undefined || secrets === undefined) return;
  updateJob(open.file, () => ({ secrets }));
  useSample.setState({ reading: crypto.randomUUID(), isAsked: true });
}

export function useFreshSample(open: OpenJob, node: string): void {
  const reading = useSample((state) => state.reading);
  const wantedPage = useSample(({ sample, row }) => (sample?.pageSize ? Math.floor(row / sample.pageSize) : 0));
  const [{ text }, environment] = [open, environmentOf(open)];
  useEffect(() => {
    const stop = new AbortController();
    const timer = window.setTimeout(() => void takeSample(node, stop.signal), PAUSE_MS);
    return () => {
      window.clearTimeout(timer);
      stop.abort();
    };
  }, [text, node, environment, reading, wantedPage]);
  useEffect(() => () => useSample.setState(fresh(), true), []);
}

function readsFromWeb({ job }: OpenJob, node: string): boolean {
  const { components } = useStudio.getState();
  return (
    job !== undefined &&
    [...upstreamOf(job, [node])].some((one) => sourceKindOf(componentOf(job, components, one)) === 'web')
  );
}

async function takeSample(node: string, signal: AbortSignal): Promise<void> {
  const open = activeJob();
  if (open === undefined) return;
  const note = (news: Partial<Sampling>) => signal.aborted || useSample.setState(news);
  note({ status: 'loading' });
  try {
    const waits = !useSample.getState().isAsked && readsFromWeb(open, node);
    const secrets = waits ? undefined : await allowedToRun(open);
    if (secrets === undefined) {
      note({ status: 'unasked', sample: undefined });
      return;
    }
    const { row, reading } = useSample.getState();
    const place = { folder: projectFolder(), file: open.file, text: open.text, environment: environmentOf(open) };
    const json = { ...place, secrets, node, row, reading };
    const sample = await parseResponse(expressionsApi.sample.$post({ json }, { init: { signal } }));
    note({ status: 'shown', sample, row: Math.max(0, Math.min(useSample.getState().row, sample.count - 1)) });
  } catch (error) {
    note({ status: 'failed', sample: undefined, failure: messageOf(error) });
  }
}
