import type { Converters } from '../../step.ts';
import { tExtractDelimitedFields, tExtractPositionalFields, tExtractRegexFields } from './extract-fields.ts';
import { tFixedFlowInput } from './fixed-flow-input.ts';
import { tLogRow } from './log-row.ts';
import { tNormalize } from './normalize.ts';
import { tFileInputDelimited } from './read-delimited.ts';
import { tFileInputFullRow, tFileInputPositional, tFileInputRegex } from './read-lines.ts';
import { tRowGenerator } from './row-generator.ts';
import { tFileOutputDelimited } from './write-delimited.ts';
import { tFileOutputPositional } from './write-positional.ts';

export const TEXT_CONVERTERS: Converters = {
  tFileInputDelimited,
  tFileInputFullRow,
  tFileInputPositional,
  tFileInputRegex,
  tFileOutputDelimited,
  tFileOutputPositional,
  tFixedFlowInput,
  tRowGenerator,
  tLogRow,
  tExtractDelimitedFields,
  tExtractPositionalFields,
  tExtractRegexFields,
  tNormalize,
};
