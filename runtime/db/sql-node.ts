// What the nodes that run SQL of the user's share.

import { typeOf, type Value } from '../../model/values/column.ts';
import type { DatabaseSettings, Parameter } from './driver.ts';

export interface SqlNodeSettings extends DatabaseSettings {
  /** The context variables that `:name` may bind. */
  readonly parameters?: Readonly<Record<string, { readonly type: string; readonly value: Value }>>;
}

export function variableParameters({ parameters = {} }: SqlNodeSettings): ReadonlyMap<string, Parameter> {
  return new Map(
    Object.entries(parameters).map(([name, { type, value }]) => [name, { type: typeOf({ type }), value }]),
  );
}

/** Passes each message on only the first time, since a statement may run for every row. */
export function onceEach(note: (message: string) => void): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.size < said.add(message).size) note(message);
  };
}
