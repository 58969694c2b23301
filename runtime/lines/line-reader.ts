import { guessNote } from '../files/read-text.ts';
import { recordReader, type FileReader, type FileReaderSettings } from '../records/record-reader.ts';
import type { RecordSource, SourceRecord } from '../records/record.ts';
import type { Subjob } from '../run/subjob.ts';
import { lineChunks, type Line, type LineSettings } from './line-chunks.ts';

export interface WholeLines extends LineSettings {
  /** Leaves out lines that hold nothing but spaces. */
  readonly skipEmpty?: boolean;
}

/** The first column is the line's text. A second one is its number. */
export function lineReader<Row>(subjob: Subjob, settings: FileReaderSettings<Row> & WholeLines): FileReader<Row> {
  return recordReader(subjob, { ...settings, nullValues: [] }, lineSource(settings));
}

export function lineSource(settings: WholeLines): RecordSource {
  const recordOf = ({ line, text }: Line): SourceRecord => ({ line, cells: [text, line], text: () => text });
  return {
    unit: 'line',
    async *chunks({ file, note }) {
      const onGuess = (encoding: string) => note(guessNote(encoding));
      for await (const lines of lineChunks(file, settings, onGuess)) {
        yield (settings.skipEmpty ? lines.filter(({ text }) => text.trim() !== '') : lines).map(recordOf);
      }
    },
  };
}
