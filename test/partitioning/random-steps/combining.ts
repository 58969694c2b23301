// Steps for the sorted union, semi and anti joins, the merge, the window, and aggregates that gather values.

export function combiningSteps(tools) {
  const { below, pick, some, chance, isLarge, nodes, keys, sortKeys, addNode, connect, give, take, dedupe } = tools;
  const { ALL, INTS, KEYS, isNarrow } = tools;

  /** Its result is an int, as every extra column is. */
  function windowValue(name, isOrdered) {
    const [column, span] = [pick(INTS), chance(50) ? { length: 1 + below(3), unit: 'rows' } : undefined];
    return {
      name,
      ...pick([
        { function: isOrdered ? pick(['rank', 'dense-rank']) : 'row-number' },
        { function: pick(['lag', 'lead', 'lead']), column, offset: 1 + below(2) },
        { function: pick(['count', 'sum']), column, span },
        { function: pick(['min', 'max', 'first', 'last']), column: pick(ALL), take: column, span },
      ]),
    };
  }

  return {
    sortedUnion() {
      const orderBy = sortKeys();
      const [node, by] = [addNode('union', { orderBy }), some(KEYS)];
      const inputs = Array.from({ length: 1 + below(3) }, () => take(isNarrow));
      for (const input of inputs) connect(input, node, by, orderBy);
      give(node, { growth: Math.max(...inputs.map(({ growth }) => growth)), order: orderBy });
    },
    semiJoin() {
      const [by, left] = [keys(), take()];
      const node = addNode('join', { kind: pick(['semi', 'anti']), keys: by });
      connect(left, `${node}.left`, by);
      connect(take(), `${node}.right`, by);
      give(node, { extra: left.extra, growth: left.growth });
    },
    merge() {
      const [by, master, match] = [keys(), take(), pick(['unique', 'first', 'last'])];
      const updates = Array.from({ length: 1 + below(3) }, () => take(isNarrow)).map((flow) =>
        match === 'unique' && chance(95) ? dedupe(flow, by) : flow,
      );
      const unmatched = pick(['keep', 'keep', 'drop']);
      const node = addNode('merge', { keys: by, match, unmatched, sameNames: 'overwrite' });
      connect(master, `${node}.master`, by);
      for (const update of updates) connect(update, `${node}.update`, by);
      const { extra, growth } = master;
      give(node, { extra, growth });
      if (unmatched === 'drop' && chance(50)) give(`${node}.dropped`, { extra, growth });
      if (chance(50)) return;
      const rejects = { from: `${node}.reject`, extra: [], growth: Math.max(...updates.map((one) => one.growth)) };
      // With several updates they have a further column of text, which no other step expects.
      if (updates.length === 1) give(rejects.from, rejects);
      else connect(rejects, addNode('write-csv', { path: `${node}-rejects.csv` }, true));
    },
    window() {
      const [input, by] = [take(), chance(15) ? [] : keys()];
      const orderBy = chance(25) ? [] : sortKeys(some(ALL.filter((name) => !by.includes(name))));
      const node = addNode('window', { keys: by, orderBy }, by.length === 0 || chance(10));
      const values = Array.from({ length: 1 + below(3) }, (_unused, at) =>
        windowValue(`${node}_${at}`, orderBy.length > 0),
      );
      Object.assign(nodes[node], { values, carryForward: chance(30) ? some(ALL) : [] });
      const order = [...by.map((column) => ({ column })), ...orderBy];
      connect(input, node, by.length > 0 ? by : undefined, order.length > 0 ? order : undefined);
      give(node, { extra: [...input.extra, ...values.map(({ name }) => name)], growth: input.growth });
    },
    gatheringAggregate() {
      const groupBy = isLarge ? ['a', 'b'] : some(['a', 'b']);
      const values = [
        ...INTS.filter((name) => !groupBy.includes(name)).map((name) => ({ name, column: name, function: 'max' })),
        { name: 's', function: 'list', column: 'v', separator: ' ' },
        { name: 'middle', function: 'median', column: 'v' },
        { name: 'spread', function: pick(['stddev', 'stddev-pop']), column: 'v' },
      ];
      const node = addNode('aggregate', { groupBy, values, method: pick(['hash', 'hash', 'sorted']) });
      connect(take(), node, groupBy);
      const map = addNode('map', {});
      const row = connect({ from: node }, `${map}.main`, groupBy);
      const text = `[${row}.s, ${row}.middle?.toFixed(1), ${row}.spread].join(" ")`;
      const columns = ALL.map((name) =>
        name === 's' ? { name, type: 'string', value: text } : { name, value: `${row}.${name}` },
      );
      nodes[map].outputs = [{ name: 'out', columns }];
      give(map);
    },
  };
}
