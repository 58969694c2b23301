import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import { format } from 'prettier/standalone';

export function formatCode(code: string): Promise<string> {
  return format(code, { parser: 'babel-ts', plugins: [babel, estree], singleQuote: true, printWidth: 120 });
}
