// The edits that a fault's message advises, as data that an editor can apply.

import { ts } from 'ts-morph';
import { namesOf } from '../../../model/column-types.ts';
import { columnExpression } from '../../../model/edits/mapped-columns.ts';
import type { Repair, Span } from '../../../model/expression-help.ts';
import { formatType, type ColumnType } from '../../../model/values/column.ts';
import { AUTHORING_TYPES } from './authoring-types.ts';
import { withFallback } from './faults.ts';
import { descendants, referenceOf } from './scope.ts';
import type { SourceFault } from './syntax.ts';
import type { ExpressionScope } from './unit.ts';
import { sortsOf } from './value-sorts.ts';

/** For a fault at one place inside the expression. */
export function textRepairs(scope: ExpressionScope, { span, message }: SourceFault): Repair[] {
  const { root, offset } = scope.source;
  const node = descendants(root).find((one) => one.getStart() - offset === span?.[0] && one.end - offset === span[1]);
  if (node === undefined || span === undefined) return [];
  const replaced = (text: string): Repair => ({ kind: 'text', span, text });
  const isOffered = (name: string) => message.endsWith(`\`${name}\`?`);

  const reference = referenceOf(scope, node);
  const known = reference && namesIn(scope, reference.owner);
  if (reference && known && !known.includes(reference.name)) {
    return known.filter(isOffered).map((column) => replaced(columnExpression({ row: reference.owner, column })));
  }
  if (message.includes('` can be null.')) return [replaced(withFallback(scope, node)), ...optionalChain(node, span)];
  if (message.includes('` is not a number.') && !sortsOf(scope, node).has('null')) {
    return [replaced(`Number(${node.getText()})`)];
  }
  return [...scope.rows.keys()]
    .map((row) => `${row}.${node.getText()}`)
    .filter(isOffered)
    .map(replaced);
}

function namesIn({ rows, variables }: ExpressionScope, owner: string): string[] {
  const columns = rows.get(owner);
  return columns ? namesOf(columns) : [...variables.keys()];
}

function optionalChain(node: ts.Node, [start, end]: Span): Repair[] {
  const { parent } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.expression !== node) return [];
  const span = [start, end + parent.end - node.end] as const;
  return [{ kind: 'text', span, text: `${node.getText()}?.${parent.name.text}` }];
}

/** For a sound expression whose value, of the type `suited`, does not fit its use. */
export function typeRepairs(scope: ExpressionScope, suited: ColumnType): Repair[] {
  const { root, request } = scope.source;
  const { use, source } = request;
  const whole = (text: string): Repair => ({ kind: 'text', span: [0, source.length], text });
  const sorts = sortsOf(scope, root);
  if (use.kind === 'condition') {
    return sorts.has('null') && suited.kind === 'boolean' ? [whole(withFallback(scope, root))] : [];
  }
  if (use.kind === 'variable') return [];

  const [has, wanted] = [AUTHORING_TYPES[suited.kind], use.type && AUTHORING_TYPES[use.type.kind]];
  const conversion = use.type?.kind === 'string' ? 'String' : wanted === 'number' ? 'Number' : undefined;
  const converts = conversion && has !== wanted && has !== 'Uint8Array' && !sorts.has('null') && !sorts.has('other');
  const retyped: Repair[] = use.kind === 'column' ? [{ kind: 'type', type: formatType(suited) }] : [];
  return converts ? [...retyped, whole(`${conversion}(${root.getText()})`)] : retyped;
}
