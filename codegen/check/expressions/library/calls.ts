// Finds calls of the library, and writes their code.

import { ts } from 'ts-morph';
import { runtimeCall, type Code } from '../code-parts.ts';
import { declarationOf, type Scope } from '../scope.ts';
import { LIBRARY_FILE } from './declarations.ts';
import { nullableParameters, parameterAt, type LibraryFunction, type Parameter } from './library-function.ts';
import { LIBRARY_FUNCTIONS, LIBRARY_NAMESPACES } from './table.ts';

type Namespace = (typeof LIBRARY_NAMESPACES)[number];

export interface LibraryCall {
  readonly node: ts.CallExpression;
  readonly namespace: Namespace;
  readonly member: string;
  readonly declared: LibraryFunction;
}

const BY_NAME = new Map(LIBRARY_FUNCTIONS.map((declared) => [declared.name, declared]));

/** A row, or a name that the source declares, hides a namespace. */
export function namespaceOf(scope: Scope, node: ts.Node): Namespace | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  const namespace = LIBRARY_NAMESPACES.find((name) => name === node.text);
  return namespace && declarationOf(scope, node)?.getSourceFile().fileName === LIBRARY_FILE ? namespace : undefined;
}

export function libraryCallOf(scope: Scope, node: ts.Node): LibraryCall | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const [namespace, member] = [namespaceOf(scope, node.expression.expression), node.expression.name.text];
  const declared = namespace && BY_NAME.get(`${namespace}.${member}`);
  return namespace && declared && { node, namespace, member, declared };
}

/** `convert` writes an argument in the form that its parameter takes. */
export function libraryCallCode(
  scope: Scope,
  call: LibraryCall,
  convert: (argument: ts.Expression, takes: Parameter['takes']) => Code,
): Code {
  const { node, namespace, member, declared } = call;
  const given = node.arguments.map((argument, at) => convert(argument, parameterAt(declared, at)?.takes ?? 'plain'));
  if (!meetsNull(scope, call)) return runtimeCall([namespace, member], ...given);
  return runtimeCall('orNull', [{ runtime: namespace }, `.${member}`], ...given);
}

function meetsNull(scope: Scope, { node, declared }: LibraryCall): boolean {
  if (nullableParameters(declared) === undefined) return false;
  const overload = scope.checker.getResolvedSignature(node)?.declaration;
  return overload?.parameters[0]?.getText().endsWith('undefined') === true;
}
