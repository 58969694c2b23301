// The values that records have, as paths, and a name for each.

import type { InferenceNote } from '../../../model/inference.ts';
import type { ElementShape } from './census.ts';
import type { PathWriter } from './path-writer.ts';

interface Field {
  readonly steps: readonly string[];
  /** What its name may be made of, from the outermost element in. */
  readonly words: readonly string[];
}

/** A value that repeats up to so many times gets a column for each. */
const MOST_POSITIONS = 4;
const MOST_COLUMNS = 2000;

export function findFields(records: readonly ElementShape[], paths: PathWriter) {
  const remarks = new Set<string>();

  function fieldsOf(shape: ElementShape, { steps, words }: Field, except?: ElementShape): Field[] {
    const attributes = [...shape.attributes.values()];
    const hasValue = except === undefined && (shape.hasText || shape.children.size + attributes.length === 0);
    const valueSteps = shape.children.size === 0 ? steps : [...steps, steps.length === 0 ? 'text()' : 'string()'];
    const children = [...shape.children.values()].filter(({ local }) => local !== except?.local);
    return [
      ...(hasValue ? [{ steps: valueSteps, words }] : []),
      ...attributes.map((name) => ({
        steps: [...steps, `@${paths.name(name, attributes)}`],
        words: [...words, name.local],
      })),
      // The tags in running text, such as <b>, are no fields.
      ...(hasValue && steps.length > 0 ? [] : children).flatMap((child) => childFields(child, { steps, words })),
    ];
  }

  function childFields(child: ElementShape, { steps, words }: Field): Field[] {
    const step = paths.step(child);
    const word = step.replace(/^plain\d*:/, '').replace(':', '_');
    const under = (last: string, name: string) => fieldsOf(child, { steps: [...steps, last], words: [...words, name] });
    if (child.isRecord) return [];
    if (child.most === 1) return under(step, word);
    const fits = child.most <= MOST_POSITIONS && child.children.size === 0 && child.hasText;
    const outcome = fits ? `The first ${child.most} get a column each` : 'It is left out';
    const advice = `For a row for each, set "loop" to ${paths.absolute(child)}.`;
    remarks.add(
      `\`${[...steps, step].join('/')}\` occurs up to ${child.most} times in a record. ${outcome}. ${advice}`,
    );
    return Array.from({ length: fits ? child.most : 0 }, (_, at) =>
      under(`${step}[${at + 1}]`, `${word}_${at + 1}`),
    ).flat();
  }

  /** Only an ancestor that repeats tells records apart. */
  function inherited(inner: ElementShape, steps: readonly string[]): Field[] {
    const { parent } = inner;
    if (parent === undefined) return [];
    const own = parent.most > 1 ? fieldsOf(parent, { steps, words: [parent.local] }, inner) : [];
    return [...inherited(parent, [...steps, '..']), ...own];
  }

  const isMixed = new Set(records.map(({ local }) => local)).size > 1;
  const all = records.flatMap((record) => [
    ...inherited(record, ['..']),
    ...(isMixed ? [{ steps: ['name()'], words: ['element'] }] : []),
    ...fieldsOf(record, { steps: [], words: [record.local] }),
  ]);
  const byPath = new Map(all.map((field) => [field.steps.join('/') || '.', field]));
  if (byPath.size > MOST_COLUMNS)
    remarks.add(`Records have ${byPath.size} values. The first ${MOST_COLUMNS} get a column.`);
  const notes = [...remarks].map((message): InferenceNote => ({ kind: 'remark', message }));
  return { fields: named([...byPath].slice(0, MOST_COLUMNS)), notes };
}

/** Each gets the fewest words that no other ends in. A record's own field keeps the plain name. */
function named(fields: readonly (readonly [path: string, field: Field])[]): { name: string; from?: string }[] {
  const endingsOf = ({ words }: Field) => words.map((_, at) => words.slice(-at - 1).join('_'));
  const claims = new Map<string, number>();
  for (const ending of fields.flatMap(([, field]) => endingsOf(field)))
    claims.set(ending, (claims.get(ending) ?? 0) + 1);
  const taken = new Set(['__proto__']);
  return fields.map(([path, field]) => {
    const endings = endingsOf(field);
    const own = field.steps.length <= 1 ? endings[0] : endings.find((ending) => claims.get(ending) === 1);
    const wanted = own ?? field.words.join('_');
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
    taken.add(name);
    return name === path ? { name } : { name, from: path };
  });
}
