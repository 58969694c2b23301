import { Split } from 'lucide-react';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import type { JobNode } from '../../model/job.ts';
import { counted } from '../../model/values/counted.ts';
import { FieldProblems } from '../forms/field-problems.tsx';
import { problemsAt, useForm } from '../forms/form.ts';
import { openMapEditor } from '../map-editor/opening.ts';

const PARTS = [
  {
    key: 'lookups',
    title: 'Lookups',
    name: 'link',
    detail: (item: unknown) => `${textAt(item, ['join']) ?? 'left'} join, ${countOf(item, 'keys', 'key')}`,
  },
  { key: 'vars', title: 'Variables', name: 'name', detail: (item: unknown) => textAt(item, ['value']) },
  { key: 'outputs', title: 'Outputs', name: 'name', detail: outputDetail },
];

function countOf(item: unknown, key: string, noun: string): string {
  return counted(itemsOf(valueAt(item, [key])).length, noun);
}

function outputDetail(output: unknown): string {
  const catches = textAt(output, ['catches']);
  const rule = catches === undefined ? textAt(output, ['filter']) && 'filtered' : `catches ${catches}`;
  return [rule, countOf(output, 'columns', 'column')].filter(Boolean).join(', ');
}

export function MapSummary({ node }: { node: JobNode }) {
  const form = useForm();
  return (
    <>
      <button className="button primary open-editor" onClick={() => openMapEditor(form.node)}>
        <Split /> Open the map editor
      </button>
      {PARTS.filter(({ key }) => itemsOf(node[key]).length > 0).map(({ key, title, name, detail }) => (
        <section key={key} className="list" aria-label={title}>
          <h3 className="heading">{title}</h3>
          <ul>
            {itemsOf(node[key]).map((item, at) => (
              <li key={at} className="summary-line">
                <code className="clip">{textAt(item, [name])}</code>
                <small className="clip">{detail(item)}</small>
              </li>
            ))}
          </ul>
        </section>
      ))}
      <FieldProblems problems={problemsAt(form, [])} />
    </>
  );
}
