// JSON as the XML that Talend makes of it: a key is an element, and a list repeats the element of its key.

import { parseNodePath, type NodeStep } from '../../../model/values/java/json-path.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { JsonNumber, type Tree } from './json-tree.ts';

interface Node {
  readonly value: Tree;
  readonly parent?: Node;
}

const spread = (value: Tree, parent?: Node): Node[] =>
  Array.isArray(value) ? value.flatMap((item) => spread(item, parent)) : [{ value, parent }];

function stepsOf(path: string): readonly NodeStep[] {
  const steps = parseNodePath(path);
  if (steps === undefined) throw new RowError(`${showValue(path)} is no XPath that can be followed`);
  return steps;
}

function next(node: Node, { name, position }: NodeStep): Node[] {
  const { value, parent } = node;
  if (name === '..') return parent ? [parent] : [];
  if (!(value instanceof Map)) return [];
  const members = name === '*' ? [...value.values()] : [value.get(name)];
  const nodes = members.flatMap((member) => (member === undefined ? [] : spread(member, node)));
  return position === undefined ? nodes : nodes.slice(position - 1, position);
}

const follow = (start: Node[], steps: readonly NodeStep[]) =>
  steps.reduce((nodes, step) => nodes.flatMap((node) => next(node, step)), start);

function textOf({ value }: Node): string {
  if (value instanceof JsonNumber) return value.text;
  return typeof value === 'object' ? '' : String(value);
}

export function textsByNode(tree: Tree, loop: string, paths: readonly string[]): (string | null)[][] {
  const columns = paths.map(stepsOf);
  return follow(spread(tree), stepsOf(`.${loop}`.replace(/\/$/, ''))).map((record) =>
    columns.map((steps) => {
      const [first] = follow([record], steps);
      return first ? textOf(first) : null;
    }),
  );
}
