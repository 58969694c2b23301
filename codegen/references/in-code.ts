// Finds the lines that each node and link has in the generated code, by the comments that head them.

import { ts } from 'ts-morph';
import type { CodeLines, LineRange } from '../../model/code-lines.ts';
import type { JobOutline } from '../../model/outline.ts';

interface Section {
  readonly name: string;
  range: LineRange;
}

export function linesOf(code: string, outline: JobOutline): CodeLines {
  const file = ts.createSourceFile('job.ts', code, ts.ScriptTarget.ES2023, true);
  const lineAt = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;
  const rangeOf = (node: ts.Node): LineRange => [lineAt(node.getStart()), lineAt(node.end)];
  const nodes = new Map<string, LineRange[]>();
  const links = new Map<string, LineRange[]>();
  const add = (to: typeof nodes, name: string, range: LineRange) => to.set(name, [...(to.get(name) ?? []), range]);

  for (const { body } of file.statements.filter(ts.isFunctionDeclaration)) {
    const statements = body?.statements ?? [];
    const sections: Section[] = [];
    for (const statement of statements) {
      const [comment] = ts.getLeadingCommentRanges(code, statement.pos) ?? [];
      const name = comment && /^\/\/ ([^\s:]+): /.exec(code.slice(comment.pos, comment.end))?.[1];
      const last = sections.at(-1);
      if (comment && name !== undefined) sections.push({ name, range: [lineAt(comment.pos), lineAt(statement.end)] });
      else if (last && !statement.getText().startsWith('subjob.stage('))
        last.range = [last.range[0], lineAt(statement.end)];
    }
    // A node and a link may share a name. What holds a link's rows comes before all nodes, and each node comes once.
    for (const [at, { name, range }] of sections.entries()) {
      const isNode =
        Object.hasOwn(outline.nodes, name) && sections.findLastIndex((other) => other.name === name) === at;
      add(isNode ? nodes : links, name, range);
    }
    for (const statement of statements) {
      const tapped = statement.getText().matchAll(/\btaps\.([\p{ID_Continue}$]+)\.(?:see|through)\(/gu);
      for (const [, name = ''] of tapped) add(links, name, rangeOf(statement));
    }
  }
  return { nodes: Object.fromEntries(nodes), links: Object.fromEntries(links) };
}
