import { settingsObject } from '../code.ts';
import type { InputCode } from '../emitter.ts';

/** One sorted input of a merge, as the runtime takes it. */
export function mergeInput(input: InputCode, keys?: readonly string[]): string {
  return settingsObject({ rows: input.source(), columns: input.columns() }, { link: input.link, keys });
}
