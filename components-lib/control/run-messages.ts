import { z } from 'zod';
import { derived } from '../../model/column-types.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, OUT } from '../component.ts';

const COLUMNS = [derived('moment', 'timestamp'), ...['kind', 'node', 'message'].map((name) => derived(name, 'string'))];

export const runMessages = defineComponent({
  name: 'run-messages',
  title: 'Messages',
  family: 'read',
  description: 'Gives a row for each warning and failure of the job so far: its moment in UTC, kind, node and message.',
  aliases: ['tLogCatcher', 'Exception Handler'],
  icon: 'messages-square',
  settings: z.strictObject({
    kinds: z
      .array(z.enum(['warning', 'die', 'error']))
      .optional()
      .meta({ title: 'Kinds', description: 'By default, all.' }),
  }),
  initial: {},
  inputs: [],
  outputs: [OUT],
  summary: ({ kinds }) => kinds?.join(', ') ?? 'warnings and failures',

  resolve: (options) => ({
    shape: 'source',
    sequential: true,
    steers: {},
    unpreviewed: 'gives the warnings and failures of a real run, and a preview has none of those',
    outputs: { out: COLUMNS },
    provides: { out: { kind: 'read' } },
    emit: (emitter) => ({
      comment: 'the messages so far',
      drive: `await ${call(emitter.use('giveMessages'), 'subjob', 'stage', settingsObject({}, options), emitter.output('out').handler)};`,
    }),
  }),
});
