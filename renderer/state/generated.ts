import { parseResponse } from 'hono/client';
import { useEffect, useState } from 'react';
import type { CodeLines } from '../../model/code-lines.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { api } from './api.ts';
import type { OpenJob } from './open-job.ts';
import { projectFolder } from './store.ts';

/** Either the text, or a sentence on why there is none. */
export type Generated = { readonly text: string; readonly lines?: CodeLines } | { readonly reason: string };

/** The code or the plan of a job. It follows the checks, and so waits for a pause in typing as they do. */
export function useGenerated(what: 'code' | 'plan', { file, checkedText: text }: OpenJob): Generated {
  const [generated, setGenerated] = useState<Generated>({ reason: `Generating the ${what}…` });
  useEffect(() => {
    if (text === undefined) return;
    let isWanted = true;
    void generate(what, file, text).then((result) => {
      if (isWanted) setGenerated(result);
    });
    return () => {
      isWanted = false;
    };
  }, [what, file, text]);
  return generated;
}

async function generate(what: 'code' | 'plan', file: string, job: string): Promise<Generated> {
  try {
    const { text, ...rest } = await parseResponse(
      api[what].$post({ json: { folder: projectFolder(), file, text: job } }),
    );
    return text === null
      ? { reason: `The ${what} appears when the job has no errors. See Problems.` }
      : { text, ...rest };
  } catch (error) {
    return { reason: messageOf(error) };
  }
}
