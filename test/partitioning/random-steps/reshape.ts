// Steps for the reshaping components. Every link of theirs has a, b, s and v, since its partitioner may name any of them.

export function reshapingSteps({ pick, chance, nodes, addNode, connect, give, take, ALL, isSmall }) {
  function through(flow, component, settings, wanted?: string[]) {
    const node = addNode(component, settings);
    connect(flow, node, wanted);
    return { from: node };
  }

  /** Has a, b, s and v as they are, and then what `valuesOf` gives for the link's name. */
  function mapped(flow, valuesOf = (row: string) => ({ a: `${row}.a` })) {
    const node = addNode('map', {});
    const row = connect(flow, `${node}.main`);
    const values = { ...Object.fromEntries(ALL.map((name) => [name, `${row}.${name}`])), ...valuesOf(row) };
    const columns = Object.entries(values).map(([name, value]) =>
      value.includes('%') ? { name, type: 'int', value } : { name, value },
    );
    nodes[node].outputs = [{ name: 'out', columns }];
    return { from: `${node}.out` };
  }

  const giveRejects = ({ from }, { growth }) => give(mapped({ from: `${from}.reject` }).from, { growth });

  return {
    splitToRows() {
      const [input, ifNone] = [take(isSmall), pick(['null', 'drop', 'error'])];
      const columns = [{ name: 'v', type: 'int', nullable: true }];
      const split = through(input, 'split-to-rows', { column: 'v', by: 'regex', regex: '[1-7]', columns, ifNone });
      give(split.from, { extra: input.extra, growth: input.growth + 1 });
      if (ifNone === 'error') giveRejects(split, input);
    },
    combineAndSplitColumns() {
      const input = take();
      const way = pick([{ by: 'json' }, { by: 'delimiter', quote: "'" }, { by: 'delimiter', delimiter: 'x' }]);
      const fields = [
        { column: 'b', key: 'b2' },
        { column: 's', key: 's2' },
      ];
      const combined = through(input, 'combine-columns', { name: 't', ...way, fields, keepSource: true });
      const columns = [
        { name: 'b2', type: 'int', nullable: true },
        { name: 's2', type: 'string', nullable: true },
      ];
      const split = through(combined, 'split-to-columns', { column: 't', ...way, columns });
      give(mapped(split, (row) => ({ ...(chance(50) && { b: `${row}.b2` }), s: `${row}.s2` })).from, {
        growth: input.growth,
      });
      if (way.delimiter) giveRejects(combined, input);
    },
    combineRows() {
      const [input, quoted] = [take(), chance(60)];
      const coarse = mapped(input, (row) => ({ v: `(${row}.v ?? 0) % 2` }));
      const groupBy = pick([
        ['a', 'b', 'v'],
        ['v', 'b', 'a'],
      ]);
      const way = {
        by: 'delimiter',
        skipNulls: chance(30),
        distinct: chance(30),
        ...(quoted ? { quote: "'" } : { delimiter: 'x' }),
      };
      const combined = through(coarse, 'combine-rows', { groupBy, values: [{ name: 's', column: 's' }], ...way }, [
        'a',
        'b',
      ]);
      give(combined.from, { growth: input.growth });
      if (!quoted) giveRejects(combined, input);
    },
    pivot() {
      const [input, others, groupBy] = [
        take(),
        pick(['reject', 'drop', 'column']),
        pick([
          ['a', 's'],
          ['s', 'a'],
        ]),
      ];
      const columns = [{ name: 'b', from: '0' }, ...(others === 'column' ? [] : [{ name: 'v', from: '1' }])];
      const settings = {
        groupBy,
        on: 'b',
        columns,
        column: 'v',
        function: pick(['count', 'count-distinct', 'sum', 'min', 'first', 'last']),
        ...{ reject: {}, drop: { ifOther: 'drop' }, column: { otherColumn: 'v' } }[others],
      };
      const pivoted = through(input, 'pivot', settings, groupBy);
      give(pivoted.from);
      if (others === 'reject') giveRejects(pivoted, input);
    },
    unpivot() {
      const input = take(isSmall);
      const wide = mapped(input, (row) => ({ w: `${row}.a` }));
      const settings = { columns: [{ column: 'v' }, { column: 'w' }], nameColumn: 'n', valueColumn: 'v' };
      const long = through(wide, 'unpivot', { ...settings, skipNulls: chance(50) });
      give(mapped(long).from, { growth: input.growth + 1 });
    },
  };
}
