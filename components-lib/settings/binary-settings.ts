// What the Parquet and Avro components share.

import { z } from 'zod';
import { columnList } from '../../model/setting-schemas.ts';
import { ifMissing } from '../read/if-missing.ts';
import { sortedBySetting } from '../read/reader-columns.ts';
import { fileColumn, readPath, spellingSettings } from './file-settings.ts';

export const binaryReaderSettings = z.strictObject({
  path: readPath,
  columns: columnList.meta({
    title: 'Columns',
    description: 'Found by name, or by a path such as address.city. Others are left out. Lists and maps are json.',
  }),
  missingColumns: z.enum(['fail', 'null']).optional().meta({
    title: 'Missing columns',
    description: 'With null, a nullable column that a file lacks is null in all its rows.',
    default: 'fail',
    more: 'Source',
  }),
  ...spellingSettings,
  fileColumn,
  ifMissing,
  sortedBy: sortedBySetting,
});

export const timestampMark = z.enum(['local', 'utc']).optional().meta({
  title: 'Timestamps',
  description: 'Marks timestamps as having no time zone, or as instants in UTC. Their digits stay as they are.',
  default: 'local',
  more: 'Format',
});
