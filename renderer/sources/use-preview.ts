import { parseResponse } from 'hono/client';
import { useEffect, useEffectEvent, useState } from 'react';
import type { PreviewAnswer } from '../../main/studio/sources/files-api.ts';
import type { SettingPath } from '../../model/diagnostic.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import { nameInSource } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import type { OpenJob } from '../state/open-job.ts';
import { nodeRequest, notesKey, previewSubject, setHeader, sourcesApi } from './source-store.ts';

interface Answered extends PreviewAnswer {
  readonly fault?: string;
  /** The columns that the preview has, which trail the reader's by a moment. */
  readonly names: readonly string[];
}

const PAUSE_MS = 150;

/** The start of a reader's file under its present settings. `start` stands in for a file that is being copied. */
export function usePreview(open: OpenJob, node: string, list: SettingPath, start: string | undefined) {
  const [answered, setAnswered] = useState<Answered>();
  const [round, setRound] = useState(0);
  const subject = JSON.stringify([previewSubject(open, node), list, Object.keys(open.secrets), start]);
  const isFirst = useEffectEvent(() => answered === undefined);
  const load = useEffectEvent(async (): Promise<Answered> => {
    const names = itemsOf(valueAt(open.job?.nodes[node], list)).map((column) => textAt(column, ['name']) ?? '');
    const recordType = list.find((step) => typeof step === 'number');
    const json = { ...nodeRequest(open, node), start, recordType, isAsked: round > 0 };
    const key = notesKey(open, node);
    try {
      const answer = await parseResponse(sourcesApi.files.preview.$post({ json }));
      setHeader(key, undefined);
      return { names, ...answer };
    } catch (error) {
      // A misspelt column is the usual cause. The file's own names tell a correction from a rename.
      if (!names.includes('')) {
        const inference = await parseResponse(sourcesApi.files.columns.$post({ json })).catch(() => undefined);
        setHeader(key, inference?.columns.map(nameInSource));
      }
      return { names, fault: messageOf(error) };
    }
  });

  useEffect(() => {
    let isWanted = true;
    const show = () => void load().then((answer) => isWanted && setAnswered(answer));
    const timer = setTimeout(show, isFirst() ? 0 : PAUSE_MS);
    // The user may come back from mending the file.
    addEventListener('focus', show);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      removeEventListener('focus', show);
    };
  }, [subject, round]);

  return { answered, reload: () => setRound(round + 1) };
}
