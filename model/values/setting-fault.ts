import { RowError } from './row-error.ts';

/**
 * A setting that cannot be used. The check finds it, or else the run, if it depends on a variable. The message is the rest
 * of a sentence about the setting.
 */
export class SettingFault extends Error {
  constructor(
    readonly path: readonly (string | number)[],
    message: string,
  ) {
    super(message);
  }
}

/** Reads a value that stands in the setting at `path`. */
export function valueIn<Read>(path: SettingFault['path'], read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    throw error instanceof RowError ? new SettingFault(path, `has a bad value: ${error.message}`) : error;
  }
}
