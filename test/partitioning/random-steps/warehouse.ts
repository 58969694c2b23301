export function warehouseSteps(tools) {
  const { below, pick, some, chance, nodes, keys, addNode, connect, give, take, dedupe, ALL, isNarrow, isSmall } =
    tools;

  /** A map that keeps the usual columns, with what `change` makes of them. */
  function mapped(input, change) {
    const node = addNode('map', {});
    const link = connect(input, `${node}.main`);
    const usual = ALL.map((name) => ({ name, value: `${link}.${name}` }));
    nodes[node].outputs = [{ name: 'out', columns: change(usual, link) }];
    return { from: node, growth: input.growth };
  }
  const narrowed = (from, growth, change = (usual) => usual) => give(mapped({ from, growth }, change).from, { growth });

  return {
    validate() {
      const [input, hasLimits] = [take(isSmall), chance(30)];
      const settings = {
        checks: [{ column: 's', notNull: true, oneOf: ['x', 'y', 'é'] }],
        rules: [{ name: 'most', condition: '(row.v ?? 0) % 4 !== 1' }],
        rowPerRule: chance(50),
        ...(hasLimits && { maxRejectPercent: 100 }),
      };
      const node = addNode('validate', settings, hasLimits || chance(10));
      connect(input, node);
      give(node, { extra: input.extra, growth: input.growth, order: input.order });
      narrowed(`${node}.reject`, input.growth + 1);
    },
    applyChanges() {
      const by = keys();
      const before = dedupe(take(isNarrow), by);
      const changes = mapped(take(), (usual, link) => [
        ...usual,
        { name: 'change_code', type: 'int', value: `(${link}.v ?? 0) % 4` },
      ]);
      const node = addNode('apply-changes', { keys: by, lenient: chance(30) });
      connect(before, `${node}.before`, by);
      connect(changes, `${node}.changes`, by);
      give(node, { growth: Math.max(before.growth, changes.growth) });
      narrowed(`${node}.reject`, changes.growth);
    },
    scd() {
      const by = keys();
      const history = { keys: by, changedAt: 'at', surrogateKey: 'sk', validFrom: 'from', validTo: 'to' };
      const type1 = some(ALL.filter((name) => !by.includes(name)));
      const sources = Array.from({ length: 1 + below(2) }, () => take());
      let dimension;
      for (const [at, source] of sources.entries()) {
        const input = mapped(source, (usual, link) => [
          ...usual,
          { name: 'at', type: 'date', value: `"2024-01-1" + Math.abs(${link}.v ?? 0) % 7` },
        ]);
        const node = addNode('scd', { ...history, type1 }, true);
        connect(input, node, by);
        if (dimension) connect(dimension, `${node}.dimension`, by);
        const growth = Math.max(input.growth, dimension?.growth ?? 0);
        narrowed(`${node}.reject`, growth);
        if (at < sources.length - 1) dimension = { from: `${node}.all`, growth };
        else
          narrowed(`${node}.${pick(['changes', 'all'])}`, growth, (usual, link) =>
            usual.with(3, { name: 'v', value: `${link}.sk` }),
          );
      }
    },
    lookUpAsOf() {
      const [input, source, by] = [take(isSmall), take(({ growth }) => growth === 0), keys()];
      const [node, match] = [addNode('map', {}), pick(['first', 'last', 'all'])];
      const [main, link] = [connect(input, `${node}.main`, by), connect(source, `${node}.lookup`, by)];
      const asOf = { column: 'b', value: `${main}.v`, ...(chance(50) && { until: 'v', includesEnd: chance(50) }) };
      const pairs = by.map((column) => ({ column, value: `${main}.${column}` }));
      const columns = ALL.map((name) => ({ name, value: `${name === 'v' ? link : main}.${name}` }));
      nodes[node].lookups = [{ link, match, join: pick(['left', 'inner']), keys: pairs, asOf }];
      nodes[node].outputs = [{ name: 'out', columns }];
      give(node, { growth: input.growth + Number(match === 'all') });
    },
  };
}
