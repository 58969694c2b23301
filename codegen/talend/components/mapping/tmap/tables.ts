// Reads a tMap's tables from `nodeData`, or from the escaped XML that very old jobs have in `stringData`.

import type { TalendNode } from '../../../item/process.ts';
import { childrenNamed, parseXml, type XmlElement } from '../../../item/xml.ts';
import { Unconvertible } from '../../../unconvertible.ts';

export interface Entry {
  readonly name: string;
  /** Java. Empty if it is blank. */
  readonly expression: string;
  readonly type: string;
  readonly nullable: boolean;
}

export interface MapTable {
  readonly name: string;
  readonly entries: readonly Entry[];
  /** Java. */
  readonly filter?: string;
  readonly isInnerJoin: boolean;
  readonly matchingMode?: string;
  readonly reloads: boolean;
  /** What is put in `globalMap` before each reload. */
  readonly globals: readonly Entry[];
  readonly isOnDisk: boolean;
  readonly catchesFiltered: boolean;
  readonly catchesUnmatched: boolean;
  readonly catchesErrors: boolean;
  /** The output whose link it sends its rows along: its own name, unless it is a joined table. */
  readonly output: string;
}

export interface MapTables {
  readonly inputs: readonly MapTable[];
  readonly variables: readonly MapTable[];
  readonly outputs: readonly MapTable[];
}

export function tablesOf({ element }: TalendNode): MapTables {
  const data = childrenNamed(element, 'nodeData')[0] ?? oldData(element);
  const tables = (...names: string[]) => listed(data, ...names).map(readTable);
  return {
    inputs: tables('inputTables'),
    variables: tables('varTables', 'varsTables'),
    outputs: tables('outputTables'),
  };
}

function oldData(node: XmlElement): XmlElement {
  try {
    return parseXml(field(node, 'stringData')?.trim() ?? '');
  } catch {
    throw new Unconvertible('Its tables are missing or cannot be read. Open the tMap in Talend, and save the job.');
  }
}

/** The old form writes `inner-join` for `innerJoin`, and most fields as elements. */
const isCalled = (wanted: string, name: string) => name.replaceAll('-', '').toLowerCase() === wanted.toLowerCase();

function listed({ children }: XmlElement, ...names: string[]): XmlElement[] {
  return children.filter((child) => names.some((name) => isCalled(name, child.name)));
}

function field(element: XmlElement, name: string): string | undefined {
  return Object.entries(element.attributes).find(([key]) => isCalled(name, key))?.[1] ?? listed(element, name)[0]?.text;
}

function readEntry(element: XmlElement): Entry {
  return {
    name: field(element, 'name') ?? '',
    expression: field(element, 'expression')?.trim() ?? '',
    type: field(element, 'type') ?? 'id_String',
    nullable: field(element, 'nullable') === 'true',
  };
}

function readTable(element: XmlElement): MapTable {
  const flag = (name: string) => field(element, name) === 'true';
  const name = field(element, 'name') ?? '';
  const own = flag('activateExpressionFilter') ? (field(element, 'expressionFilter')?.trim() ?? '') : '';
  const constraints = listed(element, 'constraintTableEntries')
    .map(readEntry)
    .flatMap(({ expression }) => (expression === '' ? [] : `(${expression}\n)`));
  return {
    name,
    entries: listed(element, 'mapperTableEntries', 'metadataTableEntries').map(readEntry),
    filter: own || constraints.join(' && ') || undefined,
    isInnerJoin: flag('innerJoin'),
    matchingMode: field(element, 'matchingMode'),
    reloads: field(element, 'lookupMode')?.endsWith('RELOAD') ?? false,
    globals: listed(element, 'globalMapKeysValues').map(readEntry),
    isOnDisk: flag('persistent'),
    catchesFiltered: flag('reject'),
    catchesUnmatched: flag('rejectInnerJoin'),
    catchesErrors: flag('isErrorRejectTable') || name === 'ErrorReject',
    output: field(element, 'isJoinTableOf') ?? name,
  };
}

/** Whether some Java may read a table, or one of its columns. It errs towards yes. */
export function readsTable(java: readonly (string | undefined)[], table: string, column?: string): boolean {
  return java.some((source = '') =>
    [...source.matchAll(/([\p{ID_Continue}$]+)\s*\.\s*(?=([\p{ID_Continue}$]+))/gu)].some(
      ([, owner, member]) => owner === table && (column ?? member) === member,
    ),
  );
}

export function javaOf({ entries, filter }: MapTable): (string | undefined)[] {
  return [filter, ...entries.map(({ expression }) => expression)];
}
