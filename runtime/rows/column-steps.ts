// Compiled code goes over a row's columns in one of two ways. A few get a step each. For many, optimising all those steps
// would take seconds, so a loop picks among the distinct ones.

export const MOST_UNROLLED = 16;

export interface Step {
  /** It should differ from other columns' only by the kind of work, and take all else from its numbers. */
  readonly source: string;
  /** The constants that the source may name. Every step has the same names. */
  readonly numbers: Readonly<Record<string, number>>;
}

/** The source of taking the steps in turn. It needs `table` in its scope, and a `break` in it needs a label. */
export function eachStep(steps: readonly Step[]): { source: string; table: Int32Array } {
  if (steps.length > MOST_UNROLLED) return looped(steps);
  const blocks = steps.map(({ source, numbers }) => {
    const constants = Object.entries(numbers).map(([name, number]) => `${name} = ${number}`);
    return `{ const ${constants.join()}; ${source} }`;
  });
  return { source: blocks.join('\n'), table: new Int32Array(0) };
}

function looped(steps: readonly Step[]): { source: string; table: Int32Array } {
  const distinct = [...new Set(steps.map(({ source }) => source))];
  const names = Object.keys(steps[0]?.numbers ?? {});
  const table = Int32Array.from(
    steps.flatMap(({ source, numbers }) => [distinct.indexOf(source), ...names.map((name) => numbers[name] ?? 0)]),
  );
  const source = `for (let step = 0; step < ${table.length}; step += ${1 + names.length}) {
    const ${names.map((name, at) => `${name} = table[step + ${1 + at}]`).join()};
    switch (table[step]) { ${distinct.map((one, at) => `case ${at}: { ${one} } break;`).join('\n')} }
  }`;
  return { source, table };
}
