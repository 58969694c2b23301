import type { Columns, Value } from '../../../model/values/column.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { showValue } from '../../../model/values/row-error.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { rowFailure } from '../row-failure.ts';
import { spread } from '../spread.ts';
import { FlowLimits, type Breach, type Limits } from './flow-limits.ts';
import { valueRules, type Rule, type ValueCheck } from './value-rules.ts';

interface Condition<Row> {
  readonly name: string;
  readonly holds: (row: Row) => boolean;
  /** The values that its message gives. */
  readonly shown?: (row: Row) => Readonly<Record<string, Value>>;
}

interface ValidatorSettings<Row> {
  readonly node: string;
  readonly columns: Columns<Row>;
  readonly checks?: readonly ValueCheck[];
  readonly rules?: readonly Condition<Row>[];
  readonly onPassed?: RowHandler<Row>;
  /** Without it, a row that breaks a rule fails the job, unless a limit allows some rejects. */
  readonly onReject?: (row: Row, brokenRules: string, error: string) => void;
  readonly rowPerRule?: boolean;
  /** With these, it must be given all rows. */
  readonly limits?: Limits;
}

export function validator<Row extends object>(
  subjob: Subjob,
  settings: ValidatorSettings<Row>,
): { add(row: Row): void; finish(): void } {
  const { node, columns, checks = [], onPassed, onReject, limits } = settings;
  const rules = [
    ...checks.flatMap((check) =>
      columns.filter(({ name }) => name === check.column).flatMap((column) => valueRules<Row>(column, check)),
    ),
    ...(settings.rules ?? []).map(conditionRule),
  ];
  // A sample says nothing of the whole flow.
  const flow = limits && new FlowLimits(node, subjob.isSample ? {} : limits);
  const allowsRejects = (limits?.maxRejects ?? limits?.maxRejectPercent) !== undefined;

  function reject(row: Row, breaches: readonly Breach[]): void {
    const errorOf = (some: readonly Breach[]) => some.map(({ error }) => error).join('; ');
    if (onReject === undefined && !allowsRejects) throw rowFailure(node, 'a row is invalid', errorOf(breaches), row);
    subjob.totals.rejected++;
    flow?.countReject(breaches);
    if (settings.rowPerRule) spread(subjob, breaches, ({ rule, error }) => onReject?.(row, rule, error));
    else onReject?.(row, breaches.map(({ rule }) => rule).join(','), errorOf(breaches));
  }

  return {
    add(row) {
      flow?.countRow();
      let breaches: Breach[] | undefined;
      for (const { name, faultOf } of rules) {
        const fault = faultOf(row);
        if (fault === undefined) continue;
        (breaches ??= []).push({ rule: name, error: subjob.variables.redact(fault).toWellFormed() });
      }
      if (breaches) reject(row, breaches);
      else onPassed?.(row);
    },
    finish() {
      flow?.finish();
      if (onReject !== undefined || flow === undefined || flow.rejects === 0) return;
      const dropped = flow.rejects === 1 ? '1 row was' : `${flow.rejects} rows were`;
      subjob.note(node, `${dropped} dropped. ${flow.causes()} Link the reject port to keep them.`);
    },
  };
}

/** A row for which the condition has a row error is not known to be good. */
function conditionRule<Row>({ name, holds, shown }: Condition<Row>): Rule<Row> {
  const valuesOf = (row: Row) =>
    Object.entries(shown?.(row) ?? {}).map(([column, value]) => `${column} is ${showValue(value)}`);
  return {
    name,
    faultOf(row) {
      try {
        if (holds(row)) return undefined;
        return `the rule ${name} does not hold${shown ? ` (${valuesOf(row).join(', ')})` : ''}`;
      } catch (thrown) {
        return `the rule ${name} has an error: ${messageOf(thrown)}`;
      }
    },
  };
}
