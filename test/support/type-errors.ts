import path from 'node:path';
import ts from 'typescript';

/** What `tsc --strict FILES` says of them, with no types from any package. */
export function typeErrors(files: readonly string[]): string[] {
  const program = ts.createProgram(files, { strict: true, noEmit: true, types: [], skipDefaultLibCheck: true });
  return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
    const line = file?.text.split('\n')[file.getLineAndCharacterOfPosition(start).line].trim();
    return `${path.basename(file?.fileName ?? '')}: ${ts.flattenDiagnosticMessageText(messageText, ' ')} In: ${line}`;
  });
}
