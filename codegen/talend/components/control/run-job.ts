import { member } from '../../../../components-lib/code.ts';
import type { Variable } from '../../../../model/job.ts';
import { contextVariablesOf, defaultSetOf, type ContextVariable } from '../../control/contexts.ts';
import { controlScope } from '../../control/job-scope.ts';
import { offer } from '../../control/offers.ts';
import { secretVariable } from '../../control/secrets.ts';
import { asHeldText, relocated, type Assignment } from '../../control/variables.ts';
import { addVariable, emptyDraft } from '../../draft.ts';
import type { TalendJob } from '../../item/process.ts';
import { stored } from '../../java/column-values.ts';
import { computed, present, type JavaValue } from '../../java/values.ts';
import { mentions } from '../../names.ts';
import { columnTypeOf } from '../../schema.ts';
import { withoutQuotes } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { childReferenceOf } from './child-job.ts';
import { controlValue, isMentioned } from './control-step.ts';
import { alone } from './repeat.ts';

interface Passed extends Assignment {
  /** Of a variable that could hold the value. */
  readonly declaration: Variable;
}

export function tRunJob(step: Step): void {
  const { settings, conversion, node } = step;
  if (step.outputs().length > 0)
    throw new Unconvertible('It takes the rows of its child. Have the child write them to a file, and read that.');
  if (settings.flag('USE_DYNAMIC_JOB'))
    throw new Unconvertible('It chooses its child as it runs. Call each by a run-job of its own, behind if triggers.');
  settings.ignore(
    'USE_INDEPENDENT_PROCESS',
    'PRINT_PARAMETER',
    'PROPAGATE_CHILD_RESULT',
    'TRANSMIT_ORIGINAL_CONTEXT',
    'CACHE_CHILD_JOB',
  );
  settings.ignore(
    'USE_CHILD_JVM_SETTING',
    'USE_CUSTOM_JVM_SETTING',
    'USE_EXTRA_CLASSPATH',
    'USE_BASE64',
    'LOAD_CONTEXT_FROM_FILE',
  );
  const { path, job } = childOf(step);
  const wanted = withoutQuotes(settings.raw('PROCESS:PROCESS_TYPE_CONTEXT'));
  const exitVariable = isMentioned(conversion.source, `${node.name}_CHILD_RETURN_CODE`)
    ? addVariable(conversion.draft, `${node.name}_CHILD_RETURN_CODE`, { type: 'int', value: 0 })
    : undefined;
  const { values, inherit } = passed(step, job);
  const loop = step.inputs.length > 0 ? loopOverRows(step, values) : undefined;
  const given = (loop?.values ?? values).map(({ variable, value }) => ({ variable, value }));
  const call = step.add({
    component: 'run-job',
    job: path,
    environment: wanted !== '' && job.contexts.has(wanted) ? wanted : defaultSetOf(job),
    ...(given.length > 0 && { values: given }),
    ...(!inherit && { inherit }),
    ...(!settings.flag('DIE_ON_CHILD_ERROR', true) && { onError: 'continue' }),
    ...(exitVariable && { exitVariable }),
  });
  if (loop) conversion.draft.triggers.push({ from: loop.node, on: 'body', to: call.node });
  if (exitVariable) offer(step, 'CHILD_RETURN_CODE', computed(member('context', exitVariable), 'Integer'));
}

/** With an input, it calls the child for each row. What it passes of the row goes through variables of this job. */
function loopOverRows(step: Step, passing: readonly Passed[]): { node: string; values: Passed[] } {
  const ofRow: Assignment[] = [];
  const values = passing.map((one) => {
    if (!mentions(one.value, 'row')) return one;
    const variable = addVariable(step.conversion.draft, `${step.node.name}_${one.variable}`, one.declaration);
    ofRow.push({ variable, value: one.value });
    return { ...one, value: member('context', variable) };
  });
  return { node: alone(step, step.from()).into({ component: 'for-each', values: ofRow }, 'each').node, values };
}

function childOf(step: Step): { path: string; job: TalendJob } {
  const { settings, conversion } = step;
  const { id, name } = childReferenceOf(settings);
  const child = conversion.project.child({ id, name });
  if (child === undefined)
    throw new Unconvertible(
      `It runs the job \`${name}\`, which is not among those imported. Import the whole project.`,
    );
  const version = settings.raw('PROCESS:PROCESS_TYPE_VERSION');
  if (/^\d/.test(version)) step.note(`It named version ${version} of \`${name}\`, and runs the latest here.`);
  return child;
}

function passed(step: Step, child: TalendJob): { values: Passed[]; inherit: boolean } {
  const { draft } = step.conversion;
  const names = emptyDraft();
  const variables = contextVariablesOf(child).map((one) => ({
    ...one,
    variable: addVariable(names, one.name, { type: 'string' }),
  }));
  const given = new Map(
    step.settings
      .table('CONTEXTPARAMS')
      .map((row) => [withoutQuotes(row.PARAM_NAME_COLUMN ?? ''), row.PARAM_VALUE_COLUMN ?? '']),
  );
  const passesAll = step.settings.flag('TRANSMIT_WHOLE_CONTEXT');
  // Inheriting goes by our names, so it must not take in a variable that was no part of Talend's context.
  const inherit =
    passesAll &&
    variables.every(
      ({ name, variable }) =>
        draft.contextSlots.get(name)?.variable === (draft.context.has(variable) ? variable : undefined),
    );
  const values = variables.flatMap((one) => {
    const [java, own] = [given.get(one.name), passesAll ? draft.contextSlots.get(one.name) : undefined];
    const isNeeded = own !== undefined && (!inherit || (own.mayBeNull && isMentioned(child, `context.${one.name}`)));
    const value = java?.trim()
      ? parameter(step, one, java)
      : isNeeded
        ? controlScope(step).context(one.name)
        : undefined;
    if (value === undefined) return [];
    const declaration = { type: one.isText ? 'string' : columnTypeOf(one), ...(one.isSecret && { secret: true }) };
    return [{ variable: one.variable, value: codeFor(step, one, value), declaration }];
  });
  return { values, inherit };
}

function parameter(step: Step, { name, isSecret }: ContextVariable, java: string): JavaValue {
  if (!isSecret || /^[\s(]*(\(String\)\s*)?(context\.|globalMap\.get\()[\w."()\s]+$|^\s*[a-z]\w*\.\w+\s*$/i.test(java))
    return controlValue(step, java);
  return computed(member('context', secretVariable(step.conversion, `${step.node.name}_${name}`)), 'String');
}

function codeFor({ conversion }: Step, { name, type, isText }: ContextVariable, value: JavaValue): string {
  if (value.type === 'null' && !isText)
    throw new Unconvertible(`It passes null as \`${name}\`, and a variable is never null here.`);
  const held = { ...value, code: stored(relocated(conversion, value), { name, type, nullable: true, isKey: false }) };
  return isText ? asHeldText(held) : present(held).code;
}
