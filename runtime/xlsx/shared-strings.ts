// The texts that cells refer to by number. They are read only as far as cells have asked, so a preview starts at once.

import { MIB } from '../../model/values/byte-units.ts';
import { fileError } from '../files/file-error.ts';
import { detached } from '../rows/text-slicer.ts';
import { XmlFault } from '../xml/xml-fault.ts';
import { localName, type XmlHandler } from '../xml/xml-parser.ts';
import { unescapeCell } from './cell-escapes.ts';
import { parsePart } from './xml-part.ts';
import { damaged, type ZipArchive } from './zip-archive.ts';

const MOST_BYTES = 1024 * MIB;
const MOST_STRINGS = 20_000_000;
const MOST_CHARACTERS = 500_000_000;
/** Excel's own cells hold 32,767, but other programs write more. */
const MOST_IN_CELL = MIB;

export function joinCellText(text: string, more: string): string {
  if (text.length + more.length <= MOST_IN_CELL) return text + more;
  throw new XmlFault(`a cell has more than ${MOST_IN_CELL.toLocaleString('en')} characters, which is the limit.`);
}

export class SharedStrings implements XmlHandler {
  readonly texts: string[] = [];
  private readonly steps: AsyncGenerator<undefined, void> | undefined;
  private readonly names: string[] = [];
  private current = '';
  private characters = 0;

  constructor(
    private readonly zip: ZipArchive,
    part: string | undefined,
  ) {
    this.steps =
      part !== undefined && zip.has(part) ? parsePart(zip, part, MOST_BYTES, this, () => undefined) : undefined;
  }

  /** Reads a chunk, unless it has that text already or there are no more. Says whether it did. */
  async readTowards(index: number): Promise<boolean> {
    if (index < this.texts.length) return false;
    // Some programs name the part and leave it out, if no cell needs it.
    if (this.steps === undefined && index < Infinity)
      throw damaged(this.zip.file, 'the part with its texts is missing');
    return (await this.steps?.next())?.done === false;
  }

  async stop(): Promise<void> {
    await this.steps?.return();
  }

  open(name: string): void {
    this.names.push(localName(name));
  }

  text(text: string): void {
    if (isCellText(this.names)) this.current = joinCellText(this.current, text);
  }

  close(): void {
    if (this.names.pop() !== 'si') return;
    this.characters += this.current.length;
    if (this.texts.push(detached(unescapeCell(this.current))) > MOST_STRINGS || this.characters > MOST_CHARACTERS) {
      const limit = 'The limit is 20 million different texts, with 500 million characters in all';
      throw fileError(this.zip.file, `has too much text. ${limit}. Split the workbook.`);
    }
    this.current = '';
  }
}

/** Rich text is several runs. `rPh` holds a guide to pronunciation, which is no part of the value. */
export function isCellText(openNames: readonly string[]): boolean {
  return openNames.at(-1) === 't' && openNames.at(-2) !== 'rPh';
}
