import type { Span } from '../../model/expression-help.ts';
import './expression.css';
import { tokensOf } from './tokens.ts';

/** An expression at rest: coloured, and with the characters in `faulty` underlined. */
export function ExpressionText({ source, faulty }: { source: string; faulty?: Span }) {
  const [from, to] = faulty ? visibleSpan(source, faulty) : [0, 0];
  return (
    <code className="expression-text">
      {tokensOf(source).map(({ kind, start, text }) => (
        <span key={start} data-token={kind} data-faulty={(start < to && start + text.length > from) || undefined}>
          {text}
        </span>
      ))}
    </code>
  );
}

/** A fault at the very end has no characters of its own, so it gets the last one. */
export function visibleSpan(source: string, [start, end]: Span): Span {
  return start < end ? [start, end] : [Math.max(0, Math.min(start, source.trimEnd().length - 1)), end + 1];
}
