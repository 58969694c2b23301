// Checks each value of a window, and gives its column.

import { columnNamed, derived } from '../../../model/column-types.ts';
import type { SortKey } from '../../../model/order.ts';
import { typeOf, type Column } from '../../../model/values/column.ts';
import { idleSettings } from '../../settings/idle-settings.ts';
import { resultType, type ValueFault } from '../result-type.ts';
import { windowValue, type WindowValue } from './window-settings.ts';

const WITHIN_DAY: readonly string[] = ['seconds', 'minutes', 'hours'];

export function valueColumn(
  wanted: WindowValue,
  input: readonly Column[],
  orderBy: readonly SortKey[],
  fault: ValueFault,
): Column {
  const { name, function: fn, span } = wanted;
  for (const { key } of idleSettings(windowValue, wanted, 'function', fn))
    fault(key, `has no meaning for ${fn}. Remove it.`);
  if (fn === 'row-number') return derived(name, 'int');
  if (fn === 'rank' || fn === 'dense-rank') {
    if (orderBy.length === 0) fault('function', `is ${fn}, which needs an order. Add a key to \`orderBy\`.`);
    return derived(name, 'int');
  }

  const [source, taken] = [wanted.column, wanted.take].map((one) =>
    one === undefined ? one : columnNamed(input, one),
  );
  if (fn === 'lag' || fn === 'lead') {
    if (source === undefined) fault('column', `is missing: ${fn} needs a column.`);
    return derived(name, source?.type ?? 'int', true);
  }
  const time = span && span.unit !== 'rows' ? timeColumn(span.unit, input, orderBy, fault) : undefined;
  const type = resultType(fn, source, wanted.type, fault);
  return derived(name, taken?.type ?? type, fn !== 'count' && [source, taken, time].some((one) => one?.nullable));
}

function timeColumn(
  unit: string,
  input: readonly Column[],
  [leading]: readonly SortKey[],
  fault: ValueFault,
): Column | undefined {
  const column = leading && columnNamed(input, leading.column);
  const kinds = WITHIN_DAY.includes(unit) ? ['timestamp'] : ['date', 'timestamp'];
  const need = `is in ${unit}, so \`orderBy\` must start with a ${kinds.join(' or a ')}, ascending`;
  if (column === undefined) fault('span', `${need}. Add one.`);
  else if (!kinds.includes(typeOf(column).kind)) fault('span', `${need}, but \`${column.name}\` is ${column.type}.`);
  else if (leading?.order === 'desc') fault('span', `${need}, but \`${column.name}\` is descending.`);
  return column;
}
