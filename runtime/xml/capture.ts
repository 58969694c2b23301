// What a column's path has found.

import type { ValuePath } from '../../model/values/xml-path.ts';
import type { FaultyCell, SourceCell } from '../records/record.ts';
import { detached } from '../rows/text-slicer.ts';
import type { Element } from './element.ts';
import { MOST_CHARACTERS } from './xml-parser.ts';

/** The fault of a path that has matched more than once. */
export class Repeated implements FaultyCell {
  readonly kind = 'fault';

  constructor(
    readonly text: string,
    readonly reason: string,
    readonly first: SourceCell,
  ) {}
}

export class Capture {
  isComplete = false;
  /** How many elements or attributes the path has led to. Only the first one's text is kept. */
  private count = 1;
  /** The name of a further match, if that is written otherwise than the first one's. */
  private rival: string | undefined;
  private attribute: string | undefined;
  private text = '';
  private hasOwnText = false;
  private firstChild: string | undefined;
  private isTooLong = false;

  constructor(
    private readonly element: string,
    private readonly take: ValuePath['take'],
    private readonly isNil = false,
  ) {}

  /** A value that is known from the start tag. */
  static of(element: string, text: string, attribute?: string): Capture {
    const capture = new Capture(element, 'string()');
    capture.attribute = attribute;
    capture.text = text;
    capture.isComplete = true;
    return capture;
  }

  addMatch({ name }: Capture): void {
    this.count++;
    if (name !== this.name) this.rival ??= name;
  }

  /** `isOwn` says that the text stands in the element itself, and not in a child. */
  addText(text: string, isOwn: boolean): void {
    if (this.isTooLong || (!isOwn && this.take === 'text()')) return;
    if (isOwn && this.firstChild !== undefined) this.hasOwnText ||= text.trim() !== '';
    this.text += text;
    if (this.text.length > MOST_CHARACTERS) [this.isTooLong, this.text] = [true, ''];
  }

  addChild({ name }: Element): void {
    if (this.firstChild !== undefined) return;
    this.firstChild = name;
    this.hasOwnText = this.text.trim() !== '';
  }

  /** `path` is the column's, for messages. */
  cell(path: string, trims: boolean): string | null | FaultyCell {
    const [first, reason] = [this.firstCell(path, trims), this.repeatFault(path)];
    return reason === undefined ? first : new Repeated(this.text, reason, first);
  }

  private firstCell(path: string, trims: boolean): string | null | FaultyCell {
    const reason = this.fault(path);
    if (reason !== undefined) return { kind: 'fault', text: this.text, reason };
    return this.isNil && this.text.trim() === '' ? null : detached(trims ? this.text.trim() : this.text);
  }

  private get name(): string {
    return this.attribute === undefined ? this.element : `${this.element}/@${this.attribute}`;
  }

  private repeatFault(path: string): string | undefined {
    if (this.rival !== undefined) {
      return `${path} matches both ${this.name} and ${this.rival}. Name one in "from", with a prefix from "namespaces" if need be`;
    }
    if (this.count > 1) {
      return `${path} occurs ${this.count} times. Choose one in "from", with a position such as [1] or a test such as [@type='home'], or make it the loop`;
    }
    return undefined;
  }

  private fault(path: string): string | undefined {
    if (this.isTooLong) return `${path} has more than ${MOST_CHARACTERS.toLocaleString('en')} characters`;
    if (this.isNil && this.text.trim() !== '') return `${path} is marked as nil, but has a value`;
    if (this.take !== 'value' || this.firstChild === undefined || this.hasOwnText) return undefined;
    return `${path} holds elements, not a value. Set "from" to one of them, as ${path}/${this.firstChild}, or to ${path}/string() for all their text`;
  }
}
