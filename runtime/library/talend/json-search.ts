// Follows a JsonPath through a tree.

import { isSingle, parseJsonPath, type JsonStep, type JsonTest } from '../../../model/values/java/json-path.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { cached } from '../arguments.ts';
import { childrenOf, javaText, JsonNumber, type Tree } from './json-tree.ts';

const paths = new Map<string, readonly JsonStep[]>();

function stepsOf(path: string): readonly JsonStep[] {
  const steps = parseJsonPath(path);
  if (steps === undefined) throw new RowError(`${showValue(path)} is no JsonPath that can be followed`);
  return steps;
}

/** A path that may have several values gives their list. Undefined if it ends early, before it has branched. */
export function search(tree: Tree, path: string): Tree | undefined {
  let found = [tree];
  let hasBranched = false;
  for (const step of cached(paths, path, stepsOf)) {
    hasBranched ||= !isSingle(step);
    found = found.flatMap((value) => next(value, step));
    if (found.length === 0 && !hasBranched) return undefined;
  }
  return hasBranched ? found : found[0];
}

function next(tree: Tree, step: JsonStep): Tree[] {
  const items = Array.isArray(tree) ? tree : [];
  switch (step.kind) {
    case 'key':
      return under(tree, step.key);
    case 'deep':
      return [...under(tree, step.key), ...childrenOf(tree).flatMap((child) => next(child, step))];
    case 'index':
      return items.slice(step.index, step.index + 1);
    case 'indices':
      return step.indices.flatMap((index) => items.slice(index, index + 1));
    case 'slice':
      return items.slice(step.from, step.to);
    case 'each':
      return childrenOf(tree);
    case 'filter':
      return (tree instanceof Map ? [tree] : items).filter((item) => step.tests.every((test) => passes(item, test)));
    case 'length':
      return [tree instanceof Map || Array.isArray(tree) ? new JsonNumber(String(childrenOf(tree).length)) : null];
  }
}

function under(tree: Tree, key: string): Tree[] {
  const value = tree instanceof Map ? tree.get(key) : undefined;
  return value === undefined ? [] : [value];
}

function passes(item: Tree, { keys, operator, value }: JsonTest): boolean {
  const [found] = keys.reduce<Tree[]>((trees, key) => trees.flatMap((tree) => under(tree, key)), [item]);
  if (operator === undefined) return found !== undefined;
  if (operator === '==' || operator === '!=') return isEqual(found, value) === (operator === '==');
  const own = found instanceof JsonNumber ? Number(found.text) : found;
  if ((typeof own !== 'number' && typeof own !== 'string') || typeof own !== typeof value) return false;
  return own === value ? operator.endsWith('=') : own < value === operator.startsWith('<');
}

/** A number equals its text. */
function isEqual(found: Tree | undefined, value: JsonTest['value']): boolean {
  if (typeof found !== 'string' && !(found instanceof JsonNumber)) return found === value;
  const text = javaText(found);
  return typeof value === 'number' ? text.trim() !== '' && Number(text) === value : text === value;
}
