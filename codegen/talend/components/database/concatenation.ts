// Takes a Java expression apart at its outermost `+`s.

/** A string may hold line breaks, which Talend's SQL editor allows. */
const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.)*'|\/\/.*|\/\*[^]*?\*\/|[^]/g;
/** Outside brackets, each of these binds less tightly than `+`, or as tightly. */
const OTHER_OPERATOR = /^[-?<>=!&|^]$/;

/** The operands, as Java. An expression that is no plain sum is its own only operand. */
export function operandsOf(source: string): string[] {
  const tokens = (source.match(TOKEN) ?? []).map((token) =>
    /^\/[/*]/.test(token) ? ' ' : token.startsWith('"') ? token.replace(/\r\n?|\n/g, '\\n') : token,
  );
  const operands: string[] = [];
  let operand = '';
  let depth = 0;
  for (const token of tokens) {
    if ('(['.includes(token)) depth += 1;
    if (')]'.includes(token)) depth -= 1;
    if (depth === 0 && OTHER_OPERATOR.test(token)) return [tokens.join('')];
    if (depth === 0 && token === '+') {
      operands.push(operand.trim());
      operand = '';
    } else operand += token;
  }
  return [...operands, operand.trim()];
}
