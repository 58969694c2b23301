// What a reader of files does, whatever their format.

import { derived, namesOf } from '../../model/column-types.ts';
import type { SortKey } from '../../model/order.ts';
import type { Column } from '../../model/values/column.ts';
import { call, settingsObject } from '../code.ts';
import type { Behaviour, Surroundings } from '../component.ts';
import type { RuntimeName } from '../emitter.ts';
import { filledTexts, type Texts } from '../settings/file-settings.ts';
import { checkReaderColumns, REJECT_COLUMNS, takeReaderRows } from './reader-columns.ts';

export interface FileReaderSettings {
  readonly path: string;
  readonly columns: readonly Column[];
  readonly fileColumn?: string;
  readonly sortedBy?: readonly SortKey[];
}

/** The columns of a reader's rows: those declared, then the file's name. */
export function withFileColumn(surroundings: Surroundings, columns: readonly Column[], fileColumn?: string) {
  if (fileColumn === undefined) return columns;
  if (namesOf(columns).includes(fileColumn)) surroundings.fault(['fileColumn'], 'is the name of a declared column.');
  return [...columns, derived(fileColumn, 'string')];
}

/** `create` makes the runtime's reader. It gets all further settings as they are, and `texts` with their variables filled in. */
export function fileReader(
  create: RuntimeName,
  { path, columns: declared, sortedBy, ...options }: FileReaderSettings,
  surroundings: Surroundings,
  texts: Texts = {},
): Behaviour {
  checkReaderColumns(surroundings, declared, sortedBy);
  const columns = withFileColumn(surroundings, declared, options.fileColumn);
  return {
    shape: 'source',
    sequential: true,
    files: [path],
    outputs: { out: columns, reject: REJECT_COLUMNS },
    provides: { out: { kind: 'read', order: sortedBy }, reject: { kind: 'read' } },
    emit(emitter) {
      const reader = emitter.name();
      const out = emitter.output('out');
      const own = { node: emitter.node, ...filledTexts(emitter, { path, ...texts }), columns: out.columns() };
      const onRow = takeReaderRows(emitter, reader, sortedBy);
      const inParts = emitter.isPooled || undefined;
      return {
        comment: `read ${path}`,
        setup: `const ${reader} = ${emitter.use(create)}<${out.type}>(subjob, ${settingsObject(own, { ...options, inParts })});`,
        drive: `await ${call(`${reader}.each`, 'stage', onRow, emitter.output('reject').handler)};`,
        help: inParts && call(`${reader}.help`, 'stage', onRow),
      };
    },
  };
}
