import type { RuntimeName } from '../../../components-lib/emitter.ts';
import type { CodePart } from '../../../components-lib/expression.ts';

export type Code = readonly CodePart[];

export function joined(pieces: readonly Code[], separator: string): Code {
  return pieces.flatMap((piece, at) => (at === 0 ? piece : [separator, ...piece]));
}

/** A call of a runtime function, or of a function in one of its namespaces. */
export function runtimeCall(callee: RuntimeName | readonly [RuntimeName, string], ...args: Code[]): Code {
  const head: Code = typeof callee === 'string' ? [{ runtime: callee }] : [{ runtime: callee[0] }, `.${callee[1]}`];
  return [...head, '(', ...joined(args, ', '), ')'];
}

export function exactCall(name: string, ...args: Code[]): Code {
  return runtimeCall(['exact', name], ...args);
}
