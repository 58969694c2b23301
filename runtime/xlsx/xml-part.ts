// The XML parts of a workbook. Elements are known by their local names, which strict and usual workbooks share.

import { posix } from 'node:path';
import { MIB } from '../../model/values/byte-units.ts';
import { readText } from '../files/read-text.ts';
import { localName, XmlParser, type Attributes, type XmlHandler } from '../xml/xml-parser.ts';
import { damaged, type ZipArchive } from './zip-archive.ts';

/** For the parts that describe a workbook, and hold no cells. */
const MOST_SMALL_PART = 128 * MIB;

/** After each chunk that the handler has seen, it yields what `take` then gives. */
export async function* parsePart<Taken>(
  zip: ZipArchive,
  part: string,
  mostBytes: number,
  handler: XmlHandler,
  take: () => Taken,
): AsyncGenerator<Taken, void> {
  const { file } = zip;
  const parser = new XmlParser(handler, (_, message) => damaged(file, `in ${part}, ${message.replace(/\.$/, '')}`));
  const content = {
    node: file.node,
    name: `${file.name}, in its part ${part},`,
    bytes: () => zip.bytes(part, mostBytes),
  };
  for await (const bytes of readText(content, { encoding: 'utf-8' })) {
    parser.write(bytes.toString());
    yield take();
  }
  parser.end();
}

/** Calls `visit` as each element closes, with its path below the root, such as `sheets/sheet`. */
export async function visitPart(
  zip: ZipArchive,
  part: string,
  visit: (path: string, attributes: Attributes, text: string) => void,
): Promise<void> {
  const open: { path: string; attributes: Attributes }[] = [];
  let text = '';
  const handler: XmlHandler = {
    open(name, attributes) {
      const outer = open.at(-1)?.path;
      open.push({ path: outer === undefined ? '' : (outer && `${outer}/`) + localName(name), attributes });
      text = '';
    },
    text: (more) => void (text += more),
    close() {
      const element = open.pop();
      if (element) visit(element.path, element.attributes, text);
      text = '';
    },
  };
  const steps = parsePart(zip, part, MOST_SMALL_PART, handler, () => undefined);
  while (!(await steps.next()).done);
}

export interface Relation {
  readonly id: string;
  /** The last word of its type, such as `worksheet`. */
  readonly kind: string;
  readonly part: string;
}

/** The parts that one part refers to. The empty name stands for the archive itself. */
export async function relationsOf(zip: ZipArchive, part: string, kinds: readonly string[]): Promise<Relation[]> {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const relations: Relation[] = [];
  if (!zip.has(list)) return relations;
  await visitPart(zip, list, (_, { Id: id = '', Type: type = '', Target: target = '' }) => {
    const kind = type.slice(type.lastIndexOf('/') + 1);
    if (!kinds.includes(kind)) return;
    const path = target.replaceAll('\\', '/');
    relations.push({ id, kind, part: path.startsWith('/') ? path.slice(1) : posix.join(folder, path) });
  });
  return relations;
}

export function isTrue(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true';
}
