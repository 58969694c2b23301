import type { Subjob } from '../../run/subjob.ts';
import { ByteSpool } from '../byte-spool.ts';
import type { NamedFile } from '../file-error.ts';
import type { Staging } from './staging.ts';

/** Holds back standard output, since the next program of a pipeline cannot tell half of it from all. */
export function outputStaging(subjob: Subjob, file: NamedFile): Staging {
  const spool = new ByteSpool(file);
  return {
    open: () => Promise.resolve(),
    append(bytes) {
      spool.append(bytes);
      return Promise.resolve();
    },
    prepare: () => Promise.resolve(),
    async publish() {
      for (let offset = 0; offset < spool.size;) {
        const chunk = spool.read(offset);
        offset += chunk.length;
        await subjob.print(chunk);
      }
      spool.close();
    },
    discard() {
      spool.close();
      return Promise.resolve();
    },
  };
}
