// Checks a node's expressions and turns them into code.

import type { Expression, ExpressionRequest } from '../../../components-lib/expression.ts';
import type { DiagnosticCode } from '../../../model/diagnostic.ts';
import type { Repair } from '../../../model/expression-help.ts';
import { formatType, type Column, type ColumnType } from '../../../model/values/column.ts';
import { findFault } from './faults.ts';
import { isNumber, type NumberKind } from './number-kinds.ts';
import { ownNames } from './own-names.ts';
import { textRepairs, typeRepairs } from './repairs.ts';
import type { Routines } from './routines/routine-files.ts';
import { findState } from './state/find-state.ts';
import { suitedType } from './suited-type.ts';
import { syntaxFault, type SourceFault } from './syntax.ts';
import { checkUnit, type ExpressionScope } from './unit.ts';
import { fitToUse } from './uses.ts';

export interface ExpressionFault extends SourceFault {
  readonly code: DiagnosticCode;
  /** The message without the quoted expression, for showing beside it. */
  readonly reason: string;
  readonly repairs?: readonly Repair[];
}

/** It has neither an expression nor a fault while its guard does not parse. */
export interface Compiled {
  readonly expression?: Expression;
  readonly fault?: ExpressionFault;
  /** The column type that suits its value. */
  readonly type?: string;
  /** The globals that it uses and the names that it declares, which generated names must keep clear of. */
  readonly ownNames: readonly string[];
  /** What it may keep from one row to the next. */
  readonly state?: readonly string[];
}

const LONGEST_QUOTED = 60;
/** Stands in for text that does not parse. Its type is `any`, so what reads it gets no fault from it. */
const UNKNOWN = '[][0] as any';

/** Gives one result for each request. */
export function compile(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
  routines: Routines,
): Compiled[] {
  if (requests.length === 0) return [];
  const { program, sources } = checkUnit(requests.map(parsable), context, routines);
  const checker = program.getTypeChecker();
  const variables = new Map<string, NumberKind>();
  const variableTypes = new Map<string, ColumnType>();

  return sources.map((source, at): Compiled => {
    const { request, root } = source;
    const rows = new Map([...request.rows.map(({ name, columns }) => [name, columns] as const), ['context', context]]);
    const scope: ExpressionScope = { program, checker, routines, source, rows, variables, kinds: new Map() };
    const asked = requests[at] ?? request;
    const fault = asked === request ? findFault(scope) : syntaxFault(asked.source);
    const type = asked === request && !fault ? suitedType(scope, variableTypes) : undefined;
    const result = type ? fitted(scope, type) : { fault: fault && quoting(asked, fault, textRepairs(scope, fault)) };
    if (request.use.kind === 'variable') {
      variables.set(request.use.name, !fault && isNumber(scope, root) ? 'exact' : 'plain');
      if (type) variableTypes.set(request.use.name, type);
    }
    return { ...result, type: type && formatType(type), ownNames: ownNames(scope), state: type && findState(scope) };
  });
}

/** The request itself, or a harmless one if its source or its guard is not one whole expression. */
export function parsable(request: ExpressionRequest): ExpressionRequest {
  const isBroken = syntaxFault(request.source) ?? (request.guard === undefined ? undefined : guardFault(request.guard));
  return isBroken ? { ...request, source: UNKNOWN, guard: undefined } : request;
}

let lastGuard: { readonly text: string; readonly fault?: SourceFault } | undefined;

/** All the columns of an output have the same guard. */
function guardFault(text: string): SourceFault | undefined {
  if (lastGuard?.text !== text) lastGuard = { text, fault: syntaxFault(text) };
  return lastGuard.fault;
}

function fitted(scope: ExpressionScope, type: ColumnType): Pick<Compiled, 'expression' | 'fault'> {
  const { request } = scope.source;
  const result = fitToUse(scope, request.use);
  if (!('fault' in result)) return { expression: result };
  return { fault: quoting(request, { message: result.fault }, typeRepairs(scope, type), result.code) };
}

function quoting(
  { source }: ExpressionRequest,
  fault: SourceFault,
  repairs: readonly Repair[],
  code: DiagnosticCode = 'invalid-expression',
): ExpressionFault {
  const quoted = source.length > LONGEST_QUOTED ? `${source.slice(0, LONGEST_QUOTED)}…` : source;
  const message = `is \`${quoted.replace(/\s+/g, ' ')}\`. ${fault.message}`;
  return { ...fault, code, message, reason: fault.message, ...(repairs.length > 0 && { repairs }) };
}
