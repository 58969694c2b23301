import { member } from '../../../../components-lib/code.ts';
import type { Pipe, Tail } from '../../step.ts';

export interface MadeColumn {
  readonly name: string;
  /** An expression, in which the rows go by the name of the pipe's link. */
  readonly value: string;
  /** A plain column needs none. */
  readonly type?: string;
}

/** The simplest node that makes these columns from those that are `given`. Undefined if they are the same. */
export function reshaped(
  pipe: Pipe,
  given: readonly string[],
  made: readonly MadeColumn[],
  role: string,
): Tail | undefined {
  const sources = made.map(({ value }) => given.find((name) => member(pipe.link, name) === value));
  if (made.length === given.length && made.every(({ name }, at) => name === given[at] && name === sources[at]))
    return undefined;
  if (sources.includes(undefined)) {
    const columns = made.map(({ name, value, type }, at) => ({ name, value, ...(!sources[at] && { type }) }));
    return pipe.into({ component: 'map', outputs: [{ name: 'out', columns }] }, role);
  }
  const columns = made.map(({ name }, at) => ({ column: sources[at], ...(name !== sources[at] && { name }) }));
  return pipe.into({ component: 'select', columns }, role);
}
