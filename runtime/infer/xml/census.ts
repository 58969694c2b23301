// The kinds of element at the start of a document, and what each kind holds.

import { lineError } from '../../files/file-error.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { declaresNamespace, Element, prefixesOf, prefixOf, XSI } from '../../xml/element.ts';
import { LoopMatcher } from '../../xml/loop-matcher.ts';
import { localName, XmlParser, type Attributes, type XmlHandler } from '../../xml/xml-parser.ts';
import type { XmlFormat } from '../../xml/xml-source.ts';
import { xmlText } from '../../xml/xml-text.ts';

export interface Name {
  readonly local: string;
  readonly prefix: string;
  readonly uri: string;
}

/** All elements with one path. */
export interface ElementShape extends Name {
  readonly parent: ElementShape | undefined;
  readonly children: Map<string, ElementShape>;
  readonly attributes: Map<string, Name>;
  /** Whether the reader's loop leads to them. */
  readonly isRecord: boolean;
  count: number;
  /** The most that one parent has. */
  most: number;
  hasText: boolean;
}

const SAMPLE_CHARACTERS = 4 * 1024 * 1024;
const MOST_NAMES = 5000;

/** The shape of the document itself, whose one child is the root. */
export async function takeCensus(file: SourceFile, format: Partial<XmlFormat>): Promise<ElementShape> {
  const { loop, namespaces, encoding } = format;
  const census = new Census(loop === undefined ? undefined : new LoopMatcher(file.node, loop, prefixesOf(namespaces)));
  const parser = new XmlParser(census, (line, message) => lineError(file, line, message));
  let size = 0;
  for await (const text of xmlText(file, { encoding })) {
    parser.write(text);
    size += text.length;
    if ((size > SAMPLE_CHARACTERS && !census.awaitsRecord) || census.names > MOST_NAMES) return census.document;
  }
  parser.end();
  return census.document;
}

export function descendantsOf(shape: ElementShape): ElementShape[] {
  return [...shape.children.values()].flatMap((child) => [child, ...descendantsOf(child)]);
}

function newShape(name: Name, parent: ElementShape | undefined, isRecord: boolean): ElementShape {
  return { ...name, parent, isRecord, children: new Map(), attributes: new Map(), count: 0, most: 0, hasText: false };
}

class Census implements XmlHandler {
  readonly document = newShape({ local: '', prefix: '', uri: '' }, undefined, false);
  /** How many kinds of element and attribute there are. */
  names = 0;
  awaitsRecord: boolean;
  private readonly path: { element: Element; shape: ElementShape; seen: Map<ElementShape, number> }[] = [];

  constructor(private readonly loop: LoopMatcher | undefined) {
    this.awaitsRecord = loop !== undefined;
  }

  open(name: string, attributes: Attributes): void {
    const outer = this.path.at(-1);
    const element = new Element(name, attributes, outer?.element);
    const shape = this.shapeOf(element, outer?.shape ?? this.document);
    const nth = (outer?.seen.get(shape) ?? 0) + 1;
    outer?.seen.set(shape, nth);
    shape.count++;
    shape.most = Math.max(shape.most, nth);
    for (const attribute of Object.keys(attributes)) {
      const [local, uri] = [localName(attribute), element.uriOfAttribute(attribute)];
      const isMarkup = declaresNamespace(attribute) || attribute === 'xml:space' || (uri === XSI && local !== 'type');
      const key = `${local} ${uri}`;
      if (isMarkup || shape.attributes.has(key) || this.names++ > MOST_NAMES) continue;
      shape.attributes.set(key, { local, prefix: prefixOf(attribute), uri });
    }
    this.path.push({ element, shape, seen: new Map() });
  }

  text(text: string): void {
    const shape = this.path.at(-1)?.shape;
    if (shape) shape.hasText ||= text.trim() !== '';
  }

  close(): void {
    this.loop?.close();
    this.path.pop();
  }

  private shapeOf(element: Element, parent: ElementShape): ElementShape {
    const isRecord = this.loop?.open(element) ?? false;
    if (isRecord) this.awaitsRecord = false;
    const prefix = prefixOf(element.name);
    const name = { local: element.local, prefix, uri: element.uriOf(prefix) };
    const key = `${isRecord} ${name.local} ${name.uri}`;
    const known = parent.children.get(key);
    if (known) return known;
    const shape = newShape(name, parent, isRecord);
    parent.children.set(key, shape);
    this.names++;
    return shape;
  }
}
