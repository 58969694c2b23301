// The tree of a tWriteJSONField, from its three flat tables.

import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';

export interface Element {
  readonly name: string;
  readonly order: number;
  /** The table that has it. */
  readonly part: 'ROOT' | 'GROUP' | 'LOOP';
  readonly column?: TalendColumn;
  /** Its fixed text, if it has no column. */
  readonly value: string;
  /** The attributes that tell how it becomes JSON. */
  readonly hints: { class?: string; type?: string };
  readonly children: Element[];
}

const HINTS = { class: /^(array|object)$/, type: /^(string|number|integer|float|boolean)$/ };

export function treeOf(step: Step): Element {
  const byPath = new Map<string, Element>();
  let root: Element | undefined;
  let last: Element | undefined;
  for (const part of ['ROOT', 'GROUP', 'LOOP'] as const) {
    for (const { PATH = '', COLUMN = '', VALUE = '', ATTRIBUTE, ORDER } of step.settings.table(part)) {
      if (ATTRIBUTE === 'attri' || ATTRIBUTE === 'ns') {
        addHint(last, PATH, COLUMN === '' ? VALUE.trim().toLowerCase() : '');
        continue;
      }
      const cut = PATH.lastIndexOf('/');
      const column = COLUMN === '' ? undefined : columnNamed(step.input().columns, COLUMN.replace(/^.*:/, ''));
      last = {
        name: PATH.slice(cut + 1),
        order: Number(ORDER) || 0,
        part,
        column,
        value: VALUE,
        hints: {},
        children: [],
      };
      const parent = byPath.get(PATH.slice(0, cut));
      if (parent === undefined && root) throw new Unconvertible(`Its tree has no parent for \`${PATH}\`.`);
      parent?.children.push(last);
      parent?.children.sort((a, b) => a.order - b.order);
      byPath.set(PATH, last);
      root ??= last;
    }
  }
  if (!root?.children.length) throw new Unconvertible('Its tree has nothing below the root.');
  return root;
}

function addHint(element: Element | undefined, name: string, value: string): void {
  if (element === undefined || (name !== 'class' && name !== 'type') || !HINTS[name].test(value))
    throw new Unconvertible(
      `Its tree has the attribute \`${name}\`, which is no fixed class or type. Build the JSON with \`combine-columns\`.`,
    );
  element.hints[name] = value;
}

/** The element and all below it. */
export function within(element: Element): Element[] {
  return [element, ...element.children.flatMap(within)];
}
