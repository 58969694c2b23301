// The runtime's messages name settings as a job file has them. Beside a form, they should name its fields.

import type { SettingSchema } from '../../model/setting-schemas.ts';
import { propertiesOf } from '../forms/schema-reading.ts';

/** Only what follows such a word is a key. Other quoted text is the user's, such as the name of a sheet. */
const NAMED_KEYS =
  /\b(set|check|correct|end|needs a|its|the column's) ((?:"\w+"(?:, | and | or )?)+)( to (?:true|false)\b)?/gi;
const OF_A_COLUMN = /^(?:its|the column's)$/i;

export function inFormWords(message: string, settings: SettingSchema = {}): string {
  return message.replace(NAMED_KEYS, (whole, lead: string, keys: string, flag: string | undefined) => {
    const fields = propertiesOf(OF_A_COLUMN.test(lead) ? (settings.properties?.columns?.items ?? {}) : settings);
    const labelled = keys.replace(/"(\w+)"/g, (quoted, name: string) => {
      const field = fields.find(({ key }) => key === name);
      return field ? `“${field.label}”` : quoted;
    });
    if (labelled === keys) return whole;
    const isChoice = fields.some(({ key, schema }) => schema.editor === 'yes-no' && keys.endsWith(`"${key}"`));
    const [yes, no] = isChoice ? ['yes', 'no'] : ['on', 'off'];
    return `${lead} ${labelled}${flag?.replace('true', yes).replace('false', no) ?? ''}`;
  });
}
