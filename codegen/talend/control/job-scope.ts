// What every Java expression of a job can read: its context, `globalMap`, and the fields of Talend's class.

import type { Conversion } from '../conversion.ts';
import { addVariable, type Slot } from '../draft.ts';
import type { TalendNode } from '../item/process.ts';
import type { JavaScope } from '../java/scope.ts';
import { text, type JavaValue } from '../java/values.ts';
import { Unconvertible } from '../unconvertible.ts';
import { surelyPrecedes } from './certainty.ts';
import { defaultSetOf } from './contexts.ts';
import { offered } from './offers.ts';
import { planOf } from './plan.ts';
import { assignmentsOf, contextSlot, newSlot, readSlot, slotValue, type Site } from './variables.ts';

/** No key of `globalMap` that a job would use has a space in front. */
export const PID = ' pid';

export function jobScope(conversion: Conversion, reader: TalendNode): Omit<JavaScope, 'rows'> {
  const site = { conversion, node: reader };
  return { ...controlScope(site), global: (key) => globalValue(site, key, (value) => hoisted(site, key, value)) };
}

/** For the expressions of control nodes, which read counts and errors with no variable between. */
export function controlScope(site: Site, rows: JavaScope['rows'] = {}): JavaScope {
  return {
    rows,
    context: (name) => readSlot(site, contextSlot(site.conversion, name), `context.${name}`),
    global: (key) => globalValue(site, key, (value) => value),
    jobField: (name) => jobField(site.conversion, name),
  };
}

/** For the condition of a trigger, which is asked when its subjob has ended. */
export function conditionScope(conversion: Conversion, from: string): JavaScope {
  return {
    rows: {},
    context: (name) => slotValue(contextSlot(conversion, name)),
    global(key) {
      const [slot, offer] = [conversion.draft.globalSlots.get(key), offered(conversion, key)];
      if (offer && !isInLoopOf(conversion, offer.origin, from)) return offer.value;
      return slot ? slotValue(seenBy(conversion, slot, from)) : refuseUnset(key, from);
    },
    jobField: (name) => jobField(conversion, name),
  };
}

function globalValue(site: Site, key: string, carry: (fact: JavaValue) => JavaValue): JavaValue {
  const { conversion, node } = site;
  const [slot, offer] = [conversion.draft.globalSlots.get(key), offered(conversion, key)];
  if (offer && !isInLoopOf(conversion, offer.origin, node.name)) {
    if (offer.value.constant !== undefined) return offer.value;
    const { parts } = planOf(conversion.source);
    if (parts.of(offer.origin) !== parts.of(node.name)) return carry(offer.value);
    throw new Unconvertible(`\`${key}\` is known only when its subjob has ended. Read it in a later one.`);
  }
  return slot ? readSlot(site, seenBy(conversion, slot, node.name), key) : refuseUnset(key, node.name);
}

function seenBy({ source }: Conversion, slot: Slot, reader: string): Slot {
  return slot.setters.some((setter) => surelyPrecedes(source, setter, reader)) ? slot : { ...slot, mayBeNull: true };
}

function isInLoopOf({ source }: Conversion, loop: string, node: string): boolean {
  const { parts, repeated } = planOf(source);
  return repeated.get(parts.of(loop))?.has(node) === true;
}

function refuseUnset(key: string, reader: string): never {
  if (/_\d+_NB_LINE_(INSERTED|UPDATED|DELETED)$/.test(key))
    throw new Unconvertible(
      `\`${key}\` is not known here. Use \`counts\` of the link into that writer, which has all the rows that it took.`,
    );
  throw new Unconvertible(
    `Nothing that was converted puts \`${key}\` into \`globalMap\` before \`${reader}\` reads it.`,
  );
}

function hoisted({ conversion, node }: Site, key: string, value: JavaValue): JavaValue {
  const slot = fieldSlot(conversion, key, () => newSlot(conversion, key, value));
  for (const { variable, value: code } of assignmentsOf(slot, value))
    conversion.draft.hoisted.push({ origin: node.name, variable, code });
  return slotValue(slot);
}

function fieldSlot({ draft }: Conversion, name: string, create: () => Slot): Slot {
  const slot = draft.globalSlots.get(` ${name}`) ?? create();
  draft.globalSlots.set(` ${name}`, slot);
  return slot;
}

function jobField(conversion: Conversion, name: string): JavaValue | undefined {
  const { source, draft } = conversion;
  const textSlot = (variable: string): Slot => ({
    variable,
    type: 'String',
    mayBeNull: false,
    readers: [],
    setters: [],
  });
  const labelled = (value: string) => textSlot(addVariable(draft, name, { type: 'string', value }));
  switch (name) {
    case 'jobName':
      return text(source.name);
    case 'pid':
    case 'rootPid':
    case 'fatherPid':
      return slotValue(fieldSlot(conversion, 'pid', () => textSlot(addVariable(draft, 'pid', { type: 'string' }))));
    case 'contextStr':
      return slotValue(fieldSlot(conversion, name, () => namingItsSet(conversion, labelled(defaultSetOf(source)))));
    case 'projectName':
    case 'jobVersion':
      return slotValue(fieldSlot(conversion, name, () => textSlot(askFor(conversion, name))));
    default:
      return undefined;
  }
}

function askFor({ draft }: Conversion, name: string): string {
  const variable = addVariable(draft, name, { type: 'string' });
  draft.remarks.push({
    kind: 'note',
    text: `Talend's \`${name}\` is the variable \`${variable}\` here. Give it a value.`,
  });
  return variable;
}

function namingItsSet({ draft }: Conversion, slot: Slot): Slot {
  for (const [set, values] of Object.entries(draft.environments)) values[slot.variable] = set;
  return slot;
}
