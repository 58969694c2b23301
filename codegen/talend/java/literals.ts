import { Unconvertible } from '../unconvertible.ts';
import { excerpt } from './syntax.ts';
import { floating, NULL, text, truth, whole, type JavaValue } from './values.ts';

const ESCAPES: Record<string, string | undefined> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', s: ' ' };

function invalid(source: string): never {
  throw new Unconvertible(`${excerpt(source)} is not valid Java.`);
}

function unquoted(source: string): string {
  if (/[\r\n]/.test(source)) invalid(source);
  return source.slice(1, -1).replace(/\\([0-3][0-7]{2}|[0-7]{1,2}|.)/g, (all, name: string) => {
    if (/^[0-7]/.test(name)) return String.fromCharCode(parseInt(name, 8));
    return /["'\\]/.test(name) ? name : (ESCAPES[name] ?? invalid(all));
  });
}

function wholeLiteral(source: string): JavaValue {
  const isLong = /l$/i.test(source);
  const digits = source.replace(/_|l$/gi, '').replace(/^0(?=\d)/, '0o');
  if (!/^(\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.test(digits)) invalid(source);
  const bits = isLong ? 64n : 32n;
  if (BigInt(digits) > (digits.startsWith('0') ? 2n ** bits - 1n : 2n ** (bits - 1n))) invalid(source);
  return whole(BigInt(digits), isLong ? 'Long' : 'Integer');
}

function floatingLiteral(source: string): JavaValue {
  const value = Number(source.replace(/_|[fd]$/gi, ''));
  return Number.isFinite(value) ? floating(value, /f$/i.test(source) ? 'Float' : 'Double') : invalid(source);
}

/** By the kind of their syntax. */
export const LITERALS: Readonly<Record<string, ((source: string) => JavaValue) | undefined>> = {
  null: () => NULL,
  BooleanLiteral: (source) => truth(source === 'true'),
  IntegerLiteral: wholeLiteral,
  FloatingPointLiteral: floatingLiteral,
  StringLiteral: (source) => text(unquoted(source)),
  CharacterLiteral: (source) => (unquoted(source).length === 1 ? text(unquoted(source), 'Character') : invalid(source)),
};
