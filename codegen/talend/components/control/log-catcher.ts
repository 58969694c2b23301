// A tLogCatcher runs its flow once for each message. Here that happens after the job.

import { literal, member } from '../../../../components-lib/code.ts';
import { nodesIn, planOf } from '../../control/plan.ts';
import { addVariable } from '../../draft.ts';
import type { TalendNode } from '../../item/process.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import { columnTypeOf, type JavaType } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { computing, oneRow } from './control-step.ts';
import { numbersOf } from './messages.ts';

const KINDS = { CATCH_TWARN: 'warning', CATCH_TDIE: 'die', CATCH_JAVA_EXCEPTION: 'error' };
const FIELDS: Readonly<Record<string, string | undefined>> = {
  pid: 'pid',
  root_pid: 'rootPid',
  father_pid: 'fatherPid',
  job: 'jobName',
  context: 'contextStr',
};
/** Our nodes' names start with that of their Talend node. */
const ORIGIN = '(Text.extract(row.node, /^.*?_\\d+/) ?? row.node)';

export function tLogCatcher(step: Step): void {
  const { settings, conversion, node } = step;
  settings.ignore('CATCH_TACTIONFAILURE');
  const kinds = Object.entries(KINDS).flatMap(([name, kind]) => (settings.flag(name, true) ? [kind] : []));
  if (kinds.includes('warning')) refuseLateWarnings(step);
  const caught = new Map(
    Object.entries(fieldsOfMessage(step)).map(([name, [type, value]]) => {
      const variable = addVariable(conversion.draft, `${node.name}_${name}`, { type: columnTypeOf({ name, type }) });
      return [name, { variable, type, value }];
    }),
  );
  step.add({ component: 'after-job' }, 'after');
  const values = [...caught.values()].map(({ variable, value }) => ({ variable, value }));
  const loop = step
    .add({ component: 'run-messages', ...(kinds.length < 3 && { kinds }) })
    .into({ component: 'for-each', values }, 'each');
  const once = oneRow(step);
  const valueOf = (name: string): JavaValue | undefined => {
    const [field, job] = [caught.get(name), Object.hasOwn(FIELDS, name) ? FIELDS[name] : undefined];
    return field
      ? computed(member('context', field.variable), field.type)
      : job
        ? step.scope().jobField(job)
        : undefined;
  };
  once
    .into(
      computing(step.columns(), ({ name }) => valueOf(name)),
      'row',
    )
    .give();
  conversion.draft.triggers.push({ from: loop.node, on: 'body', to: once.node });
  step.note("Its flow runs after the job, once for each message. Errors have Millrace's words, and `project` is null.");
}

function fieldsOfMessage(step: Step): Record<string, readonly [JavaType, string]> {
  const speakers = step.conversion.source.nodes.filter(({ component }) => /^(tWarn|tDie)$/.test(component));
  const chosen = (name: 'priority' | 'code', ofError: number) => {
    const numberOf = (node: TalendNode) => step.constant(numbersOf(node)[name]);
    const cases = speakers.map((node) => `${ORIGIN} === ${literal(node.name)} ? ${Number(numberOf(node))} : `);
    return cases.length > 0 ? `row.kind === 'error' ? ${ofError} : ${cases.join('')}${ofError}` : String(ofError);
  };
  return {
    moment: ['Date', 'row.moment'],
    type: ['String', "row.kind === 'error' ? 'Java Exception' : row.kind === 'die' ? 'tDie' : 'tWarn'"],
    origin: ['String', ORIGIN],
    message: ['String', 'row.message'],
    priority: ['Integer', chosen('priority', 6)],
    code: ['Integer', chosen('code', 1)],
  };
}

function refuseLateWarnings({ conversion: { source, flows }, node }: Step): void {
  const warners = source.nodes.filter(({ component }) => component === 'tWarn');
  const perRow = warners.find(({ name }) => flows.some(({ connection }) => connection.target === name));
  if (perRow)
    throw new Unconvertible(
      `It catches \`${perRow.name}\` for each row, and here only 100 such warnings are kept. Link those rows to the flow.`,
    );
  const own =
    planOf(source)
      .roots.map(nodesIn)
      .find((nodes) => nodes.includes(node)) ?? [];
  if (warners.length > 0 && own.some(({ component }) => component === 'tDie'))
    throw new Unconvertible(
      'It may end the job at a warning, and here its flow runs only after the job. Use a die in place of that warning.',
    );
}
