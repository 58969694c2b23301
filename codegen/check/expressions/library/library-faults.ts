// What can be wrong with a use of the library.

import { ts } from 'ts-morph';
import { suggest } from '../../../../model/suggest.ts';
import { dateFormat } from '../../../../model/values/date-format.ts';
import { patternFault } from '../../../../model/values/date-pattern.ts';
import { ZONE_ADVICE, zoneRules } from '../../../../model/values/time-zone.ts';
import type { Scope } from '../scope.ts';
import { libraryCallOf, namespaceOf, type LibraryCall } from './calls.ts';
import { parameterAt } from './library-function.ts';
import { LIBRARY_FUNCTIONS, LIBRARY_TYPES } from './table.ts';

/** Arguments are converted at the call, so a function cannot be passed around. */
export function uncalledFunction(scope: Scope, node: ts.Node): string | undefined {
  const { parent } = node;
  if (namespaceOf(scope, node) && !ts.isPropertyAccessExpression(parent)) {
    return `\`${node.getText()}\` is a set of functions. Call one of them.`;
  }
  const namespace = ts.isPropertyAccessExpression(node) && namespaceOf(scope, node.expression);
  if (!namespace || (ts.isCallExpression(parent) && parent.expression === node && libraryCallOf(scope, parent))) {
    return undefined;
  }
  const known = LIBRARY_FUNCTIONS.flatMap(({ name }) =>
    name.startsWith(`${namespace}.`) ? name.split('.').slice(1) : [],
  );
  const { text } = node.name;
  return known.includes(text)
    ? `\`${namespace}.${text}\` can only be called. To pass it on, write \`(x) => ${namespace}.${text}(x)\`.`
    : `\`${namespace}\` has no function \`${text}\`.${suggest(text, known)}`;
}

function placeOf(scope: Scope, argument: ts.Node) {
  const call = libraryCallOf(scope, argument.parent);
  const parameter =
    call &&
    parameterAt(
      call.declared,
      call.node.arguments.findIndex((one) => one === argument),
    );
  return call && parameter && call.node.expression !== argument ? { call, parameter } : undefined;
}

/** What the types allow, and would fail on every row. */
export function hopelessArgument(scope: Scope, node: ts.Node): string | undefined {
  const place = ts.isStringLiteralLike(node) || ts.isSpreadElement(node) ? placeOf(scope, node) : undefined;
  if (place === undefined) return undefined;
  const { call, parameter } = place;
  if (!ts.isStringLiteralLike(node)) {
    const isConverted = call.declared.parameters.some((declared) => declared.includes('Exact'));
    return isConverted ? `\`${call.declared.name}\` takes its numbers one by one, and not with \`...\`.` : undefined;
  }
  if (call.namespace === 'Zones' && ['zone', 'from', 'to'].includes(parameter.name)) {
    return zoneRules(node.text) ? undefined : `\`${node.text}\` is not a time zone: ${ZONE_ADVICE}.`;
  }
  const isPattern = call.namespace === 'Dates' && ['pattern', 'others'].includes(parameter.name);
  const fault = isPattern ? faultOfPattern(call, node.text) : undefined;
  return fault && `The pattern \`${node.text}\` ${fault}.`;
}

function faultOfPattern({ member }: LibraryCall, pattern: string): string | undefined {
  const kind = (['date', 'time', 'timestamp'] as const).find((one) => member.toLowerCase().endsWith(one));
  if (kind) return patternFault(pattern, kind);
  const format = dateFormat(pattern);
  return 'fault' in format ? format.fault : undefined;
}

/** In place of the compiler's account of both overloads. */
export function wrongArgument(scope: Scope, node: ts.Node): string | undefined {
  const place = placeOf(scope, node);
  if (place === undefined) return undefined;
  const { name, type } = place.parameter;
  const alias = LIBRARY_TYPES.find((declared) => declared.startsWith(`type ${type} = `));
  const wanted = (alias?.slice(alias.indexOf('=') + 2, -1) ?? type).replaceAll('Exact', 'number').replaceAll("'", '"');
  return `\`${place.call.declared.name}\` cannot take \`${node.getText()}\` for \`${name}\`, which is \`${wanted}\`.`;
}

/** For a name such as `TalendDate.addDate`. */
export function inPlaceOfTalend(name: string): string | undefined {
  return LIBRARY_FUNCTIONS.find(({ talend }) => talend?.includes(name))?.name;
}
