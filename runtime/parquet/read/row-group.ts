// Reads the wanted columns of one row group side by side, holding about a page of each.

import type { TypeKind } from '../../../model/values/column.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { Damage, located, unsupported } from '../../binary/format-fault.ts';
import type { RecordChunks } from '../../binary/stored-record.ts';
import { hasHybridCalendar } from '../../binary/temporal-cells.ts';
import type { SourceRecord } from '../../records/record.ts';
import { ChunkPages, type ChunkSource } from './chunk-pages.ts';
import { encrypted, type Footer } from './footer.ts';
import { LeafCursor, type Held } from './leaf-cursor.ts';
import { nestedCells } from './nested-json.ts';
import type { NextCell } from './page-values.ts';
import { leavesOf, type Leaf, type FieldShape } from './schema.ts';
import { required, type ThriftStruct } from './thrift-struct.ts';

/** A part of the schema, and the type of the column that it goes to. Without a shape, it is null. */
export interface Wanted {
  readonly shape: FieldShape | undefined;
  readonly kind: TypeKind;
}

export type OpenFile = ChunkSource & Pick<Footer, 'sparkNotes'>;

export async function* readRowGroup(
  file: OpenFile,
  group: ThriftStruct,
  wanted: readonly Wanted[],
  chunks: RecordChunks,
): AsyncGenerator<SourceRecord[]> {
  let left = group.count(3);
  if (left === 0) return;
  const { cursors, readers } = openColumns(file, group, wanted);
  const readCells = () => readers.map((next) => next());
  while (left > 0) {
    let loaded = left;
    for (const cursor of cursors) {
      while (cursor.rowsLoaded < 1) {
        await cursor.loadPage().catch((error: unknown) => {
          throw located(error, `column ${showValue(cursor.leaf.path)}`);
        });
      }
      loaded = Math.min(loaded, cursor.rowsLoaded);
    }
    const records = chunks.take(loaded, readCells);
    left -= records.length;
    yield records;
  }
  if (cursors.some((cursor) => !cursor.isFinished)) throw new Damage('there are more values than rows');
}

function openColumns(file: OpenFile, group: ThriftStruct, wanted: readonly Wanted[]) {
  const places = new Set(wanted.flatMap(({ shape }) => (shape ? leavesOf(shape).map(({ place }) => place) : [])));
  const inOrder = [...places].sort((a, b) => a - b);
  const chunks = new Map(
    Array.from(
      group.structs(1, (place) => places.has(place)),
      (chunk, at) => [inOrder[at], chunk],
    ),
  );
  const held: Held = { bytes: 0 };
  const cursors: LeafCursor[] = [];

  const readers = wanted.map(({ shape, kind }): NextCell => {
    if (shape === undefined) return () => null;
    const open = (leaf: Leaf, as: TypeKind) => {
      const cursor = openLeaf(file, required(chunks.get(leaf.place)), leaf, as, held);
      cursors.push(cursor);
      return cursor;
    };
    if (shape.kind === 'leaf') {
      const cursor = open(shape, kind);
      return () => cursor.take();
    }
    const own = new Map(leavesOf(shape).map((leaf) => [leaf, open(leaf, 'json')]));
    return nestedCells(shape, (leaf) => required(own.get(leaf)));
  });
  return { cursors, readers };
}

function openLeaf(file: OpenFile, chunk: ThriftStruct, leaf: Leaf, wanted: TypeKind, held: Held): LeafCursor {
  if (chunk.has(8) || chunk.has(9)) throw encrypted(`the column ${showValue(leaf.path)}`);
  if (chunk.text(1)) throw unsupported('columns that are kept in other files', 'Read those files instead.');
  const metadata = required(chunk.struct(3));
  const isHybrid = hasHybridCalendar((key) => file.sparkNotes.get(key), leaf.storage.meaning.kind === 'int96');
  const reading = { wanted, hasHybridCalendar: isHybrid };
  return new LeafCursor(leaf, reading, new ChunkPages(file, metadata), metadata.count(5), held);
}
