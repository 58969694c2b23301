// The columns of records of some shape. Nested objects are flattened, and lists stay JSON.

import type { InferenceNote } from '../../../model/inference.ts';
import { formatJsonPath } from '../../../model/values/json-path.ts';
import type { Shape } from '../../json/shape.ts';
import { namer } from '../column-names.ts';

export interface Field {
  readonly name: string;
  readonly from?: string;
}

type Path = readonly (string | number)[];

const MOST_COLUMNS = 2000;
const DEEPEST = 8;
/** Longer lists are likelier one value than a row. */
const WIDEST_ROW = 200;
/** An object with more keys, most of them rare, is a dictionary. */
const FEW_KEYS = 30;

export function flatten(shape: Shape, { isKeyed }: { isKeyed: boolean }, notes: InferenceNote[]): Field[] {
  const paths = recordPaths(shape);
  if (paths.length > MOST_COLUMNS || shape.isPartial) {
    const message = `The records have too many keys, so only the first ${MOST_COLUMNS} became columns. If the keys are ids, end "records" with \`.*\`.`;
    notes.push({ kind: 'doubt', message });
  }
  const freeName = namer(paths.filter((path) => path.length === 1).map(String));
  const fields = paths.slice(0, MOST_COLUMNS).map((path): Field => {
    const [key] = path;
    if (key === undefined) return { name: 'value', from: '@' };
    const from = formatJsonPath(path);
    if (typeof key === 'number') return { name: `column${key + 1}`, from };
    if (path.length === 1 && key !== '' && key !== '__proto__')
      return from === key ? { name: key } : { name: key, from };
    // A key that is spelt like this path would be taken first.
    return {
      name: freeName(path.join('_').replace(/^(?:__proto__)?$/, 'field')),
      from: shape.members.has(from) && path.length > 1 ? `@.${from}` : from,
    };
  });
  return isKeyed
    ? [{ name: fields.some(({ name }) => name === 'key') ? freeName('key') : 'key', from: '@key' }, ...fields]
    : fields;
}

function recordPaths(shape: Shape): Path[] {
  if (shape.members.size > 0 && shape.objects * 2 >= shape.count)
    return [...shape.members].flatMap(([key, member]) => leaves(member, [key]));
  const isRow = shape.lists === shape.count && shape.longestList > 0 && shape.longestList <= WIDEST_ROW;
  return isRow ? Array.from({ length: shape.longestList }, (_, index) => [index]) : [[]];
}

function leaves(shape: Shape, path: Path): Path[] {
  const { members, objects, count } = shape;
  const uses = [...members.values()].reduce((sum, member) => sum + member.count, 0);
  const isDictionary = shape.isPartial || (members.size > FEW_KEYS && uses * 4 < members.size * objects);
  if (objects < count || members.size === 0 || isDictionary || path.length >= DEEPEST) return [path];
  return [...members].flatMap(([key, member]) => leaves(member, [...path, key]));
}
