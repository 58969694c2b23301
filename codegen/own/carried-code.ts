// The part of a component's file that goes into a job's script: its function, and the top of the file without what
// describes the component. It stays the author's own text, comments and all.

import { ts } from 'ts-morph';
import { lines, literal, member } from '../../components-lib/code.ts';
import type { LocalNames } from '../../components-lib/emitter.ts';
import { lineOf, type ComponentFile, type Import, type Reference } from './component-file.ts';
import { MILLRACE, RUNNING_VALUES } from './millrace-module.ts';
import { ComponentFault } from './component-fault.ts';

export interface CarriedCode {
  /** The function reaches something at the top of the file in which it could remember rows. */
  readonly mayKeepState: boolean;
  /** A function expression, which the runtime calls once per node and partition. */
  write(locals: LocalNames): string;
}

export function carriedCode(file: ComponentFile, functionName: string): CarriedCode {
  const own = file.memberNamed(functionName);
  if (own === undefined || ts.isAccessor(own))
    throw new ComponentFault(`Write \`${functionName}\` in the definition itself.`, file.lineAt([]));

  const needed = reachedFrom(file, [own, ...file.statements.filter((statement) => !isDeclaration(statement))]);
  const misplaced = needed.find(isForChecking);
  if (misplaced) {
    const cause = `\`${misplaced.identifier.text}\` exists only while a job is checked`;
    const message = `${cause}, but \`${functionName}\` or a statement at the top of the file depends on this line.`;
    throw new ComponentFault(message, lineOf(misplaced.identifier));
  }

  const statements = file.statements.filter((statement) => !reachedFrom(file, [statement]).some(isForChecking));
  const references = [own, ...statements].flatMap((node) => file.referencesIn(node));
  const imports = [...new Set(references.flatMap(({ imported }) => imported ?? []))];
  const globals = new Set(references.filter(isGlobal).map(({ identifier }) => identifier.text));
  const running = imports.filter(({ module, isType }) => module === MILLRACE && !isType);
  const parameter = running.map(({ name, local }) => (name === local ? local : `${name ?? ''}: ${local}`)).join(', ');
  const top = statements.map(unexported).join('');

  return {
    mayKeepState: needed.some(({ statement }) => statement && !isConstant(statement)),
    write(locals) {
      // A node or a link may be called `fetch`.
      const hidden = [...globals].filter((name) => locals(name) !== name);
      return lines(
        `(${parameter && `{ ${parameter} }`}) => {`,
        hidden.length > 0 && `const { ${hidden.join(', ')} } = globalThis;`,
        ...imports.filter((one) => !running.includes(one)).map(declareImport),
        top !== '' && `${top};\n`,
        `return {${own.getFullText()}\n};`,
        '}',
      );
    },
  };
}

function reachedFrom(file: ComponentFile, starts: readonly ts.Node[]): Reference[] {
  const reached = new Set(starts);
  const references: Reference[] = [];
  for (const node of reached) {
    for (const reference of file.referencesIn(node)) {
      references.push(reference);
      if (reference.statement) reached.add(reference.statement);
    }
  }
  return references;
}

function isForChecking({ imported }: Reference): boolean {
  return imported?.module === MILLRACE && !imported.isType && !RUNNING_VALUES.includes(imported.name ?? '');
}

/** Generated code hides none of these. */
const NEVER_HIDDEN = ['globalThis', 'undefined', 'NaN', 'Infinity', 'Promise', 'Uint8Array', 'eval'];

function isGlobal({ identifier: { text }, statement, imported }: Reference): boolean {
  return statement === undefined && imported === undefined && text in globalThis && !NEVER_HIDDEN.includes(text);
}

/** An import statement cannot stand inside a function. */
function declareImport({ module, name, local, isType }: Import): string {
  if (isType) return `type ${local} = any;`;
  const whole = `globalThis.process.getBuiltinModule(${literal(module)})`;
  return `const ${local} = ${name === undefined || name === 'default' ? whole : member(whole, name)};`;
}

/** With the comments before it. The semicolon keeps it apart from a next statement that was not its neighbour. */
function unexported(statement: ts.Statement): string {
  const text = statement.getText().replace(/^export\s+/, '');
  const before = statement.getFullText().slice(0, statement.getLeadingTriviaWidth()).replace(/^#!.*/, '');
  return `${before}${text}${text.endsWith(';') || ts.isFunctionDeclaration(statement) ? '' : ';'}`;
}

function isType(statement: ts.Statement): boolean {
  return ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement);
}

function isDeclaration(statement: ts.Statement): boolean {
  const kinds = [isType, ts.isVariableStatement, ts.isFunctionDeclaration, ts.isClassDeclaration, ts.isEnumDeclaration];
  return kinds.some((isOfKind) => isOfKind(statement));
}

/** In doubt it is not, which can cost time but no row. */
function isConstant(statement: ts.Statement): boolean {
  if (isType(statement) || ts.isFunctionDeclaration(statement) || ts.isEnumDeclaration(statement)) return true;
  if (!ts.isVariableStatement(statement)) return false;
  const { flags, declarations } = statement.declarationList;
  return (
    (flags & ts.NodeFlags.Const) !== 0 && declarations.every(({ initializer }) => initializer && isFixed(initializer))
  );
}

function isFixed(value: ts.Expression): boolean {
  // With these flags, a pattern remembers where it last matched.
  if (ts.isRegularExpressionLiteral(value)) return !/[gy][a-z]*$/.test(value.text);
  if (ts.isBinaryExpression(value)) return isFixed(value.left) && isFixed(value.right);
  if (ts.isParenthesizedExpression(value)) return isFixed(value.expression);
  if (ts.isAsExpression(value)) return ts.isConstTypeReference(value.type);
  const kinds = [ts.isLiteralExpression, ts.isTemplateExpression, ts.isPrefixUnaryExpression, ts.isFunctionLike];
  return kinds.some((isOfKind) => isOfKind(value)) || ['true', 'false', 'null'].includes(value.getText());
}
