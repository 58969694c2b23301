// Reads and sets context variables and the keys of `globalMap`. Ours are never null, and change only between subjobs.

import { member } from '../../../components-lib/code.ts';
import { flowsInto, type Conversion } from '../conversion.ts';
import { addVariable, type Slot } from '../draft.ts';
import type { TalendNode } from '../item/process.ts';
import { stored } from '../java/column-values.ts';
import { binary, template, tight } from '../java/typescript.ts';
import { isWhole, type JavaValue } from '../java/values.ts';
import { readsMember } from '../names.ts';
import { columnTypeOf, type JavaType } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { changesUnder, isRepeated } from './overlap.ts';
import { concealed } from './secrets.ts';

/** An item of the `values` of `set-variables` or `for-each`. */
export interface Assignment {
  readonly variable: string;
  readonly value: string;
}

/** A `Step` is one. */
export interface Site {
  readonly conversion: Conversion;
  readonly node: TalendNode;
}

/** What a variable holds while its value is null. Text has what Java would join into other text. */
const BLANKS: Readonly<Record<string, string | undefined>> = {
  string: "'null'",
  int: '0',
  double: '0',
  'decimal(38,18)': '0',
  boolean: 'false',
  timestamp: "'1970-01-01 00:00:00'",
};

export function slotValue({ variable, type, isText, nullFlag, mayBeNull, fault }: Slot): JavaValue {
  if (fault !== undefined) throw new Unconvertible(fault);
  const held = member('context', variable);
  const narrowed = (code: string) => (type === 'Float' ? `Java.float(${code})` : code);
  if (isText) return { code: fromText(held, type, narrowed), type, mayBeNull: true };
  const pieces = type === 'String' || (isWhole({ type }) && !mayBeNull) ? { pieces: [{ variable }] } : {};
  if (!mayBeNull || nullFlag === undefined) return { code: narrowed(held), type, mayBeNull: false, ...pieces };
  return { code: `(${member('context', nullFlag)} ? null : ${narrowed(held)})`, type, mayBeNull, ...pieces };
}

function fromText(text: string, type: JavaType, narrowed: (code: string) => string): string {
  const given = `Nulls.ifBlank(${text})`;
  if (isWhole({ type })) return `Numbers.parse(${given})`;
  if (type === 'Date') return `Dates.parseTimestamp(${given}, 'yyyy-MM-dd HH:mm:ss', 'yyyy-MM-dd HH:mm:ss.SSS')`;
  if (type === 'Boolean') return `(${text} === '' ? null : /^(true|1)$/i.test(${text}))`;
  if (type === 'Float' || type === 'Double')
    return `(${text} === '' ? null : ${narrowed(`Number(Numbers.parse(${text}))`)})`;
  if (type === 'DecimalText' || type === 'Character') return given;
  throw new Unconvertible(`No variable can hold a value of the type ${type}.`);
}

export function readSlot({ conversion, node }: Site, slot: Slot, name: string): JavaValue {
  for (const setter of slot.setters) refuseOverlap(conversion, name, setter, node.name);
  slot.readers.push(node.name);
  return slotValue(slot);
}

function refuseOverlap({ source }: Conversion, name: string, setter: string, reader: string): void {
  if (!changesUnder(source, setter, reader)) return;
  throw new Unconvertible(
    `\`${setter}\` changes \`${name}\` while rows pass through \`${reader}\`, which reads it. Here a variable changes only between subjobs, so carry the value in a column.`,
  );
}

export function contextSlot({ draft }: Conversion, name: string): Slot {
  const slot = draft.contextSlots.get(name);
  if (slot === undefined) throw new Unconvertible(`The job has no context variable \`${name}\`.`);
  return slot;
}

/** `context.NAME = value`. The caller puts the result into a node that sets variables. */
export function setContext(site: Site, name: string, value: JavaValue): Assignment[] {
  const slot = contextSlot(site.conversion, name);
  const column = { name, type: slot.type, nullable: true, isKey: false };
  const isSecret = site.conversion.draft.context.get(slot.variable)?.secret === true;
  const given = concealed(site.conversion, name, relocated(site.conversion, value), isSecret);
  return assign(site, slot, `context.${name}`, { ...given, code: stored(given, column) });
}

/** `globalMap.put(key, value)`, likewise. `isSure` says that it has a value wherever it is read, even if no row comes. */
export function setGlobal(site: Site, key: string, value: JavaValue, isSure = !hasRows(site)): Assignment[] {
  const { draft } = site.conversion;
  const given = concealed(site.conversion, key, relocated(site.conversion, value));
  const slot = draft.globalSlots.get(key) ?? newSlot(site.conversion, key, { ...given, mayBeNull: !isSure });
  draft.globalSlots.set(key, slot);
  if (given.type !== 'null' && given.type !== slot.type)
    throw new Unconvertible(
      `\`${key}\` in \`globalMap\` is ${slot.type} in one place and ${given.type} in another. Use two keys.`,
    );
  return assign(site, slot, key, given);
}

function hasRows({ conversion, node }: Site): boolean {
  return flowsInto(conversion, node.name).length > 0;
}

export function newSlot({ draft }: Conversion, name: string, { type: given, code, mayBeNull }: JavaValue): Slot {
  const type = given === 'null' ? 'String' : given;
  const secret = [...draft.context].some(([other, variable]) => variable.secret && readsMember(code, 'context', other));
  const variable = addVariable(draft, name, { type: columnTypeOf({ name, type }), ...(secret && { secret }) });
  const nullFlag = addVariable(draft, `${variable}_isNull`, { type: 'boolean', value: true });
  return { variable, type, nullFlag, mayBeNull, readers: [], setters: [] };
}

/** Text that starts as an absolute path gets its new root. */
export function relocated({ project }: Conversion, value: JavaValue): JavaValue {
  const [start, ...rest] = value.pieces ?? [];
  if (typeof start !== 'string' || project.mapPath(start) === start) return value;
  const parts = rest.map((piece) => (typeof piece === 'string' ? piece : { code: member('context', piece.variable) }));
  return { code: template([project.mapPath(start), ...parts]), type: 'String', mayBeNull: false };
}

function assign({ conversion, node }: Site, slot: Slot, name: string, value: JavaValue): Assignment[] {
  for (const reader of slot.readers) refuseOverlap(conversion, name, node.name, reader);
  slot.setters.push(node.name);
  if (slot.isText) return [{ variable: slot.variable, value: asHeldText(value) }];
  slot.nullFlag ??= addVariable(conversion.draft, `${slot.variable}_isNull`, { type: 'boolean', value: false });
  // The next pass of a loop comes back to what has read it as never null, so a null has to stop the job.
  const comesBack = slot.readers.some((reader) => isRepeated(conversion.source, reader, node.name));
  if (value.mayBeNull && !slot.mayBeNull && comesBack)
    return assignmentsOf(slot, { ...value, code: `${tight(value.code)}!`, mayBeNull: false });
  slot.mayBeNull ||= value.mayBeNull;
  return assignmentsOf(slot, value);
}

export function assignmentsOf({ variable, type, nullFlag }: Slot, { code, mayBeNull }: JavaValue): Assignment[] {
  const both = (value: string, isNull: string) => [
    { variable, value },
    ...(nullFlag === undefined ? [] : [{ variable: nullFlag, value: isNull }]),
  ];
  if (!mayBeNull) return both(code, 'false');
  const blank = BLANKS[columnTypeOf({ name: variable, type })];
  if (blank === undefined)
    throw new Unconvertible(`\`${variable}\` may be null, which a variable of ${type} cannot be.`);
  return code === 'null' ? both(blank, 'true') : both(binary(code, '??', blank), binary(code, '===', 'null'));
}

export function asHeldText({ code, mayBeNull }: JavaValue): string {
  if (code === 'null') return "''";
  return mayBeNull ? `String(${binary(code, '??', "''")})` : `String(${code})`;
}
