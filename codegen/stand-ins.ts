// For a job's tests: readers that give the rows of a file which the host wrote. Only their code is replaced, after the
// job has been planned, so columns, ports, order and partitioning are those of the real readers.

import { call, object, settingsObject } from '../components-lib/code.ts';
import type { Behaviour } from '../components-lib/component.ts';
import { takeReaderRows } from '../components-lib/read/reader-columns.ts';
import type { CheckedJob } from './pipeline.ts';
import type { Plan } from './plan/plan.ts';

/** `file` and `path` may hold `${variables}`. */
export interface StandIn {
  readonly node: string;
  readonly file: string;
  /** The reader's own path, if its rows depend on that. */
  readonly path?: string;
}

export function withStandIns(checked: CheckedJob, standIns: readonly StandIn[]): CheckedJob {
  const { plan } = checked;
  return plan === undefined || standIns.length === 0 ? checked : { ...checked, plan: () => replaced(plan(), standIns) };
}

function replaced(plan: Plan, standIns: readonly StandIn[]): Plan {
  const results = new Map(plan.resolved.results);
  for (const [node, result] of results) {
    const standIn = standIns.find((candidate) => candidate.node === node.name);
    if (standIn && result.behaviour) results.set(node, { ...result, behaviour: standingIn(result.behaviour, standIn) });
  }
  return { ...plan, resolved: { ...plan.resolved, results } };
}

function standingIn(real: Behaviour, { file, path }: StandIn): Behaviour {
  return {
    ...real,
    // A run would ask for their sizes.
    files: undefined,
    emit(emitter) {
      const reader = emitter.name();
      const own = settingsObject({ node: emitter.node, file: emitter.text(file), path: path && emitter.text(path) });
      const handlers = Object.entries(real.provides).map(([port, provided]) => {
        const order = provided.kind === 'read' ? provided.order : undefined;
        return [port, takeReaderRows(emitter, reader, order, port)] as const;
      });
      return {
        comment: 'give the rows of a test',
        setup: `const ${reader} = ${call(emitter.use('givenReader'), 'subjob', own)};`,
        drive: `await ${call(`${reader}.each`, 'stage', object(handlers))};`,
      };
    },
  };
}
