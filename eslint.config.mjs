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
  'sandbox',
  'checks',
  'prompt',
  'guard',
  'verdict',
  'journal',
  'status',
  'start',
  'workspace',
  'merge',
  'verify',
  'run',
  'acceptance',
  'drivers',
  'finish',
  'hosts',
  'setup',
];

/** What writes a working tree, an index or a branch, by the file that has it. Only `git/`, `workspace/` and `merge/` may use it. */
const WRITERS = {
  'git/(snapshots|shadow|commit/commit|channel|porcelain|branches/merge)': undefined,
  'git/branches/branch': ['switchBranch'],
  'git/branches/notes': ['writeBranchNotes'],
  'git/commit/remake': ['remake'],
  'git/head': ['setHead'],
  'git/hooks': ['Hooks'],
  'git/staging': ['replaceIndex', 'resetIndex', 'restoreStaging'],
  'git/tree': ['stageEntries', 'stageFiles'],
  'git/stash': ['writeStash'],
  'git/branches/worktree': ['addWorktree', 'forgetWorktrees', 'mirror', 'removeWorktree', 'removeFolder'],
};
/** The rest of the middle has no other way to a file or to git either. */
const RAW_WRITERS = {
  'git/run': undefined,
  'process/files': ['copyPath', 'removePath', 'replaceFile'],
  'plan/edit': undefined,
};
const WORKSPACE_PRIVATE = {
  'workspace/(checkout|work|steps|turn|commit-step|park-story|own-files)': [
    'Checkout',
    'Work',
    'OwnFiles',
    'saveWork',
    'loadWork',
    'dropWork',
    'beginStep',
    'endStep',
  ],
};
const VERDICTS = { 'verdict/verdict': ['accepted', 'rejected'] };

const banning = (names, message) =>
  Object.entries(names).map(([file, importNames]) => ({
    regex: `/${file}$`,
    message,
    ...(importNames && { importNames }),
  }));

function bansFor(layer) {
  const writes = 'Only core/workspace writes the tree, and after a run core/merge.';
  return [
    ...(['git', 'workspace', 'merge'].includes(layer)
      ? []
      : banning({ ...WRITERS, ...WORKSPACE_PRIVATE }, writes)),
    ...(['start', 'verify', 'run', 'acceptance', 'drivers', 'finish'].includes(layer)
      ? banning(RAW_WRITERS, writes)
      : []),
    ...banning(VERDICTS, 'Only core/verdict decides.'),
  ];
}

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
    forbid(
      `src/core/${layer}/**`,
      [...layers.slice(index + 1), 'cli', 'extension'],
      ['vscode'],
      bansFor(layer),
    ),
  ),
  {
    files: ['src/**/*.ts'],
    ignores: ['src/core/verdict/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "Property[key.name='kind'] > Literal[value=/^(accepted|rejected|review)$/]",
          message: 'Only core/verdict decides.',
        },
        {
          selector: 'MemberExpression[property.name=/^(rmSync|cpSync)$/]',
          message: 'It fails in Japanese paths on Windows. Use removePath or copyPath from process/files.',
        },
      ],
    },
  },
  {
    files: ['src/core/{start,verify,run,acceptance,drivers,finish}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'fs', allowProperties: ['existsSync'], message: 'Only core/workspace writes the tree.' },
      ],
    },
  },
  forbid('src/cli/**', ['extension'], ['vscode'], [ONLY_API]),
  forbid('src/extension/**', ['cli'], [], [ONLY_API]),
);
