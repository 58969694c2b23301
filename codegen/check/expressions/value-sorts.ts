import { ts } from 'ts-morph';
import type { Scope } from './scope.ts';

/** The sorts of value that decide what an expression can be used for. The first four are authoring types. */
export type ValueSort = 'number' | 'string' | 'boolean' | 'Uint8Array' | 'null' | 'any' | 'other';

const BY_FLAGS: readonly (readonly [ts.TypeFlags, ValueSort])[] = [
  [ts.TypeFlags.Any | ts.TypeFlags.Unknown, 'any'],
  [ts.TypeFlags.Null | ts.TypeFlags.VoidLike, 'null'],
  [ts.TypeFlags.NumberLike, 'number'],
  [ts.TypeFlags.StringLike, 'string'],
  [ts.TypeFlags.BooleanLike, 'boolean'],
];

export function sortsOf({ checker }: Scope, node: ts.Node): ReadonlySet<ValueSort> {
  const type = checker.getTypeAtLocation(node);
  const members = (type.isUnion() ? type.types : [type]).filter(({ flags }) => !(flags & ts.TypeFlags.Never));
  return new Set(
    members.map((member) => {
      const [, sort] = BY_FLAGS.find(([flags]) => member.flags & flags) ?? [];
      return sort ?? (member.getSymbol()?.name === 'Uint8Array' ? 'Uint8Array' : 'other');
    }),
  );
}
