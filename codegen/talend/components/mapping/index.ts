import type { Converters } from '../../step.ts';
import { convertComplianceCheck } from './compliance-check.ts';
import { convertConvertType } from './convert-type.ts';
import { convertCopy, convertUnite } from './copies.ts';
import { convertFilterRow } from './filter-row.ts';
import { convertJoin } from './join.ts';
import { convertReplace } from './replace.ts';
import { convertSampleRow } from './sample-row.ts';
import { convertSplitRow } from './split-row.ts';
import { convertMap } from './tmap/map.ts';

export const MAPPING_CONVERTERS: Converters = {
  tConvertType: convertConvertType,
  tFilterColumns: convertCopy,
  tFilterRow: convertFilterRow,
  tJoin: convertJoin,
  tMap: convertMap,
  tReplace: convertReplace,
  tReplicate: convertCopy,
  tSampleRow: convertSampleRow,
  tSchemaComplianceCheck: convertComplianceCheck,
  tSplitRow: convertSplitRow,
  tUnite: convertUnite,
};
