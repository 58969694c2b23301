import type { Conversion } from '../../conversion.ts';

export function groupTransactions(conversion: Conversion): void {
  void conversion;
}
