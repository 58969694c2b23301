import { describe, expect, it } from 'vitest';
import { tabSeparated, withMarks } from '../../model/cell-text.ts';

describe('copied cells', () => {
  const columns = [
    { name: '=name', type: 'string' },
    { name: 'price', type: 'decimal(8,2)' },
  ];
  const copied = (name: string | null, price = -1.5) => tabSeparated(columns, [{ '=name': name, price }], false);

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1'])('keep %s from being a formula', (text) => {
    expect(copied(text)).toBe(`'${text}\t-1.50`);
  });

  it('guard the header too, and leave null empty', () => {
    expect(tabSeparated(columns, [{ '=name': null, price: 2 }], true)).toBe(`'=name\tprice\n\t2.00`);
  });

  it('keep a tab, a line break or a quote inside its cell', () => {
    expect(copied('a\t=b\n"c"')).toBe('"a\t=b\n""c"""\t-1.50');
  });
});

describe('marks', () => {
  const marked = (text: string) =>
    withMarks(text)
      .map((piece) => (piece.isMark ? `[${piece.text}]` : piece.text))
      .join('');

  it('show odd whitespace, and leave single spaces and emoji alone', () => {
    expect(marked(' a b  c\t\u00A0\u200B\n')).toBe('[·]a b[··]c[→][U+00A0][U+200B][↵]');
    expect(marked('👩‍💻 x ')).toBe('👩‍💻 x[·]');
  });
});
