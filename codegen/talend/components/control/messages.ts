// tWarn and tDie.

import { controlScope } from '../../control/job-scope.ts';
import { offer } from '../../control/offers.ts';
import type { TalendNode } from '../../item/process.ts';
import { asText } from '../../java/conversions.ts';
import { translate } from '../../java/translate.ts';
import { computed } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { controlValue } from './control-step.ts';

/** The priority and the code of a tWarn or a tDie, as Java. */
export function numbersOf({ component, parameters }: TalendNode): { priority: string; code: string } {
  const [priority, code] = component === 'tDie' ? ['5', '4'] : ['4', '42'];
  return {
    priority: parameters.get('PRIORITY')?.value.trim() || priority,
    code: parameters.get('CODE')?.value.trim() || code,
  };
}

const messageOf = (step: Step) => asText(controlValue(step, step.settings.raw('MESSAGE').trim() || '""'));

export function tWarn(step: Step): void {
  const message = messageOf(step);
  const node = { component: 'warn', message: message.code };
  if (step.inputs.length > 0) {
    step.from().into(node).give();
    return;
  }
  step.add(node);
  const { priority, code } = numbersOf(step.node);
  if (message.constant !== undefined) offer(step, 'WARN_MESSAGES', message);
  if (/^\d+$/.test(code)) offer(step, 'WARN_CODE', computed(code, 'Integer'));
  if (/^\d+$/.test(priority)) offer(step, 'WARN_PRIORITY', computed(priority, 'Integer'));
}

export function tDie(step: Step): void {
  const { constant: code } = translate(numbersOf(step.node).code, controlScope(step));
  if (code === 0)
    throw new Unconvertible('It ends the job with the code 0, as a success. Lead round the rest with an if trigger.');
  const isKept = typeof code === 'number' && code !== 2 && code >= 1 && code <= 125;
  if (!isKept) step.note('The job exits with 1, since an exit code here is fixed, and is 1 or from 3 to 125.');
  const hasPostjob = step.conversion.source.nodes.some(({ component }) => component === 'tPostjob');
  if (step.settings.flag('EXIT_JVM') && hasPostjob) step.note('The tPostjob still runs. Talend exited at once.');
  const node = { component: 'die', message: messageOf(step).code, ...(isKept && code !== 1 && { exitCode: code }) };
  if (step.inputs.length > 0) step.from().into(node);
  else step.add(node);
}
