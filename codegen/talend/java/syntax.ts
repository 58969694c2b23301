// Java's source as a plain tree, without comments and punctuation.

import { parser } from '@lezer/java';
import { Unconvertible } from '../unconvertible.ts';

export interface Syntax {
  /** Lezer's name for it, such as `MethodInvocation`. */
  readonly kind: string;
  readonly text: string;
  readonly children: readonly Syntax[];
}

type Parsed = ReturnType<typeof parser.parse>['topNode'];

const IDLE = /^(LineComment|BlockComment|[(){}[\].,:])$/;
const DEEPEST = 1500;

/** For a message. Text in quotes might be a password. */
export function excerpt(source: string): string {
  const line = source
    .replace(/"(?:\\.|[^"\\])*"?/g, '"…"')
    .replace(/\s+/g, ' ')
    .trim();
  return `\`${line.length > 80 ? `${line.slice(0, 80)}…` : line}\``;
}

export function child({ children, text }: Syntax, index: number): Syntax {
  const found = children.at(index);
  if (found === undefined) throw new Unconvertible(`${excerpt(text)} is not valid Java.`);
  return found;
}

export function descendants(node: Syntax): Syntax[] {
  return [node, ...node.children.flatMap(descendants)];
}

/** Java reads these before all else. */
function withoutUnicodeEscapes(source: string): string {
  return source.replace(/\\\\|\\u+([\da-fA-F]{4})/g, (all, hex?: string) =>
    hex === undefined ? all : String.fromCharCode(parseInt(hex, 16)),
  );
}

function treeOf(source: string, fault: (at: number) => string): Syntax {
  const text = withoutUnicodeEscapes(source);
  const build = (node: Parsed, depth: number): Syntax => {
    if (node.type.isError) throw new Unconvertible(fault(text.slice(0, node.from).split('\n').length));
    if (depth > DEEPEST) throw new Unconvertible('Its Java is nested too deeply. Split it up.');
    const children: Syntax[] = [];
    for (let next = node.firstChild; next; next = next.nextSibling) {
      if (!IDLE.test(next.name)) children.push(build(next, depth + 1));
    }
    return { kind: node.name, text: text.slice(node.from, node.to), children };
  };
  return build(parser.parse(text).topNode, 0);
}

export function parseStatements(source: string): readonly Syntax[] {
  return treeOf(`${source}\n;`, (line) => `Line ${line} of its code is not valid Java.`).children;
}

/** Talend writes an expression into a statement, so a semicolon after it does no harm. */
export function parseExpression(source: string): Syntax {
  const fault = () => `${excerpt(source)} is not a Java expression.`;
  const [statement, ...others] = treeOf(`x=${source}\n;`, fault).children.filter(({ kind }) => kind !== ';');
  if (statement === undefined || others.length > 0) throw new Unconvertible(fault());
  return child(child(statement, 0), 2);
}

/** `java.lang.Math` is `Math`. Undefined for a class of any package but Java's and Talend's. */
export function classNamed(name: string): string | undefined {
  const packages = /^(?:java\.(?:lang|util|math|text|io|nio\.charset)\.|routines\.(?:system\.)?)?([\w$]+(?:\[\])?)$/;
  return packages.exec(name.replace(/\s/g, ''))?.[1];
}
