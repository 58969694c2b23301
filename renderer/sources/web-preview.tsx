// A service may count its requests, so one is sent only when the user asks.

import { parseResponse } from 'hono/client';
import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { itemsOf, textAt } from '../../model/edits/setting-values.ts';
import { sampleWords, type Preview } from '../../model/inference.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { Message } from '../controls/message.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { askToRun } from '../state/permission.ts';
import { PreviewTable } from './preview-table.tsx';
import { nodeRequest, previewSubject, sourcesApi } from './source-store.ts';

interface Answered {
  readonly subject: string;
  readonly names: readonly string[];
  readonly preview?: Preview;
  readonly fault?: string;
}

export function WebPreview({ open, node }: { open: OpenJob; node: string }) {
  const [answered, setAnswered] = useState<Answered>();
  const [isBusy, setBusy] = useState(false);
  const subject = previewSubject(open, node);
  const columns = itemsOf(open.job?.nodes[node]?.columns);
  const names = columns.map((column) => textAt(column, ['name']) ?? '');

  async function send(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    try {
      const secrets = await askToRun(open);
      const json = { ...nodeRequest(open, node), secrets };
      if (secrets) setAnswered({ subject, names, ...(await parseResponse(sourcesApi.web.preview.$post({ json }))) });
    } catch (error) {
      setAnswered({ subject, names, fault: messageOf(error) });
    }
    setBusy(false);
  }

  const { preview, fault } = answered ?? {};
  // The table's heads edit the columns by their places.
  const fitsColumns = JSON.stringify(answered?.names) === JSON.stringify(names);
  return (
    <section className="list" aria-label="Preview">
      <div className="heading">
        <h3>Preview</h3>
        <span className="preview-size grow">{preview && sampleWords(preview.sample)}</span>
        <button className="text-button infer" onClick={() => void send()}>
          <RefreshCw /> {isBusy ? 'Waiting…' : 'Send the request'}
        </button>
      </div>
      {answered === undefined && <p className="hint">It shows the first page, and sends nothing until you ask.</p>}
      {answered && answered.subject !== subject && (
        <p className="field-problem" data-tone="hint">
          The settings have changed since this answer.
        </p>
      )}
      {fault !== undefined && (
        <p className="field-problem" data-tone="warning" role="alert">
          <Message text={fault} />
        </p>
      )}
      {preview && fitsColumns && <PreviewTable {...{ node, preview, names, columns }} list={['columns']} />}
    </section>
  );
}
