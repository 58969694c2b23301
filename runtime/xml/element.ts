// An element's start tag with its namespaces, and the tests that a path makes on it.

import type { NameTest, XmlPathStep } from '../../model/values/xml-path.ts';
import { localName, type Attributes } from './xml-parser.ts';

export interface Namespace {
  readonly prefix: string;
  /** Empty for names that are in no namespace. */
  readonly uri: string;
}

/** The prefixes that a reader's paths use. */
export type Prefixes = ReadonlyMap<string, string>;

export const XSI = 'http://www.w3.org/2001/XMLSchema-instance';
const XML = 'http://www.w3.org/XML/1998/namespace';

export function prefixesOf(namespaces: readonly Namespace[] = []): Prefixes {
  return new Map(namespaces.map(({ prefix, uri }) => [prefix, uri]));
}

export function prefixOf(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf(':')));
}

export function declaresNamespace(attribute: string): boolean {
  return attribute === 'xmlns' || attribute.startsWith('xmlns:');
}

export class Element {
  readonly local: string;
  /** For each step with a position, how many children have passed its other tests. */
  private counts: Map<XmlPathStep, number> | undefined;

  constructor(
    readonly name: string,
    readonly attributes: Attributes,
    readonly parent: Element | undefined,
  ) {
    this.local = localName(name);
  }

  /** The namespace of a prefix here. The empty prefix gives that of elements without one. */
  uriOf(prefix: string): string {
    const uri = this.attributes[prefix === '' ? 'xmlns' : `xmlns:${prefix}`];
    return uri ?? this.parent?.uriOf(prefix) ?? (prefix === 'xml' ? XML : '');
  }

  uriOfAttribute(name: string): string {
    return name.includes(':') ? this.uriOf(prefixOf(name)) : '';
  }

  /** It counts positions, so each step may be tried only once on an element. */
  passes(step: XmlPathStep, prefixes: Prefixes): boolean {
    const { name, having, position } = step;
    if (name.local !== this.local && name.local !== '*') return false;
    if (name.prefix !== undefined) {
      const [own, uri] = [prefixOf(this.name), prefixes.get(name.prefix)];
      if (uri === undefined ? own !== name.prefix : this.uriOf(own) !== uri) return false;
    }
    for (const { name: test, value } of having) {
      const found = this.attributesFor(test, prefixes);
      if (!found.some((one) => value === undefined || this.attributes[one] === value)) return false;
    }
    return position === undefined || position === (this.parent?.count(step) ?? 1);
  }

  /** The names of the attributes that a test means. One with the very name goes before any with a prefix. */
  attributesFor({ prefix, local }: NameTest, prefixes: Prefixes): string[] {
    if (prefix === undefined && this.attributes[local] !== undefined) return [local];
    const uri = prefix === undefined ? undefined : prefixes.get(prefix);
    return Object.keys(this.attributes).filter((name) => {
      if ((local !== '*' && localName(name) !== local) || declaresNamespace(name)) return false;
      return uri === undefined ? prefix === undefined || prefixOf(name) === prefix : this.uriOfAttribute(name) === uri;
    });
  }

  isNil(): boolean {
    for (const name in this.attributes) {
      if (!name.endsWith(':nil') || (name !== 'xsi:nil' && this.uriOfAttribute(name) !== XSI)) continue;
      return /^\s*(true|1)\s*$/.test(this.attributes[name] ?? '');
    }
    return false;
  }

  private count(step: XmlPathStep): number {
    const count = (this.counts?.get(step) ?? 0) + 1;
    (this.counts ??= new Map()).set(step, count);
    return count;
  }
}
