import { showValue } from '../../../model/values/row-error.ts';
import { fileError, type NamedFile } from '../../files/file-error.ts';
import type { CsvFormat } from '../csv-settings.ts';
import { SAMPLE_RECORDS, type Candidate } from './candidates.ts';
import type { Dialect } from './dialect.ts';
import { canHold } from './field-fit.ts';

interface Choice {
  readonly dialect: Dialect;
  /** Whether more of the file would not be looked at. */
  readonly isFinal: boolean;
}

/** Without a header: the delimiter that gives the most records the declared number of fields, and then their types. */
export function delimiterByShape(file: NamedFile, candidates: readonly Candidate[], format: CsvFormat): Choice {
  const { columns } = format;
  const scored = candidates.map(({ dialect, scanner }) => {
    let [seen, split, shaped, typed] = [0, 0, 0, 0];
    for (; seen < SAMPLE_RECORDS && scanner.next(); seen++) {
      if (scanner.count > 1) split++;
      const fits = scanner.count === columns.length || (scanner.count === columns.length + 1 && scanner.endsEmpty());
      if (!fits || scanner.strayQuote >= 0) continue;
      shaped++;
      if (columns.every((column, field) => canHold(column, scanner.fieldText(field), format))) typed++;
    }
    return { dialect, split, shaped, typed, isFinal: seen === SAMPLE_RECORDS };
  });
  const [best, second] = scored.sort((a, b) => b.typed - a.typed || b.shaped - a.shaped || b.split - a.split);
  if (best === undefined) throw new TypeError('there is no delimiter to choose from');
  if (best.shaped > 0 && best.shaped === second?.shaped && best.typed === second.typed) {
    const both = `${showValue(best.dialect.delimiter)} or by ${showValue(second.dialect.delimiter)}`;
    throw fileError(file, `could be delimited by ${both}. Set "delimiter".`);
  }
  return best;
}
