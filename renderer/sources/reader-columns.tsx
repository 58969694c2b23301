import { BookmarkPlus, Sparkles, TableProperties } from 'lucide-react';
import { useState } from 'react';
import { itemsOf, textAt } from '../../model/edits/setting-values.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Picker } from '../controls/picker.tsx';
import { useForm, type FieldProps } from '../forms/form.ts';
import { SchemaGrid } from '../forms/schema-grid.tsx';
import { keyWithRole } from '../forms/schema-reading.ts';
import { attempt } from '../state/dialog.ts';
import { useActiveJob } from '../state/store.ts';
import { FilePreview } from './file-preview.tsx';
import { InferenceNotes } from './inference-notes.tsx';
import { inferColumns } from './inferring.ts';
import { applySchema, saveSchema } from './schemas.ts';
import { sourceKindOf } from './source-kinds.ts';
import { SourceMessage } from './source-message.tsx';
import { useSources } from './source-store.ts';
import { WebPreview } from './web-preview.tsx';
import './sources.css';

/** A reader's columns, with what its source has to say about them. */
export function ReaderColumns(list: FieldProps) {
  const { node, component } = useForm();
  const open = useActiveJob();
  const schemas = useSources((sources) => sources.saved?.schemas);
  const [inferring, setInferring] = useState<{ fault?: string }>();
  if (open === undefined) return null;
  if (sourceKindOf(component) === undefined) return <SchemaGrid {...list} />;
  const hasColumns = itemsOf(list.value).length > 0;
  const file = textAt(open.job?.nodes[node], [keyWithRole(component?.settings, 'path') ?? '']) ?? '';
  const preview = hasColumns && file !== '' && file !== '-' && <FilePreview {...{ open, node }} list={list.path} />;
  // The columns of a record type. Inference and its notes are about the whole file.
  if (list.path.length > 1) {
    return (
      <>
        <SchemaGrid {...list} />
        {preview}
      </>
    );
  }
  const isBusy = inferring !== undefined && inferring.fault === undefined;
  const infer = () => {
    if (isBusy) return;
    setInferring({});
    inferColumns(node).then(
      () => setInferring(undefined),
      (error: unknown) => setInferring({ fault: messageOf(error) }),
    );
  };
  const tools = (
    <>
      <button className="text-button infer" title="From the source’s first rows (Alt+I)" onClick={infer}>
        <Sparkles /> {isBusy ? 'Reading…' : 'Infer columns'}
      </button>
      <Picker
        className="icon-button"
        label="Apply a saved schema"
        choices={Object.keys(schemas ?? {}).map((name) => ({ label: name, choose: () => applySchema(name, node) }))}
      >
        <TableProperties />
      </Picker>
      {hasColumns && (
        <IconButton icon={BookmarkPlus} label="Save the schema" onClick={() => attempt(() => saveSchema(node))} />
      )}
    </>
  );
  return (
    <>
      <InferenceNotes open={open} node={node} />
      {preview}
      {hasColumns && sourceKindOf(component) === 'web' && <WebPreview open={open} node={node} />}
      {inferring?.fault !== undefined && (
        <p className="field-problem" data-tone="error" role="alert">
          <SourceMessage text={inferring.fault} />
        </p>
      )}
      <SchemaGrid {...list} tools={tools} />
    </>
  );
}
