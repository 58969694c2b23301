import { member } from '../../../../components-lib/code.ts';
import { offer, rowsOn } from '../../control/offers.ts';
import { translateRegex } from '../../java/patterns.ts';
import { computed } from '../../java/values.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { repeat } from './repeat.ts';

const ENTRIES: Readonly<Record<string, string | undefined>> = { DIRECTORIES: 'folders', BOTH: 'all' };
const ORDERS = {
  ORDER_BY_FILENAME: ['name'],
  ORDER_BY_FILESIZE: ['size', 'name'],
  ORDER_BY_MODIFIEDDATE: ['modified', 'name'],
};

export function tFileList(step: Step): void {
  const { settings, node } = step;
  settings.ignore('FORMAT_FILEPATH_TO_SLASH');
  const entries = ENTRIES[settings.raw('LIST_MODE')];
  const { glob, condition } = choiceOf(step);
  const mustFind = settings.flag('ERROR');
  if (mustFind && condition)
    step.note('It fails if the folder is empty. Talend also failed if its masks matched nothing.');
  const folder = step.path(settings.raw('DIRECTORY')).replaceAll('\\', '/').replace(/\/$/, '');
  const path = `${folder}/${settings.flag('INCLUDSUBDIR') ? '**/' : ''}${glob}`;
  const missing = mustFind ? { ifNone: 'fail' } : { ifNoFolder: 'continue' };
  const listing = {
    component: 'list-files',
    path,
    ...missing,
    ...(entries && { entries }),
    ...(/^[*?$[]/.test(glob) && { hidden: true }),
    absolute: true,
  };
  const listed = step.add(listing, 'list');
  const chosen = condition ? listed.into({ component: 'filter', condition }, 'masks') : listed;
  const column = (name: string) => (row: string) => computed(member(row, name), 'String');
  const extension = (row: string) => {
    if (entries === 'all')
      throw new Unconvertible('It lists files and folders, of which only files have an extension.');
    return computed(entries ? "''" : `(/\\.([^.]*)$/.exec(${row}.name)?.[1] ?? '')`, 'String');
  };
  const values = {
    FILE: column('name'),
    FILEPATH: column('path'),
    FILEDIRECTORY: column('folder'),
    FILEEXTENSION: extension,
  };
  const keyed = Object.entries(values).map(([name, value]) => [`${node.name}_CURRENT_${name}`, value] as const);
  offer(
    step,
    'NB_FILE',
    rowsOn(repeat(step, ordered(step, chosen, entries), Object.fromEntries(keyed), `${node.name}_NB_FILE`)),
  );
}

/** One plain mask is a glob of ours. Anything more takes a filter. */
function choiceOf(step: Step): { glob: string; condition?: string } {
  const { settings } = step;
  const isGlob = settings.flag('GLOBEXPRESSIONS', true);
  const flags = settings.raw('CASE_SENSITIVE', 'YES') === 'YES' ? '' : 'i';
  const masks = settings.table('FILES').map(({ FILEMASK = '' }) => FILEMASK);
  const excluded = settings.flag('IFEXCLUDE')
    ? step.constant(settings.raw('EXCLUDEFILEMASK')).split(',').filter(Boolean)
    : [];
  const matches = (all: readonly string[]) => `${patternOf(all, isGlob, flags)}.test(row.name)`;
  const [first = '"*"'] = masks;
  const isPlain =
    masks.length === 0 || (masks.length === 1 && isGlob && flags === '' && !/[{}/\\]|\*\*|""/.test(first));
  const tests = [
    ...(isPlain ? [] : [matches(masks.map((mask) => step.constant(mask)))]),
    ...(excluded.length > 0 ? [`!${matches(excluded)}`] : []),
  ];
  return {
    glob: isPlain ? step.template(first, 'mask') : '*',
    ...(tests.length > 0 && { condition: tests.join(' && ') }),
  };
}

function patternOf(masks: readonly string[], isGlob: boolean, flags: string): string {
  const source = translateRegex(masks.map((mask) => (isGlob ? fromGlob(mask) : mask)).join('|'));
  return String(new RegExp(`^(?:${source})$`, `${flags}u`));
}

function fromGlob(mask: string): string {
  return mask.replace(
    /\[([!^]?)([^\]]+)\]|\\([*?[\]])|[^\w]/g,
    (mark, not?: string, set?: string, escaped?: string) => {
      if (set !== undefined) return `[${not ? '^' : ''}${set}]`;
      if (mark === '*' || mark === '?') return mark === '*' ? '.*' : '.';
      return (escaped ?? mark).replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
    },
  );
}

function ordered({ settings }: Step, rows: Tail, entries: string | undefined): Tail {
  settings.ignore('ORDER_ACTION_DESC');
  const order = settings.flag('ORDER_ACTION_ASC', true) ? {} : { order: 'desc' };
  const [columns] = Object.entries(ORDERS).flatMap(([name, keys]) => (settings.flag(name) ? [keys] : []));
  if (settings.flag('ORDER_BY_NOTHING') || columns === undefined) return rows;
  if (entries === 'all') throw new Unconvertible('It sorts folders apart from files. List each kind by itself.');
  const keys = columns.filter((column) => !entries || column !== 'size').map((column) => ({ column, ...order }));
  return rows.into({ component: 'sort', keys }, 'order');
}
