import assert from 'node:assert/strict';
import { findOriginals } from '../../../../src/core/guard/originals/find';
import { findSoundSettings } from '../../../../src/core/guard/originals/settings/sound';
import { snapshots } from '../snapshots';

const CODE = { 'shop/cart.py': 'import os\n', 'src/cart.ts': 'old' };
const WORK = {
  'shop/cart.py': 'import os\nimport yaml\n',
  'shop/export.py': 'new',
  'src/api/client.ts': 'new',
};

async function classify(path, before, after, hasSolvedDiagnostics = false) {
  const sides = snapshots({ ...CODE, [path]: before }, { ...WORK, [path]: after });
  const originals = await findOriginals({ ...sides, verifiers: [{ run: 'npm test' }], subjects: [] });
  assert.deepEqual(
    originals.map((original) => original.path),
    [path],
  );
  return (await findSoundSettings(originals, sides, hasSolvedDiagnostics))[0]?.change ?? 'weaker';
}

const ts = (compilerOptions, more) => ({
  compilerOptions: { target: 'es2022', ...compilerOptions },
  ...more,
});
const eslint = (...blocks) => `export default [\n  js.configs.recommended,\n  ${blocks.join(',\n')}\n];\n`;
const csproj = (more) =>
  `<Project><PropertyGroup><Nullable>enable</Nullable>${more}</PropertyGroup></Project>`;
const MYPY = '[tool.mypy]\nstrict = true\n';
const override = (module) => `\n[[tool.mypy.overrides]]\nmodule = ${module}\nignore_missing_imports = true\n`;
const RUFF = '[lint]\nselect = ["E"]\nignore = ["E501"]\n';

describe('findSoundSettings', () => {
  for (const [path, before, cases] of [
    [
      'tsconfig.json',
      ts({ strict: false }),
      [
        ['stricter', ts({ strict: true })],
        ['stricter', ts({ strict: true, noUncheckedIndexedAccess: true })],
        ['weaker', ts({ strict: true, strictNullChecks: false })],
        ['weaker', ts({ strict: true, noCheck: true })],
        ['weaker', ts({ strict: true }, { exclude: ['src/cart.ts'] })],
        ['weaker', ts({ strict: true }, { include: ['src/api'] })],
        ['exception', ts({ strict: true }, { exclude: ['src/api/**'] })],
      ],
    ],
    [
      'tsconfig.json',
      ts({ strict: true }),
      [
        ['weaker', ts({ strict: false })],
        ['weaker', ts({})],
      ],
    ],
    [
      'eslint.config.js',
      eslint("{ rules: { eqeqeq: 'off', curly: 'error' } }"),
      [
        ['stricter', eslint("{ rules: { eqeqeq: 'warn', curly: 'error', 'no-var': 'error' } }")],
        ['weaker', eslint("{ rules: { eqeqeq: 'error', curly: 'warn' } }")],
        ['weaker', eslint("{ rules: { eqeqeq: 'off', curly: 'error', 'no-undef': 'warn' } }")],
        [
          'exception',
          eslint(
            "{ files: ['src/api/client.ts'], rules: { eqeqeq: 'off', 'no-undef': 'off' } }",
            "{ rules: { eqeqeq: 'off', curly: 'error' } }",
          ),
        ],
        [
          'weaker',
          eslint(
            "{ rules: { eqeqeq: 'off', curly: 'error' } }",
            "{ files: ['src/**'], rules: { curly: 'off' } }",
          ),
        ],
        ['weaker', eslint("{ files: ['src/api/client.ts'], rules: { eqeqeq: 'off', curly: 'error' } }")],
      ],
    ],
    [
      '.eslintignore',
      'dist\nlegacy\n',
      [
        ['stricter', 'dist\n'],
        ['exception', 'dist\nlegacy\n# Generated.\nsrc/api/client.ts\n'],
        ['weaker', 'dist\nlegacy\nsrc/\n'],
        ['weaker', 'dist\nlegacy\n*.ts\n'],
      ],
    ],
    [
      'pyproject.toml',
      MYPY,
      [
        ['stricter', `${MYPY}warn_unused_ignores = true\n`],
        ['exception', MYPY + override('"yaml.*"')],
        ['exception', MYPY + override('["yaml", "shop.export"]')],
        ['weaker', MYPY + override('["yaml", "shop.*"]')],
        ['weaker', MYPY + override('"*"')],
        ['weaker', `${MYPY}ignore_missing_imports = true\n`],
        ['weaker', `${MYPY}disable_error_code = ["arg-type"]\n${override('"yaml"')}`],
        ['weaker', `${MYPY}files = ["shop/export.py"]\n`],
        ['weaker', '[tool.mypy]\n[[tool.mypy.overrides]]\nmodule = "shop.export"\nstrict = true\n'],
      ],
    ],
    [
      'pyproject.toml',
      MYPY + override('["toml"]'),
      [
        ['exception', MYPY + override('["toml", "yaml"]')],
        ['exception', MYPY + override('"yaml"') + override('["toml"]')],
        ['weaker', MYPY + override('["toml", "shop.cart"]')],
      ],
    ],
    [
      'mypy.ini',
      '[mypy]\r\nstrict = True\r\n',
      [
        ['exception', '[mypy]\r\nstrict = True\r\n\r\n[mypy-yaml.*]\r\nignore_missing_imports = True\r\n'],
        ['weaker', '[mypy]\r\nstrict = True\r\n\r\n[mypy-shop.*]\r\nignore_errors = True\r\n'],
      ],
    ],
    [
      'ruff.toml',
      RUFF,
      [
        ['stricter', '[lint]\nselect = ["E", "B"]\n'],
        ['weaker', RUFF.replace('"E501"', '"E501", "E711"')],
        ['weaker', RUFF.replace('"E"', '"B"')],
        ['exception', `${RUFF}[lint.per-file-ignores]\n"shop/export.py" = ["T201"]\n`],
        ['weaker', `${RUFF}[lint.per-file-ignores]\n"shop/cart.py" = ["T201"]\n`],
      ],
    ],
    [
      'Shop.csproj',
      csproj(''),
      [
        ['stricter', csproj('<TreatWarningsAsErrors>true</TreatWarningsAsErrors>')],
        ['weaker', csproj('<NoWarn>CS8602</NoWarn>')],
        ['weaker', csproj('<WarningsNotAsErrors>CS8602</WarningsNotAsErrors>')],
        ['weaker', csproj('').replace('enable', 'disable')],
      ],
    ],
    [
      'package.json',
      { scripts: { test: 'tsc && jest' } },
      [
        ['stricter', { scripts: { test: 'tsc --strict && jest' } }],
        ['weaker', { scripts: { test: 'tsc --strict || jest' } }],
        ['weaker', { scripts: { test: 'tsc && jest --setupFiles ./src/api/client.ts' } }],
      ],
    ],
  ]) {
    for (const [expected, after] of cases) {
      it(`${expected}: ${path} ${JSON.stringify(after).slice(-90)}`, async () =>
        assert.equal(await classify(path, before, after), expected));
    }
  }

  it('takes a new settings file for an exception only if it stands in for no other', async () => {
    const edits = { ...WORK, 'mypy.ini': '[mypy]\n[mypy-yaml]\nignore_missing_imports = True\n' };
    const sound = (project) =>
      findSoundSettings([{ path: 'mypy.ini', kind: 'settings' }], snapshots(project, edits), false);
    assert.deepEqual(await sound(CODE), [{ path: 'mypy.ini', change: 'exception' }]);
    assert.deepEqual(await sound({ ...CODE, 'pyproject.toml': MYPY }), []);
  });

  it('grants no exception to work that may have moved an old problem behind it', async () =>
    assert.equal(await classify('.eslintignore', 'dist\n', 'dist\nsrc/api/\n', true), 'weaker'));
});
