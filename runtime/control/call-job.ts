import { typeOf } from '../../model/values/column.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { PassedOn } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { valuesFor, type Assignment } from './evaluate.ts';

interface Call {
  readonly node: string;
  readonly values: readonly Assignment<object>[];
  readonly inherit?: boolean;
  readonly environment?: string;
  readonly onError?: 'fail' | 'continue';
  readonly exitVariable?: string;
}

export function callJob({ control }: Subjob, call: Call): void {
  const { node, values, inherit = true, environment, onError, exitVariable } = call;
  control?.last(async (flow) => {
    if (flow.onlyLooks) return;
    const computed = valuesFor(node, values, {});
    const given = values.map(({ variable: name, type }) => {
      return { name, text: formatValue(computed[name] ?? '', typeOf({ type })), origin: node, isChosen: true };
    });
    const failure = await flow.call(node, given, inherit, environment);
    if (exitVariable !== undefined) flow.context.assign(exitVariable, failure ? (failure.exitCode ?? 1) : 0);
    if (failure && onError === 'continue' && flow.mayGoOn()) {
      flow.warn(node, 'the job that it called has failed, and this one goes on.');
      return;
    }
    // The child's nodes and links are not on the caller's canvas.
    if (failure) throw new PassedOn({ message: failure.message, exitCode: failure.exitCode, node });
  });
}
