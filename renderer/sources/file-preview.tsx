import { RefreshCw } from 'lucide-react';
import type { SettingPath } from '../../model/diagnostic.ts';
import { itemsOf, valueAt } from '../../model/edits/setting-values.ts';
import { sampleWords } from '../../model/inference.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import type { OpenJob } from '../state/open-job.ts';
import { pick } from './adding-files.ts';
import { copyFor } from './inferring.ts';
import { PreviewTable } from './preview-table.tsx';
import { SourceMessage } from './source-message.tsx';
import { useSources } from './source-store.ts';
import { usePreview } from './use-preview.ts';

/** `list` is where the columns are among the node's settings. */
export function FilePreview({ open, node, list }: { open: OpenJob; node: string; list: SettingPath }) {
  const copy = copyFor(
    open,
    node,
    useSources((sources) => sources.copying),
  );
  const { answered, reload } = usePreview(open, node, list, copy?.start);
  const { preview, fault, unpicked, names = [] } = answered ?? {};
  return (
    <section className="list" aria-label="Preview">
      <div className="heading">
        <h3>Preview</h3>
        <span className="preview-size grow">{preview && sampleWords(preview.sample)}</span>
        <IconButton icon={RefreshCw} label="Read the file again" onClick={reload} />
      </div>
      {copy && (
        <label className="copying hint">
          Copying into the project <progress className="grow" value={copy.done} />
        </label>
      )}
      {answered === undefined && <p className="preview-box waiting hint">Reading the start of the file…</p>}
      {fault !== undefined && (
        <p className="field-problem" data-tone="warning">
          <SourceMessage text={fault} />
        </p>
      )}
      {unpicked !== undefined && (
        <p className="field-problem" data-tone="hint">
          <Message text={`\`${unpicked}\` lies outside the project. `} />
          <button className="link-button" onClick={() => attempt(() => pick(unpicked).then(reload))}>
            Allow the studio to read it
          </button>
        </p>
      )}
      {preview && (
        <PreviewTable {...{ node, list, preview, names }} columns={itemsOf(valueAt(open.job?.nodes[node], list))} />
      )}
    </section>
  );
}
