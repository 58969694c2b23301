// tConvertType: a map. Its rejects name every column that failed, which takes code.

import { lines, object } from '../../../../components-lib/code.ts';
import { blankOf, stored } from '../../java/column-values.ts';
import { joined } from '../../java/operators.ts';
import type { JavaRow } from '../../java/scope.ts';
import { computed, text, typeName } from '../../java/values.ts';
import { freeName, takeName } from '../../names.ts';
import { columnOf, typeInCode, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed, valueIn } from '../columns.ts';
import { copiedByName, outputColumn } from '../reshape.ts';
import { feedOf, through } from './feed.ts';
import { addMap, type Output } from './map-plan.ts';
import { pairFault, typeConverted, type Converted } from './type-conversions.ts';

/** By the name of the output's column, in the order in which Talend converts them. */
type Conversions = ReadonlyMap<string, Converted & { readonly alwaysFails?: boolean }>;

export function tConvertType(step: Step): void {
  const main = feedOf(step);
  const [[flow], rejected] = [step.outputs('FLOW'), step.outputs('REJECT')];
  const conversions = conversionsOf(step, main);
  const canFail = [...conversions.values()].some(({ failure }) => failure !== undefined);
  const drops = !step.settings.flag('DIEONERROR') && canFail;
  if (drops && rejected.length > 0) {
    convertWithRejects(step);
    return;
  }
  const columns = step
    .columns()
    .map((one) => outputColumn(one, conversions.get(one.name)?.value ?? blankOf(one), [main]));
  const unused = rejected.map((reject): Output => ({
    flow: reject,
    catches: 'filtered',
    columns: copiedByName({ ...main, columns: [] }, reject.columns),
  }));
  if (drops) step.note('A row that does not convert is dropped and counted as rejected. Talend also prints why.');
  addMap(step, main, { outputs: [{ flow, columns }, ...unused], onError: drops ? 'drop' : undefined });
}

function conversionsOf(step: Step, row: JavaRow): Conversions {
  const { settings } = step;
  const own = { columns: step.columns() };
  const pairs: (readonly [TalendColumn, TalendColumn])[] = settings.flag('AUTOCAST')
    ? own.columns.flatMap((to) => row.columns.filter(({ name }) => name === to.name).map((from) => [from, to] as const))
    : settings
        .table('MANUALTABLE')
        .map((line) => [columnNamed(row.columns, line.INPUT_COLUMN), columnNamed(own.columns, line.OUTPUT_COLUMN)]);
  const emptyIsNull = settings.flag('EMPTYTONULL');
  const hasRejects = step.outputs('REJECT').length > 0 && !settings.flag('DIEONERROR');
  return new Map(
    pairs.map(([from, to]) => {
      const fault = pairFault(from, to);
      if (fault !== undefined) {
        if (hasRejects) return [to.name, { value: blankOf(to), failure: text(fault), alwaysFails: true }];
        throw new Unconvertible(
          `It converts \`${from.name}\` from ${typeName(from)} to ${typeName(to)}, which fails on every row in Talend. Use a map.`,
        );
      }
      const given = valueIn(row, from);
      const value = emptyIsNull && from.type === 'String' ? computed(`${given.code} || null`, 'String', true) : given;
      return [to.name, typeConverted(step, value, from, to)];
    }),
  );
}

function convertWithRejects(step: Step): void {
  const own = step.columns();
  const message = freeName('errorMessage', new Set(own.map(({ name }) => name)));
  const conversions = conversionsOf(step, { name: 'row', columns: step.input().columns });
  const code = {
    component: 'run-code',
    columns: [...own.map(columnOf), { name: message, type: 'string', nullable: true }],
    start: 'let line = 0;',
    code: convertingCode(own, conversions, message),
  };
  const tried = through(step, feedOf(step), code, 'tried', own);
  const faults = new Map([
    ['errorCode', text([...conversions.values()].some(({ alwaysFails }) => alwaysFails) ? '1' : '2')],
    ['errorMessage', computed(`${tried.name}.${message}`, 'String', true)],
  ]);
  const rejects = step.outputs('REJECT').map((flow): Output => ({
    flow,
    catches: 'filtered',
    columns: copiedByName(tried, flow.columns, ({ name }) => faults.get(name)),
  }));
  const passed = {
    flow: step.outputs('FLOW')[0],
    filter: `${tried.name}.${message} === null`,
    columns: copiedByName(tried, own),
  };
  addMap(step, tried, { outputs: [passed, ...rejects] });
}

function convertingCode(columns: readonly TalendColumn[], conversions: Conversions, message: string): string {
  const taken = new Set(['faults', 'line', 'emit', 'reject', 'print', 'Map']);
  const values = new Map(columns.map((column) => [column.name, blankOf(column).code]));
  const attempts = [...conversions].flatMap(([name, { value, failure, alwaysFails }]) => {
    const column = columnNamed(columns, name);
    const code = stored(value, column);
    if (failure === undefined) {
      values.set(name, code);
      return [];
    }
    const report = `faults.push(${joined([text(`${name}:`), failure]).code});`;
    if (alwaysFails) return [report];
    const local = takeName(name, taken);
    values.set(name, local);
    const blank = blankOf(column).code;
    return [
      `let ${local}${blank === 'null' ? `: ${typeInCode(column)} | null` : ''} = ${blank};`,
      `try { ${local} = ${code}; } catch { ${report} }`,
    ];
  });
  const told = 'faults.length > 0 ? `${faults.join(";")} - Line: ${line}` : null';
  return lines(
    'const faults: string[] = [];',
    ...attempts,
    `emit(${object([...values, [message, told]])});`,
    'line += 1;',
  );
}
