// The rows of a REJECT link: what had been read when a field failed, and Talend's words for the fault.

import { call, literal, member } from '../../../../components-lib/code.ts';
import { blankOf, stored } from '../../java/column-values.ts';
import { binary, conditional } from '../../java/typescript.ts';
import { computed } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { mapColumn, type MapColumn } from '../reshape.ts';
import type { Field, Risk } from './fields.ts';

export interface MapVariable {
  readonly name: string;
  readonly value: string;
}

/** Each fault is the code of a message, or of null. */
export interface RecordFaults {
  /** Found before any field is read. */
  readonly mismatch?: { readonly fault: string; readonly hasLine: boolean };
  /** Found after them. */
  readonly miscount?: string;
  /** A bad field does not keep the later ones from being read, and its message names it. */
  readonly readsOn?: boolean;
}

interface RejectPlan {
  readonly vars: readonly MapVariable[];
  /** The code of the row's first fault. */
  readonly fault: string;
  readonly columns: readonly MapColumn[];
}

export const firstFault = (faults: readonly (string | undefined)[]) =>
  faults.reduce<string | undefined>(
    (first, next) => (first && next ? binary(first, '??', next) : (first ?? next)),
    undefined,
  );

export function rejectPlan(
  step: Step,
  record: RecordFaults & { readonly fields: readonly Field[] },
  line: string,
): RejectPlan {
  const { fields, mismatch, miscount, readsOn = false } = record;
  const vars: MapVariable[] = [];
  function variable(wanted: string, value = 'null as string | null'): string {
    const name = freeName(wanted, new Set(vars.map((one) => one.name)));
    vars.push({ name, value });
    return member('vars', name);
  }

  const mismatched = mismatch && variable('mismatch', mismatch.fault);
  const faults = [mismatched];
  const values = new Map<string, string>();
  for (const { column, value, risk, isCopied } of fields) {
    const earlier = readsOn ? undefined : faults.at(-1);
    const own = risk && variable(`${column.name}Fault`, firstFault([earlier, faultOf(step, column, risk, readsOn)]));
    if (own) faults.push(own);
    const guard = isCopied ? undefined : (own ?? earlier);
    const code = stored(value, column);
    values.set(column.name, guard ? conditional(`${guard} === null`, code, stored(blankOf(column), column)) : code);
  }
  const fault = variable('fault', firstFault(readsOn ? [miscount, ...faults] : [faults.at(-1), miscount]));
  const withLine = `\`\${${fault} ?? ""} - Line: \${${line}}\``;
  const message = mismatched && !mismatch.hasLine ? binary(mismatched, '??', withLine) : withLine;

  const columns = (step.outputs('REJECT')[0]?.columns ?? []).map((column) => {
    const value = values.get(column.name);
    if (value !== undefined) return { name: column.name, type: columnTypeOf(column), value };
    return mapColumn(column, column.name === 'errorMessage' ? computed(message, 'String') : blankOf(column));
  });
  return { vars, fault, columns };
}

function faultOf(
  step: Step,
  { name }: TalendColumn,
  { text, exception, refusesEmpty }: Risk,
  namesField: boolean,
): string {
  const flow =
    step.outputs().toSorted((a, b) => a.connection.outputOrder - b.connection.outputOrder)[0]?.connection.label ?? '';
  const advice = 'value is invalid or this column should be nullable or have a default value.';
  const ifEmpty = refusesEmpty
    ? literal(`Value is empty for column : '${name}' in '${flow}' connection, ${advice}`)
    : 'null';
  const message = namesField
    ? call('Talend.fieldFault', exception, literal(name), literal(flow), text)
    : call('Text.after', exception, '": "');
  return conditional(binary(text, '===', '""'), ifEmpty, exception === undefined ? 'null' : message);
}
