import { CircleAlert } from 'lucide-react';
import { columnExpression } from '../../model/edits/mapped-columns.ts';
import type { SampleValue as Value } from '../../model/map-sample.ts';
import { shownRow, useSample } from './sample.ts';
import type { Row } from './sheet.ts';
import './sample-value.css';

/** While its expression is typed, the last value stays. Anywhere else, a value of other text would be a wrong one. */
export function useSampleValue({ expression, source }: Row, isOpen: boolean): Value | undefined {
  return useSample((state) => {
    const values = shownRow(state)?.values;
    if (expression === undefined) return source && values?.[columnExpression(source)];
    return isOpen || state.sample?.sources[expression.key] === expression.source ? values?.[expression.key] : undefined;
  });
}

export function SampleValue({ value }: { value: Value | undefined }) {
  const isError = typeof value === 'object';
  const text = isError ? value.error : value;
  const look = isError ? 'error' : value === 'null' || value === 'false' ? 'faint' : undefined;
  return (
    <div role="gridcell" className="map-value" data-look={look} title={text}>
      {isError && <CircleAlert aria-label="Row error" />}
      <span className="clip">{text}</span>
    </div>
  );
}
