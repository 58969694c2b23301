// Recording a test of the open job.

import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import type { SavedTest } from '../../main/studio/inspect/recorded-tests.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { parseEndpoint } from '../../model/job.ts';
import { inspectApi } from '../state/api.ts';
import type { OpenJob } from '../state/open-job.ts';
import { askToRun } from '../state/permission.ts';
import { runRequest } from '../state/run-request.ts';
import { useStudio } from '../state/store.ts';

export interface RecordForm {
  readonly name: string;
  readonly title: string;
  readonly rows: string;
  readonly links: readonly string[];
}

/** The job whose dialog is open. */
export const useRecorder = create<{ file?: string }>(() => ({}));

export function showRecorder(file: string | undefined): void {
  useRecorder.setState({ file });
}

/** The links whose rows a test can know: all but a writer's rejects. */
export function testableLinks({ job, outline }: OpenJob): { link: string; to: string; isOutput: boolean }[] {
  const { components } = useStudio.getState();
  const isWriter = (node: string) => job !== undefined && componentOf(job, components, node)?.family === 'write';
  return Object.entries(job?.links ?? {}).flatMap(([link, ends]) => {
    const [from, { node: to }] = [parseEndpoint(ends.from), parseEndpoint(ends.to)];
    const port = outline.nodes[from.node]?.outputs.find(({ name }) => from.port === undefined || name === from.port);
    return isWriter(from.node) && port?.role === 'reject' ? [] : [{ link, to, isOutput: isWriter(to) }];
  });
}

/** Gives nothing if the user declines to run the job. */
export async function recordTest(
  open: OpenJob,
  { rows, links, ...names }: RecordForm,
  { replace, signal }: { replace: boolean; signal: AbortSignal },
): Promise<SavedTest | undefined> {
  const secrets = await askToRun(open);
  if (secrets === undefined) return undefined;
  const json = { ...runRequest(open, secrets), ...names, rows: Number(rows), links: [...links], replace };
  return parseResponse(inspectApi['record-test'].$post({ json }, { init: { signal } }));
}
