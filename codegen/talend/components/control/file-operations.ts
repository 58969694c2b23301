// tFileCopy, tFileDelete, tFileTouch and tFileExist.

import { literal, member } from '../../../../components-lib/code.ts';
import { offer } from '../../control/offers.ts';
import { computed } from '../../java/values.ts';
import { DEAD_END } from '../../loose-ends.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { refuseRows } from './control-step.ts';

/** Talend takes every character of a name as it is. */
export const exactly = (path: string) => ({ path, ...(/[*?[{]/.test(path) && { glob: false }) });

/** The expression for the text of a path. */
function codeOf(path: string): string {
  const pieces = path
    .split(/\$\{([^}]*)\}/)
    .map((piece, at) => (at % 2 === 1 ? `String(${member('context', piece)})` : piece && literal(piece)));
  return `(${pieces.filter(Boolean).join(' + ') || "''"})`;
}

export function tFileCopy(step: Step): void {
  const { settings } = step;
  refuseRows(step);
  if (settings.flag('ENABLE_COPY_DIRECTORY'))
    throw new Unconvertible('It copies a whole folder. List its files, and copy each in a for-each.');
  settings.ignore('CREATE_DIRECTORY', 'FORCE_COPY_DELETE');
  if (settings.flag('PRESERVE_LAST_MODIFIED_TIME')) step.note('A copy may get a new time of modification.');
  const path = step.path(settings.raw('FILENAME'));
  const folder = step.path(settings.raw('DESTINATION'), 'folder').replace(/[\\/]$/, '');
  const name = settings.flag('RENAME') ? step.template(settings.raw('DESTINATION_RENAME'), 'name') : '';
  step.add({
    component: 'file-operation',
    operation: settings.flag('REMOVE_FILE') ? 'move' : 'copy',
    ...exactly(path),
    to: `${folder}/${name}`,
    ifExists: settings.flag('REPLACE_FILE', true) ? 'replace' : 'skip',
    // Before there was that switch, a missing file always failed.
    ...(!settings.flag('FAILON', true) && { ifMissing: 'skip' }),
  });
  const fileName = name === '' ? `${codeOf(path)}.replace(/^.*[\\\\/]/, '')` : codeOf(name);
  const directory = `${codeOf(folder)}.replace(/[\\\\/]$/, '')`;
  offer(step, 'DESTINATION_FILENAME', computed(fileName, 'String'));
  offer(step, 'DESTINATION_DIRECTORY', computed(directory, 'String'));
  offer(step, 'DESTINATION_FILEPATH', computed(`(${directory} + '/' + ${fileName})`, 'String'));
}

export function tFileDelete(step: Step): void {
  const { settings } = step;
  refuseRows(step);
  const [isFolder, isEither] = [settings.flag('FOLDER'), settings.flag('FOLDER_FILE')];
  const path = step.path(settings.raw(isEither ? 'PATH' : isFolder ? 'DIRECTORY' : 'FILENAME'));
  step.add({
    component: 'file-operation',
    operation: 'delete',
    ...exactly(path),
    ...((isFolder || isEither) && { recursive: true }),
    ...(!settings.flag('FAILON', true) && { ifMissing: 'skip' }),
  });
  offer(step, 'DELETE_PATH', computed(codeOf(path), 'String'));
}

export function tFileTouch(step: Step): void {
  refuseRows(step);
  step.settings.ignore('CREATEDIR');
  step.add({ component: 'file-operation', operation: 'touch', path: step.path(step.settings.raw('FILENAME')) });
}

export function tFileExist(step: Step): void {
  refuseRows(step);
  const path = step.path(step.settings.raw('FILE_NAME'));
  const found = step.add({ component: 'list-files', ...exactly(path), entries: 'all', ifNoFolder: 'continue' });
  found.into(DEAD_END, 'end');
  offer(step, 'EXISTS', computed(`(${member('counts', found.link)} > 0)`, 'Boolean'));
  offer(step, 'FILENAME', computed(codeOf(path), 'String'));
}
