// Turns the rows of a loop into passes.

import { member } from '../../../../components-lib/code.ts';
import { planOf } from '../../control/plan.ts';
import { setGlobal } from '../../control/variables.ts';
import type { Flow } from '../../conversion.ts';
import { nodeNamed } from '../../item/process.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import { DEAD_END } from '../../loose-ends.ts';
import { Step, type Pipe, type Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { isMentioned } from './control-step.ts';
import { rowOfPass } from './iterate-to-flow.ts';

/** By their keys in `globalMap`: the values of one pass, from the row of that name. */
export type PassValues = Readonly<Record<string, (row: string) => JavaValue>>;

/** `counter` is the key for the number of the pass. It gives a link that has a row for each pass. */
export function repeat(step: Step, rows: Tail | Flow, given: PassValues, counter?: string): string {
  const { source } = step.conversion;
  const { parts } = planOf(source);
  const others = { ...source, nodes: source.nodes.filter((node) => node !== step.node) };
  let pipe = 'connection' in rows ? step.from(rows) : rows;
  const values = Object.entries(given).filter(([key]) => isMentioned(others, key));
  if (counter !== undefined && isMentioned(others, counter)) {
    pipe = pipe.into({ component: 'number-rows', name: counter }, 'count');
    values.push([counter, (row) => computed(member(row, counter), 'Integer')]);
  }
  const [loop] = parts.outOf(step.node.name).filter(({ connector }) => connector === 'ITERATE');
  const direct = loop && parts.isDirect(loop) ? nodeNamed(source, loop.target) : undefined;
  if (direct) {
    const { link } = pipe;
    feed(step, pipe, new Step(direct, step.conversion), new Map(values.map(([key, valueIn]) => [key, valueIn(link)])));
  } else if (loop) {
    const assigned = values.flatMap(([key, valueIn]) => setGlobal(step, key, valueIn('row'), true));
    alone(step, pipe).into({ component: 'for-each', values: assigned });
  } else if (values.length > 0) {
    pipe.into({
      component: 'set-variables',
      values: values.flatMap(([key, valueIn]) => setGlobal(step, key, valueIn('row'), false)),
    });
  } else {
    pipe.into(DEAD_END);
  }
  return pipe.link;
}

function feed(loop: Step, pipe: Pipe, taker: Step, values: ReadonlyMap<string, JavaValue>): void {
  const scope = taker.scope();
  const map = rowOfPass(taker, { ...scope, global: (key) => values.get(key) ?? scope.global(key) });
  const { nodes } = loop.conversion.draft;
  const tail = pipe.into(map, 'row');
  nodes.set(tail.node, { node: map, origin: taker.node.name });
  tail.give(taker.outputs('FLOW'));
}

/** A subjob has one body at most, so the rows of a second loop wait for a subjob of their own. */
export function alone(step: Step, pipe: Pipe): Pipe {
  const { source, draft } = step.conversion;
  const part = planOf(source).parts.of(step.node.name);
  const isSecond = [...draft.nodes.values()].some(
    ({ node, origin }) => node.component === 'for-each' && part.some(({ name }) => name === origin),
  );
  refuseSharedTarget(step, isSecond);
  if (!isSecond) return pipe;
  return step.add({ component: 'kept-rows', from: pipe.into({ component: 'keep-rows' }, 'keep').node }, 'kept');
}

/** Talend runs a pass as each row comes, in turns with the rest of the subjob. Here they run one after another. */
function refuseSharedTarget({ conversion: { source }, node }: Step, isSecond: boolean): void {
  const { parts, repeated } = planOf(source);
  const part = parts.of(node.name);
  const inner = source.nodes.filter(({ name }) => repeated.get(part)?.has(name));
  const targetOf = ({ parameters }: typeof node) => (parameters.get('FILENAME') ?? parameters.get('TABLE'))?.value;
  const writers = [...part, ...(isSecond ? inner : [])].filter(
    (one) => one.component.includes('Output') && targetOf(one),
  );
  const shared = writers.find((writer) =>
    inner.some((other) => other !== writer && targetOf(other) === targetOf(writer)),
  );
  if (shared)
    throw new Unconvertible(
      `Its passes use what \`${shared.name}\` writes, in turns with that. Here they would run one after the other.`,
    );
}
