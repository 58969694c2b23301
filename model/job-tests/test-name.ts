export const TEST_SUFFIX = '.test.json';

/** Why a test's file cannot be called `NAME.test.json` on every system, if it cannot. */
export function fileNameFault(name: string): string | undefined {
  if (name.trim() === '') return 'Give the file a name.';
  if (name.startsWith('.')) return 'A file whose name starts with a dot would not be found.';
  return /[\\/:*?"<>|\p{Cc}]/u.test(name) ? 'A file’s name cannot have any of \\ / : * ? " < > |' : undefined;
}
