import { textAt } from '../../model/edits/setting-values.ts';
import { LazyField, type TextFieldProps } from '../expression/lazy-field.tsx';
import { knownTables } from '../sources/inferring.ts';
import { activeJob } from '../state/store.ts';
import { changeSetting } from './form-edits.ts';
import { useForm } from './form.ts';
import type { SqlName } from './sql-editor.tsx';

/** Reserved words that are also likely names. */
const KEYWORD =
  /^(order|group|key|index|table|from|to|desc|rank|range|check|default|values|limit|condition|references|user)$/i;

export function SqlField({ onText: store, ...field }: TextFieldProps) {
  const form = useForm();
  const { node, variables } = form;
  const runsStatements = form.component?.family === 'write';
  const onText = (text: string) => {
    // A new lookup has an empty table, which its query replaces.
    if (activeJob()?.job?.nodes[node]?.table === '') changeSetting(node, ['table'], undefined);
    store(text);
  };
  const load = async () => {
    void knownTables(node);
    return (await import('./sql-editor.tsx')).SqlEditor;
  };
  const names = async (): Promise<SqlName[]> => [
    ...Object.entries(variables).map(([name, { type }]) => ({ kind: 'variable', name, detail: type }) as const),
    ...(runsStatements ? form.columnsFor({ role: 'column', of: ['in'] }, []) : []).map(
      ({ name, type }) => ({ kind: 'variable', name, detail: `input: ${type}` }) as const,
    ),
    ...(await databaseNames(node, field.value)),
  ];
  const placeholder = runsStatements ? 'delete from …' : 'select …';
  return <LazyField {...field} {...{ placeholder, load, onText }} className="sql" own={{ names }} />;
}

function namesPostgres(node: string): boolean {
  const { job, outline } = activeJob() ?? {};
  const setting = (key: string) => textAt(job?.nodes[node], [key]) ?? '';
  return /^postgres/i.test(outline?.connections?.[setting('connection')]?.kind ?? setting('url'));
}

/** Every table, and the columns of those that the query names. */
async function databaseNames(node: string, query: string): Promise<SqlName[]> {
  const isPostgres = namesPostgres(node);
  // PostgreSQL folds a bare name to lower case. SQLite and MySQL both take backticks.
  const [bare, quote] = isPostgres ? [/^[a-z_][a-z\d_]*$/, '"'] : [/^[a-z_]\w*$/i, '`'];
  const written = (name: string) =>
    bare.test(name) && !KEYWORD.test(name) ? name : quote + name.replaceAll(quote, quote + quote) + quote;
  return (await knownTables(node)).flatMap(({ name, isView, columns }): SqlName[] => [
    { kind: 'table', name, detail: isView ? 'view' : 'table', written: written(name) },
    ...(query.toLowerCase().includes(name.toLowerCase()) ? columns : []).map(
      (column) =>
        ({
          kind: 'column',
          name: column.name,
          detail: `${name}: ${column.type}`,
          written: written(column.name),
        }) as const,
    ),
  ]);
}
