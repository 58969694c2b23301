// The syntax of a component's file: its imports, its definition, and what each part of it refers to.

import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import type { SettingPath } from '../../model/diagnostic.ts';
import { suggest } from '../../model/suggest.ts';
import { MILLRACE, MILLRACE_TYPES, MILLRACE_VALUES } from './millrace-module.ts';
import { ComponentFault } from './component-fault.ts';

export interface Import {
  readonly module: string;
  /** Undefined for the whole module. */
  readonly name?: string;
  readonly local: string;
  readonly isType: boolean;
}

/** A name, and where the top of the file declares it. A global has neither. */
export interface Reference {
  readonly identifier: ts.Identifier;
  readonly statement?: ts.Statement;
  readonly imported?: Import;
}

export interface ComponentFile {
  /** All but the imports, the exports and what is only declared. */
  readonly statements: readonly ts.Statement[];
  /** Of the definition. */
  memberNamed(name: string): ts.ObjectLiteralElementLike | undefined;
  /** The line of as much of a path into the definition as is written out there. */
  lineAt(path: SettingPath): number;
  referencesIn(node: ts.Node): Reference[];
}

export function lineOf(node: ts.Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

export function parseComponentFile(text: string): ComponentFile {
  const source = ts.createSourceFile('component.ts', text, ts.ScriptTarget.ES2023, true);
  const imports = source.statements.filter(ts.isImportDeclaration).flatMap(importsOf);
  refuseOtherLoading(source);
  const definition = definitionIn(source);
  const checker = checkerOf(source);
  const statements = source.statements.filter(isCode);

  function referenceOf(identifier: ts.Identifier): Reference | undefined {
    const { parent } = identifier;
    const symbol = ts.isShorthandPropertyAssignment(parent)
      ? checker.getShorthandAssignmentValueSymbol(parent)
      : checker.getSymbolAtLocation(identifier);
    const [declaration] = symbol?.declarations ?? [];
    if (declaration === undefined) return { identifier };
    if (ts.findAncestor(declaration, ts.isImportDeclaration))
      return { identifier, imported: imports.find(({ local }) => local === identifier.text) };
    // For a local, this is the statement that the name is used in.
    const statement = statements.find(({ pos, end }) => pos <= declaration.pos && declaration.end <= end);
    return statement && { identifier, statement };
  }

  return {
    statements,
    memberNamed: (name) => memberOf(definition, name),
    lineAt: (path) => lineOf(path.reduce<ts.Node>((node, step) => memberOf(node, step) ?? node, definition)),
    referencesIn: (node) => namesIn(node).flatMap((identifier) => referenceOf(identifier) ?? []),
  };
}

function memberOf(node: ts.Node, wanted: string | number): ts.ObjectLiteralElementLike | undefined {
  const owner = ts.isPropertyAssignment(node) ? node.initializer : node;
  if (!ts.isObjectLiteralExpression(owner)) return undefined;
  return owner.properties.findLast(({ name }) => name && 'text' in name && name.text === wanted);
}

function isCode(statement: ts.Statement): boolean {
  if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement) || ts.isExportAssignment(statement))
    return false;
  const modifiers = ts.canHaveModifiers(statement) ? ts.getModifiers(statement) : undefined;
  return !ts.isEmptyStatement(statement) && !modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
}

/** The identifiers that are looked up in a scope. */
function namesIn(node: ts.Node): ts.Identifier[] {
  if (!ts.isIdentifier(node)) return node.getChildren().flatMap((child) => (ts.isJSDoc(child) ? [] : namesIn(child)));
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return [node];
  const isNamed = 'name' in parent && parent.name === node;
  const isTakenApart = ts.isBindingElement(parent) && parent.propertyName === node;
  return isNamed || isTakenApart || (ts.isQualifiedName(parent) && parent.right === node) ? [] : [node];
}

function definitionIn({ statements }: ts.SourceFile): ts.ObjectLiteralExpression {
  const exported = statements.find(ts.isExportAssignment);
  const [definition] = exported && ts.isCallExpression(exported.expression) ? exported.expression.arguments : [];
  if (definition && ts.isObjectLiteralExpression(definition)) return definition;
  throw new ComponentFault('It must end with `export default defineComponent({ … })`.', exported && lineOf(exported));
}

function importsOf(statement: ts.ImportDeclaration): Import[] {
  const module = ts.isStringLiteral(statement.moduleSpecifier) ? statement.moduleSpecifier.text : '';
  const fault = (message: string) => new ComponentFault(message, lineOf(statement));
  if (module !== MILLRACE && !isBuiltin(module))
    throw fault(`It imports \`${module}\`, but a component can import only \`${MILLRACE}\` and Node's own modules.`);

  const { name, namedBindings: bindings, phaseModifier } = statement.importClause ?? {};
  const isType = phaseModifier === ts.SyntaxKind.TypeKeyword;
  const wholes = [name, bindings && ts.isNamespaceImport(bindings) ? bindings.name : undefined];
  const all: Import[] = [
    ...wholes.flatMap((whole) => (whole ? [{ module, local: whole.text, isType }] : [])),
    ...(bindings && ts.isNamedImports(bindings) ? bindings.elements : []).map((one) => ({
      module,
      name: (one.propertyName ?? one.name).text,
      local: one.name.text,
      isType: isType || one.isTypeOnly,
    })),
  ];
  if (module !== MILLRACE) return all;

  const known = [...Object.keys(MILLRACE_VALUES), ...MILLRACE_TYPES];
  return all.map((one) => {
    if (one.name === undefined) throw fault(`Import from \`${MILLRACE}\` by name: \`import { defineComponent }\`.`);
    if (!known.includes(one.name)) throw fault(`\`${MILLRACE}\` has no \`${one.name}\`.${suggest(one.name, known)}`);
    return { ...one, isType: one.isType || MILLRACE_TYPES.includes(one.name) };
  });
}

/** None of these could be put inside a job's script. */
function refuseOtherLoading(node: ts.Node): void {
  const callee = ts.isCallExpression(node) ? node.expression.getText() : undefined;
  const loads = callee === 'import' || callee === 'require' || ts.isImportEqualsDeclaration(node);
  if (loads || (ts.isExportDeclaration(node) && node.moduleSpecifier))
    throw new ComponentFault('A component can load modules only by `import … from`, at its top.', lineOf(node));
  if (ts.isModuleDeclaration(node) && isCode(node))
    throw new ComponentFault('A component cannot have a namespace.', lineOf(node));
  node.forEachChild(refuseOtherLoading);
}

/** It only binds names, so it needs no library. */
function checkerOf(source: ts.SourceFile): ts.TypeChecker {
  const host: ts.CompilerHost = {
    getSourceFile: (name) => (name === source.fileName ? source : undefined),
    fileExists: (name) => name === source.fileName,
    readFile: () => undefined,
    writeFile: () => undefined,
    getDefaultLibFileName: () => 'lib.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
  };
  return ts.createProgram([source.fileName], { noLib: true, noResolve: true, types: [] }, host).getTypeChecker();
}
