import type { SettingPath } from '../../model/diagnostic.ts';
import { useActiveJob } from '../state/store.ts';
import { LazyField, type TextFieldProps } from './lazy-field.tsx';
import { faultAt } from './setting-fault.ts';
import './expression.css';

const load = async () => (await import('./code-editor.tsx')).CodeEditor;

/** Statements in a form. */
export function CodeField({
  node,
  path,
  ...field
}: TextFieldProps & { readonly node: string; readonly path: SettingPath }) {
  const fault = faultAt(useActiveJob(), node, path)?.span;
  return <LazyField {...field} className="statements" load={load} own={{ node, path, fault }} />;
}
