// Records that stand around a table: units below its header, and totals or remarks at its end. A look is not enough to
// drop one. It must also be unable to be a row.

import type { CsvFormat } from '../csv-settings.ts';
import type { RecordScanner } from '../read/record-scanner.ts';
import { canHold } from './field-fit.ts';
import type { Layout } from './layout.ts';

/** A longer run of such records is no footer. */
export const MOST_FOOTER_RECORDS = 50;

const anyOf = (...patterns: string[]) => `^(?:${patterns.join('|')})$`;

/** It takes milliseconds to build, which a file with a sound first record is spared. */
const UNIT = anyOf(
  String.raw`\[[^\]]{0,30}\]|\((?=.*[\p{L}%\p{Sc}])[^)]{1,30}\)|[-=]{3,}`,
  String.raw`(?:in )?(?:[%‰°]|°[CF]|deg ?[CF]?|\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|pcs|units?|count|years?|days?|hours?)`,
  String.raw`(?:[kcmµ]?m|[kmµ]?g|m?l|m?s|min|h|mi|ft|lbs?|oz|[kM]?Wh?|[hk]?Pa|m?bar|[kM]?Hz|ppm|mph|[kMG]B)[²³23]?(?:/\p{L}{1,3}[²³23]?)?`,
  'yyyy-mm-dd|dd.mm.yyyy|mm/dd/yyyy|hh:mm(?::ss)?',
);
let unitPattern: RegExp | undefined;
const NO_UNIT = '-';
// These two are in lower case, since every file's last row meets them and ignoring case makes them slow to compile.
const TOTALS = new RegExp(
  anyOf(
    '(?:grand |overall )?totals?:?|sum:?|(?:gesamt)?summe:?|(?:ins)?gesamt:?|total général|totale|totaal|合计|合計',
    'trailer|trl|footer|eof',
  ),
);
const REMARK = new RegExp(
  anyOf(
    String.raw`\(?[\d,.]+ (?:rows?|records?|row\(s\)|zeilen|lignes|filas)(?: (?:affected|selected|returned|exported|in set.*))?\)?\.?`,
    String.raw`(?:total(?: rows| records)?|(?:row|record) count|rows|records) ?[:=] ?[\d,.]+`,
    String.raw`(?:(?:report|file|data) )?(?:generated|exported|printed|extracted|downloaded|created)(?::| on| at| by| from| \d).*`,
    String.raw`(?:source|completion time): .*|page \d+ of \d+|[-*= ]*(?:end of (?:report|file|data|export)|eof)[-*=. ]*`,
    '```|\\\\\\.|[-=]{3,}',
  ),
);
const LONGEST_LABEL = 200;

const filledIn = (texts: readonly string[]) => texts.map((text) => text.trim()).filter((text) => text !== '');

export function looksLikeUnits(texts: readonly string[]): boolean {
  const filled = filledIn(texts);
  const unit = (unitPattern ??= new RegExp(UNIT, 'iu'));
  return filled.length > 0 && filled.every((text) => unit.test(text) || (text === NO_UNIT && texts.length > 1));
}

export function looksLikeFooter(texts: readonly string[]): 'totals' | 'remark' | undefined {
  const filled = filledIn(texts);
  const label = filled[0]?.toLowerCase() ?? '';
  if (label.length > LONGEST_LABEL) return undefined;
  // A comma in a sentence may have cut it in two.
  const isSentence = filled.length === 1 || (texts.length === filled.length && texts.slice(1).every(startsWithSpace));
  if (isSentence && REMARK.test(label)) return 'remark';
  return TOTALS.test(label) ? 'totals' : undefined;
}

const startsWithSpace = (text: string) => text.startsWith(' ');

/** What is set is not detected. */
export class Margins {
  constructor(
    private readonly layout: Layout,
    private readonly format: CsvFormat,
  ) {}

  /** For the first record below the header. */
  isUnits(record: RecordScanner): boolean {
    if (this.format.header === false || this.format.unitLines !== undefined) return false;
    const texts = record.fieldTexts();
    return looksLikeUnits(texts) && this.misfits(texts).some((field) => texts[field]?.trim());
  }

  /** Such a record belongs to the footer if only others like it follow. */
  isFooter(record: RecordScanner): boolean {
    if (this.format.footerLines !== undefined) return false;
    const texts = record.fieldTexts();
    const look = looksLikeFooter(texts);
    if (look === 'remark') return record.count !== this.layout.width || this.misfits(texts).length > 0;
    // In a column of text, "Total" may be a customer.
    return look === 'totals' && this.misfits(texts).includes(texts.findIndex((text) => text.trim() !== ''));
  }

  private misfits(texts: readonly string[]): number[] {
    const { format } = this;
    return this.layout.fields.filter((field, at) => {
      const column = format.columns[at];
      return column !== undefined && !canHold(column, texts[field] ?? '', format);
    });
  }
}
