import type { Converters } from '../../step.ts';
import { extractByRegex, extractDelimited, extractPositional } from './extract-fields.ts';
import { fixedFlowInput } from './fixed-flow-input.ts';
import { logRow } from './log-row.ts';
import { normalize } from './normalize.ts';
import { readDelimited } from './read-delimited.ts';
import { readByRegex, readFullRow, readPositional } from './read-lines.ts';
import { rowGenerator } from './row-generator.ts';
import { writeDelimited } from './write-delimited.ts';
import { writePositional } from './write-positional.ts';

export const TEXT_CONVERTERS: Converters = {
  tFileInputDelimited: readDelimited,
  tFileInputFullRow: readFullRow,
  tFileInputPositional: readPositional,
  tFileInputRegex: readByRegex,
  tFileOutputDelimited: writeDelimited,
  tFileOutputPositional: writePositional,
  tFixedFlowInput: fixedFlowInput,
  tRowGenerator: rowGenerator,
  tLogRow: logRow,
  tExtractDelimitedFields: extractDelimited,
  tExtractPositionalFields: extractPositional,
  tExtractRegexFields: extractByRegex,
  tNormalize: normalize,
};
