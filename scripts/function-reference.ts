// Reads the library's signatures and comments in runtime/library/, and writes the checker's table and the reference pages.

import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import type { LibraryFunction } from '../codegen/check/expressions/library/library-function.ts';
import { code, page, table } from './markdown.ts';
import { inRepository } from './repository.ts';

const EVERYDAY = ['Text', 'Dates', 'Zones', 'Numbers', 'Nulls', 'Hashes'];
const FOR_IMPORTS = ['Java', 'Talend'];
const NAMESPACES = [...EVERYDAY, ...FOR_IMPORTS];
const WRITTEN_BY = 'Written by scripts/function-reference.ts from runtime/library/. Edit those, and run it again.';

const INTRODUCTION = `# Functions

<!-- ${WRITTEN_BY} -->

[Expressions](../expressions.md), routines and code can call these. A job's script holds only those that it calls.

- **Null.** A null argument gives null, unless the signature takes null itself. So \`Text.upper(row.name)\` needs no guard.
- **Numbers.** Every number that a function gives is exact. Where a signature says \`number\`, it is a whole one.
- **Errors.** An argument that a function cannot take is a row error. A wrong pattern or zone that is written out is found
  before the job runs.
- **Names.** A link that is called \`Text\` or \`Dates\` hides those functions in its map.`;

const JAVA_INTRODUCTION = `# Java's and Talend's functions

<!-- ${WRITTEN_BY} -->

A job that is imported from Talend calls these, so that it gives the rows that it gave there. In a new job, prefer
[the everyday functions](functions.md), whose rules for null and for errors hold here too.

- **Zone.** Dates behave as in a Java whose zone is UTC: the present time is UTC's, no clocks change, and text with an offset
  is read as its time in UTC. A date outside the years 1 to 9999 is a row error.
- **Language.** Names, marks and weeks are those of the United States.
- **Regular expressions** are Java's. These are row errors: possessive quantifiers, atomic groups, classes within classes,
  and flags other than \`(?i)\`, \`(?s)\` and \`(?m)\` at the start.`;

const FROM_TALEND = `## Coming from Talend

Imported jobs use [functions that keep Java's and Talend's ways](java-functions.md). These are the nearest everyday ones.
Arguments may come in another order, and Talend's \`SUBSTR\`, \`INSTR\` and weekdays count from other starts. Its months
start at 0 in \`getPartOfDate\`, and \`diffDate(a, b)\` is \`Dates.between(b, a, …)\`.`;

/** What needs no function of its own. */
const WRITTEN_OTHERWISE = [
  ['TalendDate.getDate', 'Dates.format(Dates.now(), pattern)'],
  ['Relational.ISNULL', 'x === null'],
  ['StringHandling.CHANGE, EREPLACE', 'text.replace(/pattern/g, "new")'],
  ['StringHandling.SPACE, STR', '" ".repeat(n)'],
  ['Mathematical.SADD, SSUB, SMUL, SDIV, MOD, NEG', '+ - * / %'],
  ['Mathematical.ABS, SQRT, EXP, LN, PWR, SIN, …', 'Math.abs, sqrt, exp, log, pow, sin, …'],
  ['Mathematical.BITAND, BITOR, BITXOR, BITNOT', '& | ^ ~'],
];

const oneLine = (text = '') => text.replace(/\s+/g, ' ').trim();
const commentOf = ({ comment }: ts.JSDoc | ts.JSDocTag) => oneLine(ts.getTextOfJSDocComment(comment));

function parsed(name: string): ts.SourceFile {
  const file = inRepository(`runtime/library/${name.toLowerCase()}.ts`);
  return ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.ES2023, true);
}

function descriptionOf(node: ts.Node): string {
  return ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc).map(commentOf).join(' ');
}

/** A namespace's file may pass on the exports of others. */
function statementsOf(name: string): ts.Statement[] {
  return parsed(name).statements.flatMap((statement) => {
    const from = ts.isExportDeclaration(statement) ? statement.moduleSpecifier : undefined;
    return from && ts.isStringLiteral(from) ? statementsOf(from.text.replace(/\.ts$/, '')) : statement;
  });
}

function functionsOf(namespace: string): LibraryFunction[] {
  const isExported = (node: ts.Declaration) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;
  const declarations = statementsOf(namespace).filter(ts.isFunctionDeclaration).filter(isExported);
  return declarations.map((declaration) => {
    const tag = (name: string) => ts.getJSDocTags(declaration).find(({ tagName }) => tagName.text === name);
    const [example, talend] = [tag('example'), tag('talend')];
    return {
      name: `${namespace}.${declaration.name?.text ?? ''}`,
      parameters: declaration.parameters.map((parameter) => parameter.getText()),
      result: declaration.type?.getText() ?? '',
      description: descriptionOf(declaration),
      example: example ? commentOf(example) : '',
      talend: talend && commentOf(talend).split(' '),
      keepsState: tag('stateful') && true,
    };
  });
}

function sectionOf(namespace: string): string {
  const [, opening = ''] = /^\/\*\*(.*?)\*\//s.exec(parsed(namespace).text) ?? [];
  const entries = functionsOf(namespace).map(({ name, parameters, result, description, example }) => {
    const signature = `${name}(${parameters.join(', ')}): ${result}`.replaceAll(' | undefined', '');
    return `- **${code(signature)}**\\\n  ${description}\\\n  ${example.split(' → ').map(code).join(' → ')}`;
  });
  return [`## ${namespace}`, opening.replace(/^ \* ?/gm, '').trim(), entries.join('\n')].join('\n\n');
}

/** The text of each file, by its path. */
export async function functionReference(): Promise<Map<string, string>> {
  const functions = NAMESPACES.flatMap(functionsOf);
  const types = parsed('types').statements.filter(ts.isTypeAliasDeclaration);
  const typeRows = types.map((type) => {
    const choices = ts.isUnionTypeNode(type.type) && type.type.types.every(ts.isLiteralTypeNode) ? type.type.types : [];
    const listed = choices.map((choice) => code(choice.getText().replaceAll("'", '"'))).join(', ');
    return [code(type.name.text), `${listed && `${listed}. `}${descriptionOf(type)}`];
  });
  const fromTalend = functions.flatMap(({ name, talend }) => (talend ? [[talend.join(', '), name]] : []));
  const everyday = [
    INTRODUCTION,
    table(['Type', 'Is'], [[code('Exact'), 'A number that keeps all its digits.'], ...typeRows]),
    ...EVERYDAY.map(sectionOf),
    FROM_TALEND,
    table(['Talend', 'Millrace'], [...fromTalend, ...WRITTEN_OTHERWISE].map((row) => row.map(code)).sort()),
  ];
  const declared = types.map(({ name, type }) => `type ${name.text} = ${type.getText()};`);
  const source = [
    `// ${WRITTEN_BY}`,
    `import type { LibraryFunction } from './library-function.ts';`,
    `export const LIBRARY_NAMESPACES = ${JSON.stringify(NAMESPACES)} as const;`,
    `export const LIBRARY_TYPES = ${JSON.stringify(declared)};`,
    `export const LIBRARY_FUNCTIONS: readonly LibraryFunction[] = ${JSON.stringify(functions)};`,
  ];
  const filepath = inRepository('codegen/check/expressions/library/table.ts');
  return new Map([
    [inRepository('docs/reference/functions.md'), page(everyday)],
    [inRepository('docs/reference/java-functions.md'), page([JAVA_INTRODUCTION, ...FOR_IMPORTS.map(sectionOf)])],
    [filepath, await format(source.join('\n\n'), { ...(await resolveConfig(filepath)), filepath })],
  ]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [file, text] of await functionReference()) await writeFile(file, text);
}
