// The function that takes a map's main row: its names, and the small pieces that it is written from.

import type { SettingPath } from '../../../model/diagnostic.ts';
import { call, literal } from '../../code.ts';
import type { Emitter, LocalNames } from '../../emitter.ts';
import type { Expression, ExpressionAt } from '../../expression.ts';
import type { LinkedMap } from './map-expressions.ts';

export interface MapBody {
  readonly emitter: Emitter;
  readonly map: LinkedMap;
  readonly local: LocalNames;
  /** For a value in a block that holds no other such block. Blocks side by side use the same names. */
  readonly inBlock: LocalNames;
  /** The identifier of each row, variable and `error`. */
  readonly scope: Map<string, string>;
  isPlain(path: SettingPath): boolean;
  code(path: SettingPath): string;
  /** The expressions whose code has been asked for. */
  readonly written: readonly Expression[];
  /** The variable that says what is being computed, for a row error's message. */
  readonly step: string;
  /** The statement to put before these expressions. Plain columns cannot fail, and need none. */
  announce(label: string, ...paths: SettingPath[]): string | undefined;
  /** Declares `step`, if the statements written so far use it. */
  declareStep(): string | undefined;
  /** Wraps the statements made by `write` if they can have a row error. By default, that fails the job. */
  guarded(write: () => string, handle?: (thrown: string) => string): string;
}

export function mapBody(emitter: Emitter, map: LinkedMap, expressionAt: ExpressionAt): MapBody {
  const local = emitter.locals();
  const scope = new Map(
    [map.main, ...map.lookups.map(({ input }) => input)].map(({ name }) => [name, emitter.input(name).row]),
  );
  const step = local('step');
  const isPlain = (path: SettingPath) => expressionAt(path).plain !== undefined;
  const failJob = (thrown: string) =>
    `throw ${call(emitter.use('rowFailure'), emitter.node, step, thrown, emitter.input(map.main.name).row)};`;
  const inBlocks = new Map<string, string>();
  const written: Expression[] = [];
  let announced = 0;
  return {
    emitter,
    map,
    local,
    inBlock(wanted) {
      const name = inBlocks.get(wanted) ?? local(wanted);
      inBlocks.set(wanted, name);
      return name;
    },
    scope,
    step,
    isPlain,
    written,
    code(path) {
      written.push(expressionAt(path));
      return emitter.expression(expressionAt(path), scope);
    },
    announce(label, ...paths) {
      if (paths.every(isPlain)) return undefined;
      announced++;
      return `${step} = ${literal(label)};`;
    },
    declareStep: () => (announced > 0 ? `let ${step} = '';` : undefined),
    guarded(write, handle = failJob) {
      const before = announced;
      const statements = write();
      if (announced === before) return statements;
      const thrown = local('thrown');
      return `try { ${statements} } catch (${thrown}) { ${handle(thrown)} }`;
    },
  };
}
