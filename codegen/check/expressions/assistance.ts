// Completion and explanation at a place in an expression, from the unit that checks it.

import { ts } from 'ts-morph';
import { propertyKey } from '../../../components-lib/code.ts';
import { CODE_PARTS, type CodeRequest, type ExpressionRequest } from '../../../components-lib/expression.ts';
import { columnExpression } from '../../../model/edits/mapped-columns.ts';
import { withReplacement, type Completion, type Explanation, type Span } from '../../../model/expression-help.ts';
import type { ProjectSource } from '../../../model/job-project.ts';
import { IDENTIFIER } from '../../../model/setting-schemas.ts';
import type { Column } from '../../../model/values/column.ts';
import { counted } from '../../../model/values/counted.ts';
import { parsable } from './compile.ts';
import { LIBRARY_NAMESPACES } from './library/table.ts';
import { compileEach } from './remembered.ts';
import { routinesOf } from './routines/routine-files.ts';
import { descendants } from './scope.ts';
import { loadStatements } from './statements/statements-unit.ts';
import { statementsFault, syntaxFault } from './syntax.ts';
import { loadUnit } from './unit.ts';

/** One expression, which may be unfinished, with all that it can read. */
export interface Setting {
  readonly request: ExpressionRequest;
  /** The variables above it. */
  readonly variables: readonly ExpressionRequest[];
  readonly context: readonly Column[];
  readonly routines?: readonly ProjectSource[];
  /** Set if the request is no expression, but the part of this code that its path names. */
  readonly code?: CodeRequest;
}

/** Stands where a name is being typed, so that the parser has one. */
const CURSOR = '__cursor';
const GLOBALS = ['Math', 'Number', 'String', 'Boolean', 'JSON', 'Date', 'Array', 'parseInt', 'parseFloat', 'isNaN'];
const LITERALS = ['null', 'true', 'false'];

export function completionsAt(setting: Setting, offset: number): Completion[] {
  const { source } = setting.request;
  const [before, after] = [source.slice(0, offset), source.slice(offset)];
  const owners = ownersOf(setting);

  const [, quotedOwner = '', typed = ''] = /([\p{ID_Continue}$]+)(\[(?:"[^"]*|'[^']*)?)$/u.exec(before) ?? [];
  const quoted = owners.get(quotedOwner);
  if (quoted) {
    const span = [offset - typed.length, offset + (/^["']?\]?/.exec(after)?.[0].length ?? 0)] as const;
    return quoted.map((column) => ({
      ...columnCompletion(quotedOwner, column, span),
      text: `[${JSON.stringify(column.name)}]`,
      matches: `[${typed[1] ?? ''}${column.name}`,
    }));
  }

  const span = [offset - (/[\p{ID_Continue}$]*$/u.exec(before)?.[0].length ?? 0), offset] as const;
  const { checker, node } = nodeAt(setting, withReplacement(source, span, CURSOR), span[0]);
  if (!node || !ts.isIdentifier(node) || /\d/.test(source.charAt(span[0])) || isDeclared(node)) return [];
  const { parent } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
    const names = [...ownerCompletions(owners, span), ...nameCompletions(checker, node, owners, span)];
    return [...keyCompletions(checker, node, span), ...names, ...functionSets(setting, owners, span)];
  }
  const owner = parent.expression.getText();
  // The dot is a part of each, since a name that is no identifier must take its place.
  const [dot = ''] = /\??\.[ \t]*$/.exec(source.slice(0, span[0])) ?? [];
  const columns = owners.get(owner)?.map((column): Completion => ({
    ...columnCompletion(owner, column, [span[0] - dot.length, offset]),
    text: IDENTIFIER.test(column.name) ? dot + column.name : `[${JSON.stringify(column.name)}]`,
    matches: dot + column.name,
  }));
  return columns ?? memberCompletions(checker, parent.expression, span);
}

export function explanationAt(setting: Setting, offset: number): Explanation | undefined {
  const { checker, node, start } = nodeAt(setting, setting.request.source, offset);
  if (!node || !(ts.isIdentifier(node) || ts.isStringLiteralLike(node))) return undefined;
  const span = [node.getStart() - start, node.end - start] as const;
  const { parent } = node;
  const isAccess = ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent);
  const row = isAccess && parent.expression !== node ? parent.expression.getText() : '';
  const owners = ownersOf(setting);
  const column = owners.get(row)?.find(({ name }) => name === node.text);
  if (column) return { span, detail: `${columnExpression({ row, column: column.name })}: ${typeText(column)}` };
  if (!ts.isIdentifier(node)) return undefined;
  const columns = row === '' ? owners.get(node.text) : undefined;
  if (columns) return { span, detail: `${node.text}: ${sizeOf(node.text, columns)}` };
  const symbol = checker.getSymbolAtLocation(node);
  if (symbol === undefined) return undefined;
  const { detail, documentation, kind } = describe(checker, symbol, node);
  return { span, detail: `${symbol.name}${kind === 'method' ? '' : ': '}${detail}`, documentation };
}

/** The rows, `vars` and `context`, each with what can follow its dot. */
function ownersOf({ request, variables, context, routines }: Setting): Map<string, readonly Column[]> {
  const compiled = compileEach(variables, context, routines);
  const vars = variables.flatMap(({ use }, at) => {
    const { type = 'unknown', expression } = compiled[at] ?? {};
    return use.kind === 'variable' ? [{ name: use.name, type, nullable: expression?.nullable }] : [];
  });
  const all = [...request.rows, { name: 'vars', columns: vars }, { name: 'context', columns: context }];
  return new Map(all.filter(({ columns }) => columns.length > 0).map(({ name, columns }) => [name, columns]));
}

/** The innermost node at an offset, with `source` in place of the expression's own. */
function nodeAt(setting: Setting, source: string, offset: number) {
  const { file, program, start = 0 } = unitWith(setting, source);
  const checker = program.getTypeChecker();
  const node = descendants(file).findLast((one) => one.getStart() <= start + offset && start + offset < one.end);
  return { checker, node, start };
}

function unitWith({ request, variables, context, routines, code }: Setting, source: string) {
  if (code === undefined) {
    const guard = request.guard === undefined || syntaxFault(request.guard) ? undefined : request.guard;
    const unit = loadUnit([...variables.map(parsable), { ...request, source, guard }], context, routinesOf(routines));
    return { ...unit, start: unit.offsets.at(-1) };
  }
  const at = CODE_PARTS.findIndex((part) => part === request.path[0]);
  const start = statementsFault(code.parts.start) ? '' : code.parts.start;
  const parts = { start, code: '', end: '', [CODE_PARTS[at] ?? 'code']: source };
  const unit = loadStatements({ ...code, parts }, context, routinesOf(routines));
  return { ...unit, start: unit.offsets[at] };
}

function isDeclared(node: ts.Identifier): boolean {
  const { parent } = node;
  return (ts.isParameter(parent) || ts.isVariableDeclaration(parent)) && parent.name === node;
}

function typeText({ type, nullable }: Column): string {
  return nullable ? `${type} | null` : type;
}

function sizeOf(owner: string, { length }: readonly Column[]): string {
  return counted(length, owner === 'vars' || owner === 'context' ? 'variable' : 'column');
}

function columnCompletion(owner: string, column: Column, span: Span): Completion {
  const kind = owner === 'vars' || owner === 'context' ? 'variable' : 'column';
  return { label: column.name, kind, detail: typeText(column), text: column.name, span };
}

/** Each column is offered whole, so that its own name is enough to find it. */
function ownerCompletions(owners: ReadonlyMap<string, readonly Column[]>, span: Span): Completion[] {
  const rows = [...owners].map(([row, columns]): Completion => ({
    label: row,
    kind: 'row',
    detail: sizeOf(row, columns),
    text: row,
    span,
  }));
  const whole = [...owners].flatMap(([row, columns]) =>
    columns.map((column): Completion => {
      const text = columnExpression({ row, column: column.name });
      return { ...columnCompletion(row, column, span), label: text, text };
    }),
  );
  return [...rows, ...whole];
}

function nameCompletions(checker: ts.TypeChecker, node: ts.Node, owners: ReadonlyMap<string, unknown>, span: Span) {
  const isLocal = ({ name, valueDeclaration }: ts.Symbol) =>
    valueDeclaration?.getSourceFile() === node.getSourceFile() && !/^(__expression\d+|vars|context)$/.test(name);
  const named = checker
    .getSymbolsInScope(node, ts.SymbolFlags.Value)
    .filter((symbol) => !owners.has(symbol.name) && (GLOBALS.includes(symbol.name) || isLocal(symbol)))
    .map((symbol): Completion => {
      const described = describe(checker, symbol, node);
      const local = described.kind === 'method' ? 'method' : 'variable';
      return { ...described, kind: isLocal(symbol) ? local : 'global', text: symbol.name, span };
    });
  return [...named, ...LITERALS.map((text): Completion => ({ label: text, kind: 'global', detail: '', text, span }))];
}

/** The library's namespaces and the project's routines, unless a row hides them. */
function functionSets({ routines }: Setting, owners: ReadonlyMap<string, unknown>, span: Span): Completion[] {
  const own = routinesOf(routines).files.filter(({ isGlobal }) => isGlobal);
  return [...own, ...LIBRARY_NAMESPACES.map((name) => ({ name, file: 'functions' }))]
    .filter(({ name }) => !owners.has(name))
    .map(({ name, file }) => ({ label: name, kind: 'global', detail: file, text: name, span }));
}

/** Where a key of an object is being typed, as in `emit({ … })`, those that it still lacks. */
function keyCompletions(checker: ts.TypeChecker, { parent }: ts.Node, span: Span): Completion[] {
  if (!ts.isShorthandPropertyAssignment(parent)) return [];
  const given = parent.parent.properties.map(({ name }) => name && 'text' in name && name.text);
  return (checker.getContextualType(parent.parent)?.getProperties() ?? [])
    .filter(({ name }) => !given.includes(name))
    .map((symbol) => ({
      ...describe(checker, symbol, parent),
      kind: 'column',
      text: `${propertyKey(symbol.name)}: `,
      span,
    }));
}

function memberCompletions(checker: ts.TypeChecker, owner: ts.Node, span: Span): Completion[] {
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(owner)));
  const isCurrent = (symbol: ts.Symbol) => !symbol.getJsDocTags(checker).some(({ name }) => name === 'deprecated');
  return checker
    .getPropertiesOfType(type)
    .filter((symbol) => IDENTIFIER.test(symbol.name) && isCurrent(symbol))
    .map((symbol) => ({ ...describe(checker, symbol, owner), text: symbol.name, span }))
    .sort((a, b) => a.label.localeCompare(b.label, 'en'));
}

function describe(checker: ts.TypeChecker, symbol: ts.Symbol, at: ts.Node) {
  const type = checker.getTypeOfSymbolAtLocation(symbol, at);
  const [signature] = type.getCallSignatures();
  return {
    label: symbol.name,
    kind: signature ? ('method' as const) : ('property' as const),
    detail: signature ? checker.signatureToString(signature) : checker.typeToString(type),
    documentation: ts.displayPartsToString((signature ?? symbol).getDocumentationComment(checker)) || undefined,
  };
}
