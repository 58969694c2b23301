import { memo, useState, type KeyboardEvent } from 'react';
import { formatPath, type Diagnostic, type SettingPath } from '../../model/diagnostic.ts';
import { blankCell, holdsText, isNullable } from '../../model/edits/fixed-rows.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import { FieldProblems } from './field-problems.tsx';
import { typeSetting } from './form-edits.ts';
import { Row } from './row-list.tsx';
import { haveSameData, ROWS_AT_ONCE, whenNear } from './when-near.ts';

interface Props {
  readonly node: string;
  readonly list: SettingPath;
  readonly at: number;
  readonly columns: readonly unknown[];
  readonly cells: readonly unknown[];
  readonly isLast: boolean;
  readonly problems: readonly Diagnostic[];
}

const textOf = (cell: unknown = null) => (cell === null ? '' : typeof cell === 'string' ? cell : JSON.stringify(cell));

/** It reads no context, so that an edit of one row among hundreds draws only that row again. */
export const CellRow = memo(function CellRow({ node, list, at, columns, cells, isLast, problems }: Props) {
  const path = [...list, at];
  const [hasFields, setHasFields] = useState(at < ROWS_AT_ONCE);
  if (!hasFields) {
    if (isLast || problems.length > 0) setHasFields(true);
    return (
      <div className="distant-row whole-row" data-row={at} ref={(row) => whenNear(row, () => setHasFields(true))}>
        {textOf(cells[0])}
      </div>
    );
  }
  const put = (index: number, value: string | null) => {
    const filled = [...cells, ...columns.slice(cells.length).map(blankCell)];
    typeSetting(node, path, filled.with(index, value));
  };
  const nameOf = (index: unknown) => textAt(columns[Number(index)], ['name']) ?? '';
  // Under its row, a problem need only name its column.
  const shortened = problems.map((problem) => {
    const column = problem.path?.[path.length];
    const subject = column === undefined ? 'The row' : `\`${nameOf(column)}\``;
    return { ...problem, message: problem.message.replace(/^In `.*?`, `.*?`/, () => subject) };
  });

  return (
    <Row path={path} title={`Row ${at + 1}`} below={<FieldProblems problems={shortened} />}>
      {columns.map((column, index) => {
        const cell = cells[index] ?? null;
        const text = textOf(cell);
        // A field of one line would drop the line ends.
        const Field = /[\r\n]/.test(text) ? 'textarea' : 'input';
        return (
          <Field
            key={index}
            className="input code"
            aria-label={nameOf(index)}
            aria-invalid={problems.some((problem) => problem.path?.[path.length] === index)}
            data-cell={index}
            data-path={formatPath([...path, index])}
            spellCheck={false}
            placeholder={cell === null ? 'null' : 'empty'}
            title={text}
            value={text}
            onChange={({ target: { value } }) => put(index, value === '' && !holdsText(column) ? null : value)}
            onKeyDown={({ key, repeat }: KeyboardEvent) => {
              if (key !== 'Backspace' || repeat || text !== '' || !holdsText(column)) return;
              put(index, cell === '' && isNullable(column) ? null : '');
            }}
          />
        );
      })}
    </Row>
  );
}, haveSameData);
