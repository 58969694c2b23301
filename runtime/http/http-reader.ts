import type { Columns, RowLike } from '../../model/values/column.ts';
import { fileError } from '../files/file-error.ts';
import { recordOutput, RecordPass, type PassSettings, type RecordReject } from '../records/record-pass.ts';
import type { FileReader } from '../records/record-reader.ts';
import type { Subjob } from '../run/subjob.ts';
import { createCaller } from './caller.ts';
import { prepareFetching } from './fetch-page.ts';
import { methodOf, type HttpSettings } from './http-settings.ts';
import { PageSource } from './page-source.ts';

export function httpReader<Row extends RowLike<Row>>(
  subjob: Subjob,
  settings: HttpSettings & PassSettings & { readonly columns: Columns<Row> },
): FileReader<Row> {
  const { node } = settings;
  let pass: RecordPass | undefined;
  return {
    async each(stage, onRow, onReject) {
      const caller = { ...createCaller(node, settings, subjob.variables), stop: subjob.stop };
      if (subjob.leavesWritersOut && methodOf(settings) === 'POST' && settings.repeatable !== true) {
        throw fileError(
          caller,
          'is read by a POST, which a preview or a comparison does not send. If it only reads, set "repeatable".',
        );
      }
      prepareFetching();
      const onRetry = (message: string) => subjob.note(node, message);
      const source = new PageSource(settings, caller, { ...settings, isLazy: subjob.leavesWritersOut, onRetry });
      // A server may echo a secret in its data.
      const hide = (reject: RecordReject) => ({
        ...reject,
        error: caller.redact(reject.error),
        text: caller.redact(reject.text),
      });
      pass = new RecordPass(
        subjob,
        settings,
        [recordOutput(settings.columns, onRow)],
        onReject && ((reject) => onReject(hide(reject))),
      );
      await pass.read(stage, { node, name: caller.name, bytes: () => source.bytes() }, source);
    },
    where: () => pass?.where() ?? node,
  };
}
