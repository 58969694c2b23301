import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Who may import whom. `types` allows type imports only, and `node` allows Node's own modules. */
const LAYERS = {
  model: { code: [], types: [] },
  runtime: { code: ['model/values'], types: ['model'], node: true },
  'components-lib': { code: ['model'], types: ['runtime'] },
  codegen: { code: ['model', 'components-lib'], types: [], node: true },
  main: { code: ['model', 'components-lib', 'codegen', 'runtime'], types: [], node: true },
  renderer: { code: ['model'], types: ['main'] },
};
const FOLDERS = [...Object.keys(LAYERS), 'samples', 'scripts', 'test', 'bench'];

function restrict(files, patterns) {
  return { files, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

function layerRule([layer, { code, types, node }]) {
  const allowed = [layer, ...code].join('|');
  const patterns = FOLDERS.map((folder) => ({
    regex: `^(\\.\\./)+(?!(${allowed})/)${folder}/`,
    allowTypeImports: types.includes(folder),
    message: `${layer}/ may import ${[...code, ...types.map((name) => `types from ${name}`)].join(', ') || 'nothing'}.`,
  }));
  if (!node) patterns.push({ regex: '^node:', message: `${layer}/ does not depend on Node.` });
  return restrict([`${layer}/**`], patterns);
}

export default defineConfig(
  globalIgnores(['dist/', 'release/', '.cache/', 'bench/peers/', 'test/**/snapshots/']),
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { eqeqeq: 'error' } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['test/**'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ['renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  Object.entries(LAYERS).map(layerRule),
  restrict(['model/values/*'], [{ regex: '^(?!\\./)', message: 'model/values/ has no dependencies.' }]),
  restrict(['model/values/*/*'], [{ regex: '^(?!\\.\\.?/\\w)', message: 'model/values/ has no dependencies.' }]),
);
