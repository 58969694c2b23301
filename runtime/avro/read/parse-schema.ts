// A file's schema becomes plain data, which is only ever interpreted: no code is made from it.

import { showValue } from '../../../model/values/row-error.ts';
import { beyondLimit, Damage } from '../../binary/format-fault.ts';
import { checkSchemaDepth } from '../../binary/limits.ts';
import { ORIGINAL_NAME } from '../format.ts';
import { takesNoBytes, type AvroField, type AvroType } from './avro-type.ts';
import { bytesMeaning, integerMeaning, stringMeaning, type Attributes } from './logical-types.ts';

interface Scope {
  readonly named: Map<string, AvroType>;
  readonly namespace: string;
  readonly depth: number;
}

/** Stands in a record that is still being parsed, which is thus taken to have bytes when it holds itself. */
const PLACEHOLDER: AvroField = { names: [''], type: { kind: 'boolean' } };

const invalid = (reason: string) => new Damage(`its schema ${reason}`);
const isObject = (json: unknown): json is Attributes => typeof json === 'object' && json !== null;

export function parseSchema(text: string): AvroType {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw invalid('is not JSON');
  }
  return parseType(json, { named: new Map(), namespace: '', depth: 0 });
}

function parseType(json: unknown, outer: Scope): AvroType {
  checkSchemaDepth(outer.depth);
  const scope = { ...outer, depth: outer.depth + 1 };
  if (Array.isArray(json)) {
    const branches = json.map((branch) => parseType(branch, Array.isArray(branch) ? scope : outer));
    if (branches.some(({ kind }) => kind === 'union')) throw invalid('has a union inside a union');
    return { kind: 'union', branches };
  }
  const attributes = isObject(json) ? json : { type: json };
  const { type } = attributes;
  if (isObject(type)) return parseType(type, scope);
  switch (type) {
    case 'null':
    case 'boolean':
    case 'float':
    case 'double':
      return { kind: type };
    case 'int':
    case 'long':
      return { kind: type, meaning: integerMeaning(type, attributes) };
    case 'string':
      return { kind: 'bytes', meaning: stringMeaning(attributes) };
    case 'bytes':
      return { kind: 'bytes', meaning: bytesMeaning(attributes) };
    case 'array':
    case 'map':
      return { kind: type, item: parseType(type === 'array' ? attributes.items : attributes.values, scope) };
    case 'fixed':
      return define(attributes, scope, parseFixed(attributes));
    case 'enum':
      return define(attributes, scope, { kind: 'enum', symbols: listOf(attributes.symbols).map(textOf) });
    case 'record':
    case 'error':
      return parseRecord(attributes, scope);
    default:
      return lookUp(textOf(type), scope);
  }
}

function parseFixed(attributes: Attributes): AvroType {
  const { size } = attributes;
  if (typeof size !== 'number' || !Number.isSafeInteger(size) || size < 0) throw invalid('has a fixed without a size');
  return { kind: 'bytes', size, meaning: bytesMeaning(attributes, size) };
}

function parseRecord(attributes: Attributes, scope: Scope): AvroType {
  const record = { kind: 'record' as const, fields: [PLACEHOLDER], storedFields: [PLACEHOLDER] };
  define(attributes, scope, record);
  const inner = { ...scope, namespace: fullName(attributes, scope).split('.').slice(0, -1).join('.') };
  record.fields = listOf(attributes.fields).map((field): AvroField => {
    if (!isObject(field)) throw invalid('has a field that is no object');
    const [name, original] = [textOf(field.name), field[ORIGINAL_NAME]];
    return { names: typeof original === 'string' ? [original, name] : [name], type: parseType(field.type, inner) };
  });
  record.storedFields = record.fields.filter(({ type }) => !takesNoBytes(type));
  return record;
}

function fullName({ name, namespace }: Attributes, scope: Scope): string {
  const [own, space] = [textOf(name), typeof namespace === 'string' ? namespace : scope.namespace];
  const full = own.includes('.') || space === '' ? own : `${space}.${own}`;
  // Each name inside a namespace repeats it.
  if (full.length > 4096) throw beyondLimit('a type name of more than 4,096 characters', 'Shorten it.');
  return full;
}

function define(attributes: Attributes, scope: Scope, type: AvroType): AvroType {
  scope.named.set(fullName(attributes, scope), type);
  return type;
}

function lookUp(name: string, scope: Scope): AvroType {
  const type = scope.named.get(fullName({ name }, scope)) ?? scope.named.get(name.replace(/^\./, ''));
  if (type === undefined) throw invalid(`uses the type ${showValue(name)}, which it does not define`);
  return type;
}

function textOf(json: unknown): string {
  if (typeof json !== 'string') throw invalid(`has ${showValue(json)} where a name belongs`);
  return json;
}

function listOf(json: unknown): readonly unknown[] {
  if (!Array.isArray(json)) throw invalid(`has ${showValue(json)} where a list belongs`);
  return json;
}
