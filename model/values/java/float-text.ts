// How Java, up to version 18, prints a double and a float. Its digits are not always the fewest that would do.

interface Digits {
  readonly digits: string;
  /** The power of ten of the first digit. */
  readonly exponent: number;
}

/** A positive number as `units * 2^power`, where a step of `units` is its precision. */
interface Binary {
  readonly units: bigint;
  readonly power: number;
}

const bitLength = (value: bigint) => value.toString(2).length;

export function binaryOf(size: number, bits: 24 | 53): Binary {
  const view = new DataView(new ArrayBuffer(8));
  if (bits === 24) view.setFloat32(4, size);
  else view.setFloat64(0, size);
  const [all, width] = [view.getBigUint64(0), BigInt(bits - 1)];
  const biased = Number(all >> width);
  const units = BigInt.asUintN(bits - 1, all) + (biased > 0 ? 1n << width : 0n);
  return { units, power: Math.max(biased, 1) - (bits === 24 ? 150 : 1075) };
}

function digitsIn(whole: bigint, lastExponent: number): Digits {
  const text = String(whole);
  return { digits: text.replace(/0+$/, ''), exponent: lastExponent + text.length - 1 };
}

/** A whole number that fits a long keeps all but the digits that lie far below its precision. */
function wholeDigits(size: number, { power }: Binary): Digits {
  const dropped = power > 2 ? String(2n ** BigInt(power - 2)).length - 1 : 0;
  const step = 10n ** BigInt(dropped);
  return digitsIn((BigInt(size) + step / 2n) / step, dropped);
}

/** Long division, until the digits tell the number from its neighbours. Java's overflows are part of the result. */
function dividedDigits(size: number, { units, power }: Binary): Digits {
  const zeros = bitLength(units & -units) - 1;
  const [odd, top] = [units >> BigInt(zeros), power + bitLength(units) - 1];
  const guess = Math.floor((size / 2 ** top - 1.5) * 0.289529654 + 0.176091259 + top * 0.301029995663981);
  const [up, down] = [Math.max(0, -guess), Math.max(0, guess)];
  const twos = [power + zeros + up, down, power + up - (odd === 1n ? 2 : 1)];
  const [restTwos = 0, unitTwos = 0, marginTwos = 0] = twos.map((count) => count - Math.min(...twos));
  const fives = (count: number) => 5n ** BigInt(count);
  const needed = Math.max(
    bitLength(odd) + restTwos + (up > 0 ? bitLength(fives(up)) : 0),
    unitTwos + 1 + bitLength(fives(down + 1)),
  );
  const wrapped = (value: bigint) => (needed < 64 ? BigInt.asIntN(needed < 32 ? 32 : 64, value) : value);

  const unit = fives(down) << BigInt(unitTwos);
  let [rest, margin] = [(odd * fives(up)) << BigInt(restTwos), fives(up) << BigInt(marginTwos)];
  let whole = 0n;
  for (let place = guess; ; place -= 1) {
    whole = whole * 10n + rest / unit;
    [rest, margin] = [(rest % unit) * 10n, wrapped(margin * 10n)];
    const isOverflown = margin <= 0n && place < guess;
    const isLow = isOverflown || rest < margin;
    const isHigh = isOverflown || wrapped(rest + margin) > unit * 10n - (needed < 64 ? 0n : 1n);
    const first = whole === 0n && !isHigh ? guess - 1 : guess;
    const needsSecond = place === guess && (first < -3 || first >= 8);
    if (needsSecond || !(isLow || isHigh)) continue;
    const beyondHalf = wrapped(rest * 2n - unit * 10n);
    const goesUp = isHigh && (!isLow || beyondHalf > 0n || (beyondHalf === 0n && whole % 2n === 1n));
    return digitsIn(whole + (goesUp ? 1n : 0n), place);
  }
}

function laidOut({ digits, exponent }: Digits): string {
  if (exponent < -3 || exponent >= 7) return `${digits.charAt(0)}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

/** A float has 24 bits, and a double 53. */
export function floatingText(given: number, bits: 24 | 53): string {
  const value = bits === 24 ? Math.fround(given) : given;
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) {
    if (Number.isInteger(value)) return `${value}.0`;
    const shortest = String(given);
    if (shortest.length <= (bits === 24 ? 7 : 16) && shortest.includes('.')) return shortest;
    const short = Number(value.toPrecision(bits === 24 ? 6 : 15));
    if ((bits === 24 ? Math.fround(short) : short) === value) return String(short);
  }
  const binary = binaryOf(size, bits);
  const digits = Number.isInteger(size) && size < 2 ** 63 ? wholeDigits(size, binary) : dividedDigits(size, binary);
  return (value < 0 ? '-' : '') + laidOut(digits);
}

/** A float is held as the double that its text reads as, so that 0.1f is 0.1 in a file or a database. */
export function heldFloat(value: number): number {
  return Number(floatingText(value, 24));
}
