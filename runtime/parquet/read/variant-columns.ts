// A VARIANT is a struct of `metadata` and `value`. Parts of it may be "shredded" into `typed_value`, at any depth.

import { ByteReader } from '../../binary/byte-reader.ts';
import type { JsonBuilder } from '../../binary/json-builder.ts';
import { outOfStep, type Assembler, type CursorOf } from './leaf-cursor.ts';
import { leavesOf, type FieldShape } from './schema.ts';
import { required } from './thrift-struct.ts';
import { addRemainingFields, addVariant, keysOf, type Keys } from './variant-bytes.ts';

/** A struct of `value` and `typed_value`. With neither, an object lacks that field. */
interface Part {
  readonly isPresent: () => boolean;
  readonly pass: (repetition: number) => void;
  readonly add: (json: JsonBuilder, repetition: number, keys: Keys) => void;
}

type AddTyped = (json: JsonBuilder, repetition: number, keys: Keys, rest: ByteReader | undefined) => void;

const fieldOf = (shape: FieldShape, name: string) =>
  'fields' in shape ? shape.fields.find((field) => field.name === name)?.shape : undefined;

/** For a variant that is not null. */
export function variantAssembler(shape: FieldShape, cursorOf: CursorOf): Assembler {
  const metadata = columnsOf(fieldOf(shape, 'metadata'), cursorOf);
  const part = partOf(shape, cursorOf);
  return (json, repetition) => part.add(json, repetition, keysOf(required(metadata.takeBytes(repetition)).bytes));
}

function columnsOf(shape: FieldShape | undefined, cursorOf: CursorOf) {
  const cursors = shape ? leavesOf(shape).map(cursorOf) : [];
  const [first] = cursors;
  return {
    reaches: (deeperBy = 0) => first !== undefined && first.definition >= (shape?.definition ?? 0) + deeperBy,
    goesOnAt: (repetition: number) => first?.repetition === repetition,
    pass: (repetition: number) => cursors.forEach((cursor) => cursor.takeAt(repetition)),
    takeBytes(repetition: number): ByteReader | undefined {
      const cell = first?.takeAt(repetition) ?? null;
      if (cell === null) return undefined;
      if (!(cell instanceof Uint8Array)) throw outOfStep();
      return new ByteReader(Buffer.from(cell.buffer, cell.byteOffset, cell.length));
    },
  };
}

function partOf(shape: FieldShape, cursorOf: CursorOf): Part {
  const typedShape = fieldOf(shape, 'typed_value');
  const [value, typed] = [columnsOf(fieldOf(shape, 'value'), cursorOf), columnsOf(typedShape, cursorOf)];
  const addTyped = typedShape && typedAdder(typedShape, cursorOf);
  return {
    isPresent: () => value.reaches() || typed.reaches(),
    pass: columnsOf(shape, cursorOf).pass,
    add(json, repetition, keys) {
      const encoded = value.takeBytes(repetition);
      if (addTyped && typed.reaches()) {
        addTyped(json, repetition, keys, encoded);
        return;
      }
      typed.pass(repetition);
      if (encoded) addVariant(json, encoded, keys);
      else json.add('null');
    },
  };
}

function typedAdder(shape: FieldShape, cursorOf: CursorOf): AddTyped {
  if (shape.kind === 'leaf') {
    const cursor = cursorOf(shape);
    return (json, repetition) => json.value(cursor.takeAt(repetition));
  }
  if (shape.kind === 'list') {
    const [columns, item] = [columnsOf(shape, cursorOf), partOf(shape.item, cursorOf)];
    return (json, repetition, keys) => {
      json.add('[');
      if (columns.reaches(1)) item.add(json, repetition, keys);
      else columns.pass(repetition);
      while (columns.goesOnAt(shape.repetition + 1)) {
        json.add(',');
        item.add(json, shape.repetition + 1, keys);
      }
      json.add(']');
    };
  }
  const fields = required('fields' in shape ? shape.fields : undefined);
  const parts = fields.map((field) => ({ name: field.name, part: partOf(field.shape, cursorOf) }));
  return (json, repetition, keys, rest) => {
    let count = 0;
    json.add('{');
    for (const { name, part } of parts) {
      if (!part.isPresent()) {
        part.pass(repetition);
        continue;
      }
      if (count++ > 0) json.add(',');
      json.key(name);
      part.add(json, repetition, keys);
    }
    if (rest) addRemainingFields(json, rest, keys, count === 0);
    json.add('}');
  };
}
