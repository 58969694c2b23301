import { ts } from 'ts-morph';

export interface SourceFault {
  readonly message: string;
  readonly span?: readonly [start: number, end: number];
}

/** Checking, rewriting and formatting all recurse, and each `+` or `||` of a chain is a level. */
const DEEPEST = 300;

const LIKELY_MISTAKES: readonly (readonly [sign: RegExp, advice: string])[] = [
  [/<>|(^|[\s)])(and|or|not|like|is|between)[\s(]/i, ' Expressions are TypeScript: use &&, ||, !, === and !==.'],
  [/\.\p{L}+ +\p{L}|\p{L}\.\d/u, ' A column whose name is no identifier is written in quotes: row["Unit price"].'],
];

/** What a source is parsed inside of. */
interface Frame {
  readonly opening: string;
  readonly closing: string;
  /** Whether the file's only statement is the frame itself. */
  readonly isWhole: (statement: ts.Statement) => boolean;
  /** Words an error that lies at `start` in the source. */
  readonly describe: (source: string, start: number, error: ts.Diagnostic) => string;
}

const EXPRESSION: Frame = {
  opening: '(',
  closing: '\n)',
  isWhole: (statement) => ts.isExpressionStatement(statement) && ts.isParenthesizedExpression(statement.expression),
  describe(source, start) {
    const [, advice = ''] = LIKELY_MISTAKES.find(([sign]) => sign.test(source)) ?? [];
    return `It is not valid TypeScript at \`${source.slice(start, start + 20)}\`.${advice}`;
  },
};

const FUNCTION_BODY: Frame = {
  opening: 'function body() {\n',
  closing: '\n}',
  isWhole: ts.isFunctionDeclaration,
  describe: (_source, _start, error) => ts.flattenDiagnosticMessageText(error.messageText, ' '),
};

/** Makes sure that a source is one whole expression, so that it cannot reach outside the code it is placed in. */
export function syntaxFault(source: string): SourceFault | undefined {
  return source.trim() === '' ? { message: 'It is empty.' } : faultWithin(EXPRESSION, source);
}

/** As {@link syntaxFault}, for the body of a function. */
export function statementsFault(source: string): SourceFault | undefined {
  return faultWithin(FUNCTION_BODY, source);
}

function faultWithin({ opening, closing, isWhole, describe }: Frame, source: string): SourceFault | undefined {
  const file = parseShallow(opening + source + closing);
  if (file === undefined) return { message: `It is more than ${DEEPEST} operations deep. Split it, or use a list.` };
  const [first] = syntaxErrors(file);
  if (first === undefined) {
    const [statement, ...others] = file.statements;
    return statement && others.length === 0 && isWhole(statement)
      ? undefined
      : { message: 'Its brackets do not match.' };
  }
  const start = Math.min(source.length, Math.max(0, first.start - opening.length));
  const span = [start, Math.min(source.length, start + first.length)] as const;
  if (start === source.length) return { message: 'It ends too early: is a value, a quote or a bracket missing?', span };
  return { message: describe(source, start, first), span };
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
