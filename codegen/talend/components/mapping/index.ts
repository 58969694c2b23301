import type { Converters } from '../../step.ts';
import { tSchemaComplianceCheck } from './compliance-check.ts';
import { tConvertType } from './convert-type.ts';
import { tFilterColumns, tUnite } from './copies.ts';
import { tFilterRow } from './filter-row.ts';
import { tJoin } from './join.ts';
import { tReplace } from './replace.ts';
import { tSampleRow } from './sample-row.ts';
import { tSplitRow } from './split-row.ts';
import { tMap } from './tmap/map.ts';

export const MAPPING_CONVERTERS: Converters = {
  tConvertType,
  tFilterColumns,
  tFilterRow,
  tJoin,
  tMap,
  tReplace,
  tReplicate: tFilterColumns,
  tSampleRow,
  tSchemaComplianceCheck,
  tSplitRow,
  tUnite,
};
