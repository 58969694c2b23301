// Checks each cell of a map on its own, so that one unfinished cell hides nothing about the others.

import type { Compiled } from '../../../codegen/check/expressions/compile.ts';
import { compileEach } from '../../../codegen/check/expressions/remembered.ts';
import { syntaxFault } from '../../../codegen/check/expressions/syntax.ts';
import type { Expression, ExpressionRequest } from '../../../components-lib/expression.ts';
import { formatPath } from '../../../model/diagnostic.ts';
import { valueAt } from '../../../model/edits/setting-values.ts';
import type { CellCheck, CellFault } from '../../../model/expression-help.ts';
import { formatType, parseType } from '../../../model/values/column.ts';
import type { DraftedMap } from './drafted-node.ts';

export interface CheckedCell extends Partial<Pick<Compiled, 'ownNames' | 'state'>> {
  readonly check: CellCheck;
  /** Absent if it cannot be run. */
  readonly expression?: Expression;
}

const NOT_NULLABLE: CellFault = {
  message: 'It can be null, but its column is not nullable. Give it a default with ??.',
  repairs: [{ kind: 'nullable' }],
};

/** By formatted path. A computed column that names no type is checked with the one that suits it. */
export function checkCells({
  requests: asked,
  context,
  routines,
  draft,
  hidden,
}: DraftedMap): Map<string, CheckedCell> {
  const guards = new Set(asked.flatMap(({ guard }) => guard ?? []));
  const unfinished = [...guards].filter((guard) => syntaxFault(guard));
  const lacksGuard = ({ guard }: ExpressionRequest) => guard !== undefined && unfinished.includes(guard);
  const requests = asked.map((request) => (lacksGuard(request) ? { ...request, guard: undefined } : request));
  const asWritten = compileEach(requests, context, routines);
  const typed = requests.map((request, at) => withSuitedType(request, asWritten[at]));
  const results = typed.every((request, at) => request === requests[at])
    ? asWritten
    : compileEach(typed, context, routines);

  return new Map(
    typed.map((request, at) => {
      const { source, path, use } = request;
      const { expression, fault, type, ownNames, state } = results[at] ?? {};
      const refusesNull = expression?.nullable && valueAt(draft, [...path.slice(0, -1), 'nullable']) === false;
      // A link's own problem says why its columns are not known, and an unfinished filter may yet rule out a null.
      const isExcused =
        (fault?.span !== undefined && hidden.includes(source.slice(...fault.span))) ||
        (fault?.reason.includes('` can be null.') && lacksGuard(asked[at] ?? request));
      const own = fault && !isExcused ? { message: fault.reason, span: fault.span, repairs: fault.repairs } : undefined;
      const check = {
        source,
        type: use.kind === 'column' && use.type ? formatType(use.type) : type,
        nullable: expression?.nullable,
        lacksType: request !== requests[at] || undefined,
        fault: refusesNull ? NOT_NULLABLE : own,
      };
      return [formatPath(path), { check, expression, ownNames, state }];
    }),
  );
}

function withSuitedType(request: ExpressionRequest, compiled: Compiled | undefined): ExpressionRequest {
  const isUntyped = request.use.kind === 'column' && request.use.type === undefined && compiled?.fault;
  const type = isUntyped && parseType(compiled.type ?? '');
  return type ? { ...request, use: { kind: 'column', type } } : request;
}
