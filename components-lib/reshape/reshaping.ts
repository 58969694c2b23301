// What the reshaping components share.

import { z } from 'zod';
import type { Provision } from '../../model/provision.ts';
import { columnOf } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import { settingsObject } from '../code.ts';
import type { Surroundings } from '../component.ts';
import type { Emitter, NodeCode, RuntimeName } from '../emitter.ts';
import { poolSetting } from '../pool.ts';
import { rejectPort } from '../reject-port.ts';

export const groupBy = z
  .array(columnOf('in'))
  .default([])
  .meta({ title: 'Group by', description: 'Each key gives one row. Null is a key. Columns that are not named go.' });

export const delimiterSettings = {
  delimiter: z
    .string()
    .min(1)
    .optional()
    .meta({
      title: 'Delimiter',
      description: 'Any text that stands between the values.',
      default: ',',
      editor: 'delimiter',
      when: { by: ['delimiter'] },
    }),
  quote: z
    .string()
    .regex(/^\S$/u, 'must be one character, and no space')
    .optional()
    .meta({
      title: 'Quote',
      description: 'Such as ". It stands around a value that holds the delimiter, and twice for itself.',
      when: { by: ['delimiter'] },
    }),
};

export function checkQuote(surroundings: Surroundings, given: { delimiter?: string; quote?: string }): void {
  const { delimiter = ',', quote } = given;
  if (quote !== undefined && delimiter.includes(quote)) surroundings.fault(['quote'], 'is part of the delimiter.');
}

/** The outputs of a node that refuses rows as they come. */
export function withRejects(surroundings: Surroundings, columns: readonly Column[], provision: Provision) {
  const rejects: Provision = { kind: 'kept', link: surroundings.input('in').name };
  return {
    outputs: { out: columns, reject: rejectPort(surroundings).columns },
    provides: { out: provision, reject: rejects },
  };
}

/** Rejects leave while rows come in, so a node that has any must stay in the stage that feeds it. */
export function groupingShape(surroundings: Surroundings): 'per-row' | 'blocking' {
  return surroundings.isLinked('reject') ? 'per-row' : 'blocking';
}

/** Creates the node's runtime part with its `own` settings, and gives it each row. */
export function reshapingCode(
  emitter: Emitter,
  surroundings: Surroundings,
  create: RuntimeName,
  own: object,
): { state: string; code: Pick<NodeCode, 'setup' | 'onRow'> } {
  const state = emitter.name();
  const [input, out] = [emitter.input(surroundings.input('in').name), emitter.output('out')];
  const wiring = {
    node: emitter.node,
    input: input.columns(),
    output: out.columns(),
    onRow: out.handler,
    onReject: rejectPort(surroundings).handler(emitter),
    ...poolSetting(emitter),
  };
  const call = `${emitter.use(create)}<${input.type}, ${out.type}>(subjob, ${settingsObject(wiring, own)})`;
  return {
    state,
    code: { setup: `const ${state} = ${call};`, onRow: { [input.link]: `${state}.add(${input.row});` } },
  };
}

export function groupingCode(
  emitter: Emitter,
  surroundings: Surroundings,
  create: RuntimeName,
  own: object,
): Omit<NodeCode, 'comment'> {
  const { state, code } = reshapingCode(emitter, surroundings, create, own);
  const end = `await ${state}.finish(stage);`;
  return { ...code, ...(groupingShape(surroundings) === 'blocking' ? { drive: end } : { finish: end }) };
}
