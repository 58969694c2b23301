import { ts } from 'ts-morph';

export interface SourceFault {
  readonly message: string;
  readonly span?: readonly [start: number, end: number];
}

const OPENING = '(';
/** Checking, rewriting and formatting all recurse, and each `+` or `||` of a chain is a level. */
const DEEPEST = 300;

const LIKELY_MISTAKES: readonly (readonly [sign: RegExp, advice: string])[] = [
  [/<>|(^|[\s)])(and|or|not|like|is|between)[\s(]/i, ' Expressions are TypeScript: use &&, ||, !, === and !==.'],
  [/\.\p{L}+ +\p{L}|\p{L}\.\d/u, ' A column whose name is no identifier is written in quotes: row["Unit price"].'],
];

/** Makes sure that a source is one whole expression, so that it cannot reach outside the code it is placed in. */
export function syntaxFault(source: string): SourceFault | undefined {
  if (source.trim() === '') return { message: 'It is empty.' };
  const file = parseShallow(`${OPENING}${source}\n)`);
  if (file === undefined) return { message: `It is more than ${DEEPEST} operations deep. Split it, or use a list.` };
  const [first] = syntaxErrors(file);
  if (first) {
    const start = Math.min(source.length, Math.max(0, first.start - OPENING.length));
    const span = [start, Math.min(source.length, start + first.length)] as const;
    if (start === source.length)
      return { message: 'It ends too early: is a value, a quote or a bracket missing?', span };
    const [, advice = ''] = LIKELY_MISTAKES.find(([sign]) => sign.test(source)) ?? [];
    return { message: `It is not valid TypeScript at \`${source.slice(start, start + 20)}\`.${advice}`, span };
  }
  const [statement, ...others] = file.statements;
  const isWhole =
    others.length === 0 &&
    statement &&
    ts.isExpressionStatement(statement) &&
    ts.isParenthesizedExpression(statement.expression);
  return isWhole ? undefined : { message: 'Its brackets do not match.' };
}

/** As {@link syntaxFault}, for the body of a function. */
export function statementsFault(source: string): SourceFault | undefined {
  const opening = 'function body() {\n';
  const file = parseShallow(`${opening}${source}\n}`);
  if (file === undefined) return { message: `It is more than ${DEEPEST} operations deep. Split it, or use a list.` };
  const [first] = syntaxErrors(file);
  if (first === undefined) return file.statements.length === 1 ? undefined : { message: 'Its brackets do not match.' };
  const start = Math.min(source.length, Math.max(0, first.start - opening.length));
  const span = [start, Math.min(source.length, start + first.length)] as const;
  const message = start === source.length ? 'It ends too early: is a value, a quote or a bracket missing?' : undefined;
  return { message: message ?? ts.flattenDiagnosticMessageText(first.messageText, ' '), span };
}

export function isTooDeep(text: string): boolean {
  return parseShallow(text) === undefined;
}

function parseShallow(text: string): ts.SourceFile | undefined {
  const goesTooDeep = (node: ts.Node, depth: number): boolean =>
    depth > DEEPEST || node.forEachChild((child) => goesTooDeep(child, depth + 1)) === true;
  try {
    const file = ts.createSourceFile('expression.ts', text, ts.ScriptTarget.ES2023);
    return goesTooDeep(file, 0) ? undefined : file;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The parser's own errors are reachable only through a program. */
function syntaxErrors(file: ts.SourceFile): readonly ts.DiagnosticWithLocation[] {
  const host: ts.CompilerHost = {
    getSourceFile: () => file,
    getDefaultLibFileName: () => '',
    writeFile: () => undefined,
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: () => true,
    readFile: () => undefined,
  };
  const options = { noLib: true, noResolve: true, types: [] };
  return ts.createProgram([file.fileName], options, host).getSyntacticDiagnostics(file);
}
