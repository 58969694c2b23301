import { typeOf } from '../../model/values/column.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { PassedOn } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { valuesFor, type Assignment } from './evaluate.ts';

interface Call {
  readonly node: string;
  readonly values: readonly Assignment<object>[];
  readonly inherit?: boolean;
}

export function callJob({ control }: Subjob, { node, values, inherit = true }: Call): void {
  control?.last(async (flow) => {
    if (flow.onlyLooks) return;
    const computed = valuesFor(node, values, {});
    const given = values.map(({ variable: name, type }) => {
      return { name, text: formatValue(computed[name] ?? '', typeOf({ type })), origin: node, isChosen: true };
    });
    const failure = await flow.call(node, given, inherit);
    // The child's nodes and links are not on the caller's canvas.
    if (failure) throw new PassedOn({ message: failure.message, exitCode: failure.exitCode, node });
  });
}
