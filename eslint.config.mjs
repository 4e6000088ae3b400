import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A layer may import only the layers before it.
const layers = ['text', 'core', 'agents', 'models', 'sources', 'store', 'runtime', 'vscode', 'cli'];
const pure = ['text', 'core', 'agents'];

function importsOf(layer, index) {
  const patterns = layers.slice(index + 1).map((later) => ({
    regex: `^(\\.\\./)+${later}/`,
    message: `${layer}/ may not import ${later}/.`,
  }));
  if (layer !== 'vscode') {
    patterns.push({ regex: '(^vscode$|\\./vscode/)', message: 'Only vscode/ knows the editor.' });
  }
  if (pure.includes(layer)) {
    patterns.push({ regex: '^node:(?!crypto$|path$)', message: `${layer}/ does no I/O.` });
  }
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test', 'media/sample', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['media/preview.js'], languageOptions: { globals: globals.browser } },
  { files: ['test/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
  {
    files: ['src/**/*.ts', 'webview/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      curly: ['error', 'multi-line'],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  layers.map(importsOf),
);
