import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** The folders of `src/core`. Each may import only from those before it. */
const layers = [
  'text',
  'config',
  'process',
  'git',
  'plan',
  'agents',
  'checks',
  'prompt',
  'guard',
  'verdict',
  'journal',
  'status',
  'loop',
  'actions',
  'goals',
  'hosts',
  'setup',
];

const forbid = (files, folders, modules = [], more = []) => ({
  files: [files],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: modules,
        patterns: [
          {
            regex: `^(\\.\\./)+(${folders.join('|')})/`,
            message: 'Imports point one way: see docs/architecture.md.',
          },
          ...more,
        ],
      },
    ],
  },
});

const ONLY_API = { regex: '/core/(?!api$)', message: 'Import it from core/api, and name it there.' };

export default defineConfig(
  { ignores: ['dist', '.cache', 'test/**/fixtures/**'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], rules: { 'no-undef': 'off' } },
  { files: ['{test,bench,scripts}/**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  ...layers.map((layer, index) =>
    forbid(`src/core/${layer}/**`, [...layers.slice(index + 1), 'cli', 'extension'], ['vscode']),
  ),
  forbid('src/cli/**', ['extension'], ['vscode'], [ONLY_API]),
  forbid('src/extension/**', ['cli'], [], [ONLY_API]),
);
