// Which job a tRunJob names.

import { withoutQuotes, type Settings } from '../../settings.ts';

export function childReferenceOf(settings: Settings): { id: string; name: string } {
  const reference = settings.raw('PROCESS:PROCESS_TYPE_PROCESS') || settings.raw('PROCESS_TYPE_PROCESS');
  // An id may follow its project's name.
  const id = reference.slice(reference.lastIndexOf(':') + 1);
  return { id, name: withoutQuotes(settings.raw('PROCESS')).replace(/^.*[:/]/, '') || id };
}
