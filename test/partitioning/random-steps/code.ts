const PARTS = [
  { code: 'if (row.b === 1) reject("one"); emit(row);' },
  { code: 'for (let at = 0; at < (row.b ?? 0) % 3; at++) emit({ ...row, v: (row.v ?? 0) + at });' },
  {
    start: 'let sum = 0;',
    code: 'if (row.s === "x") reject("x"); sum = (sum * 3 + (row.v ?? 0)) % 1000; emit({ ...row, v: sum });',
    end: 'emit({ a: null, b: 0, s: "end", v: sum });',
  },
];

export function codeSteps({ pick, chance, addNode, connect, give, take, COLUMNS, isSmall }) {
  return {
    runCode() {
      const [input, parts] = [take(isSmall), pick(PARTS)];
      const columns = COLUMNS.map((column) => ({ ...column, nullable: true }));
      const node = addNode('run-code', { columns, ...parts }, 'start' in parts || chance(10));
      connect(input, node);
      give(node, { growth: input.growth });
      if (!parts.code.includes('reject')) return;
      const rejected = addNode('run-code', { columns, code: 'emit(row);' });
      connect(give(`${node}.reject`), rejected);
      give(rejected, { growth: input.growth });
    },
  };
}
