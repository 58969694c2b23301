import { checkDelimiter, type GivenFormat } from '../../csv/csv-settings.ts';
import { literalSource, type LiteralFormat } from '../../csv/literal/literal-source.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { flagSetting, numberSetting, spellingOf, textSetting, type FileFormat, type Settings } from '../file-format.ts';
import { previewRecords } from '../records/preview-records.ts';
import { inferCsv } from './infer-csv.ts';
import { previewCsv } from './preview-csv.ts';

export const CSV: FileFormat = {
  component: 'read-csv',
  names: /\.(csv|tsv|psv|tab|txt|dat|tbl)(\.gz)?$/i,
  infer: (file, settings) => inferCsv(file, givenFormat(file, settings)),
  preview: (file, settings, columns) =>
    settings.literal === true
      ? previewRecords(file, literalSource(literalFormat(settings)), columns, spellingOf(settings))
      : previewCsv(file, { ...givenFormat(file, settings), columns }),
};

function literalFormat(settings: Settings): LiteralFormat {
  return {
    delimiter: settings.delimiter === '' ? '' : textSetting(settings.delimiter),
    recordEnd: textSetting(settings.recordEnd),
    quote: textSetting(settings.quote),
    escape: oneOf(settings.escape, 'doubled', 'backslash'),
    encoding: textSetting(settings.encoding),
    skipLines: textSetting(settings.skipLines) ?? countOf(settings.skipLines),
    footerLines: textSetting(settings.footerLines) ?? countOf(settings.footerLines),
    skipEmpty: flagSetting(settings.skipEmpty),
    ragged: flagSetting(settings.ragged),
  };
}

function givenFormat({ node }: SourceFile, settings: Settings): GivenFormat {
  checkDelimiter(node, textSetting(settings.delimiter));
  return {
    header: flagSetting(settings.header),
    delimiter: textSetting(settings.delimiter),
    encoding: textSetting(settings.encoding),
    skipEmpty: flagSetting(settings.skipEmpty),
    trailingDelimiter: flagSetting(settings.trailingDelimiter),
    quote: oneOf(settings.quote, '"', "'", 'none'),
    escape: oneOf(settings.escape, 'doubled', 'backslash'),
    skipLines: countOf(settings.skipLines),
    unitLines: countOf(settings.unitLines),
    footerLines: countOf(settings.footerLines),
    comment: textSetting(settings.comment)?.match(/^[^\r\n]+$/)?.[0],
    quotedNulls: flagSetting(settings.quotedNulls),
    serialDates: oneOf(settings.serialDates, '1900', '1904'),
    ...spellingOf(settings),
  };
}

function oneOf<const Choice>(value: unknown, ...choices: Choice[]): Choice | undefined {
  return choices.find((choice) => choice === value);
}

function countOf(value: unknown): number | undefined {
  const count = numberSetting(value);
  return count !== undefined && Number.isInteger(count) && count >= 0 ? count : undefined;
}
