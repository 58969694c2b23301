// Writes the steps of inferred paths. A name gets a prefix only where a sibling has the same name in another namespace.

import type { Namespace } from '../../xml/element.ts';
import type { Name, ElementShape } from './census.ts';

export class PathWriter {
  readonly namespaces: Namespace[];

  constructor(given: readonly Namespace[] = []) {
    this.namespaces = [...given];
  }

  absolute(shape: ElementShape): string {
    return shape.parent === undefined ? '' : `${this.absolute(shape.parent)}/${this.step(shape)}`;
  }

  step(shape: ElementShape): string {
    return this.name(shape, [...(shape.parent?.children.values() ?? [])]);
  }

  name({ local, prefix, uri }: Name, siblings: readonly Name[]): string {
    const isShared = siblings.some((other) => other.local === local && other.uri !== uri);
    return isShared ? `${this.prefixFor(uri, prefix || 'plain')}:${local}` : local;
  }

  private prefixFor(uri: string, wanted: string): string {
    const known = this.namespaces.find((one) => one.uri === uri);
    if (known) return known.prefix;
    let prefix = wanted;
    for (let count = 2; this.namespaces.some((one) => one.prefix === prefix); count++) prefix = `${wanted}${count}`;
    this.namespaces.push({ prefix, uri });
    return prefix;
  }
}
