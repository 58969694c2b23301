// What the Java code of one node can read and assign.

import { isRepeated } from '../../control/overlap.ts';
import { contextSlot, setContext, setGlobal, type Assignment } from '../../control/variables.ts';
import type { Flow } from '../../conversion.ts';
import { blankOf } from '../../java/column-values.ts';
import type { Declared } from '../../java/conversions.ts';
import type { JavaScope } from '../../java/scope.ts';
import { GLOBAL } from '../../java/statements/targets.ts';
import { aType, NULL, present, text, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

export interface CodeSite {
  readonly step: Step;
  /** The flow whose rows the code runs for. */
  readonly input?: Flow;
  /** The flow whose columns it fills. */
  readonly output?: Flow;
}

const CONTEXT = 'context.';

export const isVariable = (key: string) => key.startsWith(CONTEXT) || key.startsWith(GLOBAL);
const nameIn = (key: string) => key.slice(key.indexOf('.') + 1);
export const keyOf = ({ connection }: Flow, { name }: TalendColumn) => `${connection.label}.${name}`;

/** What a field of Talend's row has at first. */
export function unassigned(column: TalendColumn): JavaValue {
  return column.type === 'Character' && isPrimitive(column) ? text('\0', column.type) : blankOf(column);
}

/** `name` is what TypeScript calls the input's row. */
export function rowsOf({ input, output }: CodeSite, name = 'row'): JavaScope['rows'] {
  return {
    ...(input && { [input.connection.label]: { name, columns: input.columns } }),
    ...(output && { [output.connection.label]: { name, columns: output.columns, read: unassigned } }),
  };
}

export function columnAt(flow: Flow | undefined, key: string): TalendColumn | undefined {
  return flow?.columns.find((column) => keyOf(flow, column) === key);
}

export function declaredAt({ step, input, output }: CodeSite, key: string, value?: JavaValue): Declared {
  const { conversion } = step;
  if (key.startsWith(CONTEXT)) return { type: contextSlot(conversion, nameIn(key)).type, nullable: true };
  if (key.startsWith(GLOBAL)) {
    const type = conversion.draft.globalSlots.get(nameIn(key))?.type ?? value?.type;
    if (type === undefined)
      throw new Unconvertible(`It reads \`${nameIn(key)}\` from \`globalMap\` before anything puts it there.`);
    if (value?.className) throw new Unconvertible(`No variable can hold ${aType(value)}.`);
    return { type: type === 'null' ? 'String' : type, nullable: true };
  }
  const column = columnAt(output, key) ?? columnAt(input, key);
  if (column === undefined) throw new Unconvertible(`It assigns to \`${key}\`, which is not known here.`);
  return { type: column.type, nullable: !isPrimitive(column) };
}

export function setVariable(step: Step, key: string, value: JavaValue): Assignment[] {
  return key.startsWith(CONTEXT) ? setContext(step, nameIn(key), value) : setGlobal(step, nameIn(key), value);
}

/** The value that a variable has before code that also sets it. */
export function earlierValue(step: Step, key: string, { type }: Declared): JavaValue {
  const [name, scope] = [nameIn(key), step.scope()];
  if (key.startsWith(CONTEXT)) return scope.context(name);
  // This only declares it, so that the next pass of a loop finds what this one has put.
  if (!step.conversion.draft.globalSlots.has(name)) setGlobal(step, name, { ...NULL, type }, false);
  const slot = step.conversion.draft.globalSlots.get(name);
  if (slot) takeOut(slot.setters, step);
  return scope.global(name);
}

/** As `setVariable`, for code that follows the variable from row to row by itself. */
export function setFollowed(step: Step, key: string, value: JavaValue): Assignment[] {
  const { draft, source } = step.conversion;
  const slot = (key.startsWith(CONTEXT) ? draft.contextSlots : draft.globalSlots).get(nameIn(key));
  if (!slot?.readers.includes(step.node.name)) return setVariable(step, key, value);
  takeOut(slot.readers, step);
  const wasTakenForPresent = !slot.mayBeNull && isRepeated(source, step.node.name);
  const assignments = setVariable(step, key, wasTakenForPresent ? present(value) : value);
  slot.readers.push(step.node.name);
  return assignments;
}

function takeOut(nodes: string[], { node }: Step): void {
  nodes.splice(0, nodes.length, ...nodes.filter((name) => name !== node.name));
}
