// How a row says what has happened to it. The codes are DataStage's.

export const CHANGE_CODE = 'change_code';

export const COPY = 0;
export const INSERT = 1;
export const DELETE = 2;
export const EDIT = 3;

export function unknownCode(code: unknown): string {
  return `its ${CHANGE_CODE} is ${String(code)}, but must be 0 (copy), 1 (insert), 2 (delete) or 3 (edit)`;
}
