export function rowSteps({ below, pick, some, chance, isLarge, keys, addNode, connect, give, take, COLUMNS }) {
  const carried = ({ extra, growth }) => ({ extra, growth });

  function choose(component, settings, isSequential) {
    const [input, node] = [take(), addNode(component, settings, isSequential)];
    connect(input, node);
    for (const port of some(['out', 'rest'])) give(`${node}.${port}`, { ...carried(input), order: input.order });
  }

  return {
    fixedRows() {
      const rows = Array.from({ length: below(12) }, (_unused, at) => [
        chance(10) ? null : below(4),
        String(below(3)),
        pick([null, 'x', 'é']),
        at,
      ]);
      give(addNode('fixed-rows', { columns: COLUMNS, rows }, true));
    },
    generateRows() {
      const columns = [
        { name: 'a', type: 'int', generator: 'random', min: -2, max: isLarge ? 700 : 3, nullPercent: 10 },
        { name: 'b', type: 'int', generator: 'cycle', values: [0, 1, 2] },
        { name: 's', type: 'string', generator: 'pattern', pattern: '[xyé😀]', nullPercent: 20 },
        { name: 'v', type: 'int', generator: 'sequence' },
      ];
      give(addNode('generate-rows', { count: below(isLarge ? 3000 : 25), seed: below(9), columns }, true));
    },
    limit: () =>
      choose('limit', { offset: below(3), count: 1 + below(isLarge ? 2000 : 12), from: pick(['start', 'end']) }, true),
    sample() {
      const way = pick([{ percent: 60 }, { percent: 60, keys: keys() }, { every: 2 }, { count: isLarge ? 1200 : 6 }]);
      choose('sample', { ...way, seed: below(9) }, !way.keys || chance(10));
    },
    numberRows() {
      const [input, by] = [take(), chance(30) ? [] : keys()];
      const settings = { name: 'n', start: below(3), step: pick([1, -2]), keys: by, method: pick(['hash', 'sorted']) };
      const node = addNode('number-rows', settings, by.length === 0 || chance(10));
      connect(input, node, by.length > 0 ? by : undefined);
      const back = addNode('select', { columns: [{ column: 'n', name: 'v' }], drop: ['v'] });
      connect({ from: node }, back);
      give(back, carried(input));
    },
    select() {
      const columns = pick([
        [
          { column: 'a', name: 'b' },
          { column: 'b', name: 'a' },
        ],
        [{ column: 'a', ifNull: 1 }],
        [{ column: 's', type: 'string(1)', nullable: false }],
        [{ column: 'a', nullable: false }, { column: 'v' }],
      ]);
      const [input, node] = [take(), addNode('select', { columns, others: pick(['keep', 'append']) })];
      connect(input, node);
      give(node, carried(input));
      if (!columns.some(({ nullable }) => nullable === false)) return;
      const back = addNode('select', { drop: ['error'] });
      connect({ from: `${node}.reject` }, back);
      give(back, carried(input));
    },
    replace() {
      const rule = pick([
        { column: 's', find: 'X', with: 'y', ignoreCase: true },
        { column: 'a', find: '[12]$', with: '0', regex: true },
        { column: 'a', find: '0', match: 'whole', toNull: true },
      ]);
      const [input, node] = [take(), addNode('replace', { rules: [rule] })];
      connect(input, node);
      give(node, carried(input));
    },
  };
}
