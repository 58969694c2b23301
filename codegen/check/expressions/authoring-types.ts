import type { TypeKind } from '../../../model/values/column.ts';

/** In expressions every number is a `number`. Which ones are exact is followed apart, in `number-kinds.ts`. */
export const AUTHORING_TYPES = {
  int: 'number',
  decimal: 'number',
  double: 'number',
  string: 'string',
  date: 'string',
  time: 'string',
  timestamp: 'string',
  json: 'string',
  boolean: 'boolean',
  bytes: 'Uint8Array',
} as const satisfies Record<TypeKind, string>;
