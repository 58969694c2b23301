import { memo, useState, type UIEvent } from 'react';
import type { SettingPath } from '../../model/diagnostic.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import type { Preview } from '../../model/inference.ts';
import { parseEndpoint } from '../../model/job.ts';
import { rejectLinks } from '../../model/reject-links.ts';
import { counted } from '../../model/values/counted.ts';
import { Message } from '../controls/message.tsx';
import { CellValue } from '../data/cell-value.tsx';
import { setColumnType } from '../forms/form-edits.ts';
import { TypeField } from '../forms/type-field.tsx';
import { useActiveJob } from '../state/store.ts';

/** Further columns are drawn as the user scrolls towards them. */
const COLUMNS_AT_ONCE = 30;

interface Props {
  readonly node: string;
  /** Where `columns` are among the node's settings. */
  readonly list: SettingPath;
  readonly columns: readonly unknown[];
  readonly preview: Preview;
  /** Of the preview's columns. */
  readonly names: readonly string[];
}

export function PreviewTable({ node, list, columns, preview, names }: Props) {
  const [drawn, setDrawn] = useState(COLUMNS_AT_ONCE);
  const drawMore = ({ currentTarget: { scrollLeft, scrollWidth, clientWidth } }: UIEvent) => {
    if (drawn < names.length && scrollLeft + 2 * clientWidth > scrollWidth) setDrawn(drawn + COLUMNS_AT_ONCE);
  };
  return (
    <>
      <div className="preview-box" onScroll={drawMore}>
        <table>
          <thead>
            <tr>
              <td aria-hidden />
              {names.slice(0, drawn).map((name, at) => (
                <Head
                  key={at}
                  {...{ node, list, name, at }}
                  type={textAt(columns[at], ['type']) ?? ''}
                  faults={preview.faults[at] ?? 0}
                />
              ))}
            </tr>
          </thead>
          <Rows rows={preview.rows} width={Math.min(drawn, names.length)} />
        </table>
      </div>
      <Verdict {...{ node, preview, names }} />
    </>
  );
}

interface HeadProps {
  readonly node: string;
  readonly list: SettingPath;
  readonly name: string;
  readonly at: number;
  readonly type: string;
  readonly faults: number;
}

const Head = memo(function Head({ node, list, name, at, type, faults }: HeadProps) {
  return (
    <th scope="col" data-faulty={faults > 0}>
      <div className="clip" title={name}>
        {name}
      </div>
      <TypeField
        aria-label={`Type of ${name}`}
        // The grid below is the keyboard's way through hundreds of columns.
        tabIndex={at === 0 ? undefined : -1}
        value={type}
        onCommit={(chosen) => setColumnType(node, [...list, at], chosen)}
      />
    </th>
  );
});

const Rows = memo(function Rows({ rows, width }: { rows: Preview['rows']; width: number }) {
  return (
    <tbody>
      {rows.map(({ line, cells, fault }, row) => (
        <tr key={row}>
          <th scope="row" title={`Line ${line}`}>
            {line}
          </th>
          {fault !== undefined && (
            <td colSpan={width} data-fault title={fault}>
              {fault}
            </td>
          )}
          {cells.slice(0, width).map((cell, at) => (
            <td key={at} data-fault={cell.fault && true} title={cell.fault ?? cell.text ?? undefined}>
              <CellValue cell={cell.text} />
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
});

function Verdict({
  node,
  preview: { rows, rejected, rounded, sample },
  names,
}: Pick<Props, 'node' | 'preview' | 'names'>) {
  const { job, outline } = useActiveJob() ?? {};
  const rejects = job && outline ? rejectLinks(job, outline) : [];
  const keepsRejects = rejects.some((link) => parseEndpoint(job?.links?.[link]?.from ?? '').node === node);
  const [first] = rows.flatMap(({ line, cells, fault }) => {
    const at = cells.findIndex((cell) => cell.fault !== undefined);
    const cause = fault ?? cells[at]?.fault;
    return cause === undefined
      ? []
      : [`Line ${line}${at < 0 ? '' : `, \`${names[at] ?? ''}\``}: ${cause.replace(/\.$/, '')}.`];
  });
  const rounding = names.filter((_, at) => (rounded[at] ?? 0) > 0).map((name) => `\`${name}\``);
  return (
    <div className="list" role="status">
      {rejected > 0 && (
        <p className="field-problem" data-tone="error">
          <Message text={`${counted(rejected, 'row')} would be rejected. ${first ?? ''}`} />
        </p>
      )}
      {rejected > 0 && !keepsRejects && (
        <p className="field-problem" data-tone="hint">
          <Message text="A run stops at the first such row. To set them aside and go on, link the `reject` port to a writer." />
        </p>
      )}
      {rounding.length > 0 && (
        <p className="field-problem" data-tone="warning">
          <Message
            text={`Values of ${rounding.join(', ')} have more decimals than their type, and would be rounded.`}
          />
        </p>
      )}
      {rejected + rounding.length === 0 && (
        <p className="hint">{sample.isWhole ? 'Every row fits.' : 'These rows fit. Only the start was read.'}</p>
      )}
    </div>
  );
}
