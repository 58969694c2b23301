import type { Converters } from '../../step.ts';
import { tExtractJSONFields } from './extract-json-fields.ts';
import { tFileInputExcel } from './read-excel.ts';
import { tFileInputJSON } from './read-json.ts';
import { tFileInputXML } from './read-xml.ts';
import { tRESTClient } from './rest-client.ts';
import { tFileOutputExcel, tFileOutputJSON } from './write-files.ts';
import { tWriteJSONField } from './write-json-field.ts';

export const FORMAT_CONVERTERS: Converters = {
  tExtractJSONFields,
  tFileInputExcel,
  tFileInputJSON,
  tFileInputXML,
  tFileOutputExcel,
  tFileOutputJSON,
  tRESTClient,
  tWriteJSONField,
};
