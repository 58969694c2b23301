// What every Java expression of a job can read: its context, `globalMap`, and the fields of Talend's class.

import { literal, member } from '../../../components-lib/code.ts';
import type { Conversion } from '../conversion.ts';
import type { TalendNode } from '../item/process.ts';
import type { JavaScope } from '../java/value.ts';
import { Unconvertible } from '../unconvertible.ts';

export function jobScope({ source, draft }: Conversion, reader: TalendNode): Omit<JavaScope, 'rows'> {
  return {
    context(name) {
      if (!draft.context.has(name)) throw new Unconvertible(`The job has no context variable \`${name}\`.`);
      return { code: member('context', name), type: 'String', mayBeNull: false, pieces: [{ variable: name }] };
    },
    global(key) {
      throw new Unconvertible(`Nothing sets \`${key}\` in \`globalMap\` for \`${reader.name}\`.`);
    },
    jobField(name) {
      if (name !== 'jobName') return undefined;
      return {
        code: literal(source.name),
        type: 'String',
        mayBeNull: false,
        constant: source.name,
        pieces: [source.name],
      };
    },
  };
}
