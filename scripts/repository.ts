import { fileURLToPath } from 'node:url';

/** The full path of a file that is named from the repository's root, with `/` between folders. */
export const inRepository = (file: string) => fileURLToPath(new URL(`../${file}`, import.meta.url));
