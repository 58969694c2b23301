import type { Converters } from '../../step.ts';
import { extractJsonFields } from './extract-json-fields.ts';
import { readExcel } from './read-excel.ts';
import { readJson } from './read-json.ts';
import { readXml } from './read-xml.ts';
import { restClient } from './rest-client.ts';
import { writeExcel, writeJson } from './write-files.ts';
import { writeJsonField } from './write-json-field.ts';

export const FORMAT_CONVERTERS: Converters = {
  tExtractJSONFields: extractJsonFields,
  tFileInputExcel: readExcel,
  tFileInputJSON: readJson,
  tFileInputXML: readXml,
  tFileOutputExcel: writeExcel,
  tFileOutputJSON: writeJson,
  tRESTClient: restClient,
  tWriteJSONField: writeJsonField,
};
