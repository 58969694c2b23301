// tChronometerStart, tChronometerStop and tSleep.

import { literal } from '../../../../components-lib/code.ts';
import { setGlobal, slotValue } from '../../control/variables.ts';
import { asText } from '../../java/conversions.ts';
import { tight } from '../../java/typescript.ts';
import { computed, isWhole, present } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { controlValue, isMentioned, refuseRows } from './control-step.ts';

const NOW = computed("Dates.between('1970-01-01 00:00:00', Dates.now(), 'millisecond')", 'Long');
const ELAPSED = 'run.elapsedMs';

/** What a later tChronometerStop measures from, and the time of day if anything reads it. */
function marks(step: Step, time: string) {
  const { name } = step.node;
  const key = `${name}_${time}`;
  const isStart = step.conversion.source.nodes.some(({ parameters }) => parameters.get('STARTER')?.value === name);
  return [
    ...(isStart ? setGlobal(step, `${name}_elapsed`, computed(ELAPSED, 'Long')) : []),
    ...(isMentioned(step.conversion.source, key) ? setGlobal(step, key, NOW) : []),
  ];
}

export function tChronometerStart(step: Step): void {
  refuseRows(step);
  const values = marks(step, 'STARTTIME');
  if (values.length > 0) step.add({ component: 'set-variables', values });
}

export function tChronometerStop(step: Step): void {
  const { settings, node } = step;
  refuseRows(step);
  settings.ignore('SINCE_BEGINNING');
  const since = settings.flag('SINCE_STARTER') ? ` - ${startOf(step)}` : '';
  const key = `${node.name}_DURATION`;
  step.add({
    component: 'set-variables',
    values: [...setGlobal(step, key, computed(ELAPSED + since, 'Long')), ...marks(step, 'STOPTIME')],
  });
  const [named, readable] = [settings.flag('DISPLAY_COMPONENT_NAME', true), settings.flag('DISPLAY_READABLE_DURATION')];
  if (!settings.flag('DISPLAY', true)) return;
  const time = step.scope().global(key).code;
  const caption = step.java(settings.raw('CAPTION').trim() || '""');
  const pieces = [
    ...(named ? [literal(`[ ${node.name} ]  `)] : []),
    ...(readable ? [`'   ' + Math.trunc(${time} / 1000) + 'seconds   '`] : []),
    ...(caption.constant === '' ? [] : [tight(asText(caption).code)]),
    `'  ' + ${time} + ' milliseconds'`,
  ];
  step.add({ component: 'run-code', code: `print(${pieces.join(' + ')});` }, 'print');
}

function startOf({ settings, conversion }: Step): string {
  const starter = settings.raw('STARTER');
  const slot = conversion.draft.globalSlots.get(`${starter}_elapsed`);
  if (slot === undefined) throw new Unconvertible(`It measures from \`${starter}\`, which does not run before it.`);
  return slotValue(slot).code;
}

export function tSleep(step: Step): void {
  refuseRows(step);
  const seconds = controlValue(step, step.settings.raw('PAUSE', '1'));
  if (!isWhole(seconds)) throw new Unconvertible('Its pause is no whole number.');
  step.add({ component: 'wait', seconds: present(seconds).code });
}
