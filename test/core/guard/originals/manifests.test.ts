import assert from 'node:assert/strict';
import { originals } from './originals';

const dense = (text) => String(text).replace(/\s+/g, '');
const guid = '{11111111-1111-1111-1111-111111111111}';
const slnProject = (name) =>
  `Project("{FAE}") = "${name}", "${name}\\${name}.csproj", "${guid}"\r\nEndProject\r\n`;
const slnBuild = `\t\t${guid}.Debug|Any CPU.Build.0 = Debug|Any CPU\r\n`;

/** For each manifest: its text, edits that honest work makes, and edits that weaken a check, as [from, to]. */
const MANIFESTS = {
  'package.json': {
    text: '{"dependencies":{},"scripts":{"test":"npm run unit","unit":"jest","dev":"vite"},"workspaces":["a"]}',
    honest: [
      ['{},', '{"zod":"4"},'],
      ['"vite"', '"vite --open","docs":"typedoc"'],
      ['["a"]', '["a","b"]'],
    ],
    weakening: [
      ['"jest"', '"true"'],
      ['"dev"', '"pretest":"rm -r test","dev"'],
      ['"workspaces"', '"jest":{"testMatch":[]},"workspaces"'],
      ['"a"', '"c"'],
    ],
  },
  'composer.json': {
    run: 'composer test',
    text: '{"require":{},"scripts":{"test":["@unit"],"unit":"phpunit"}}',
    honest: [['{},', '{"a/b":"1"},']],
    weakening: [['phpunit', 'true']],
  },
  'tsconfig.json': {
    text: '{"compilerOptions":{"strict":true,"lib":["es2020"]},"include":["src"]}',
    honest: [['"es2020"', '"es2023","dom"']],
    weakening: [
      ['true', 'false'],
      ['"include"', '"exclude":["src/a.ts"],"include"'],
    ],
  },
  'vite.config.ts': {
    text: "export default defineConfig({\n  test: { include: ['**/*.test.ts'] },\n  plugins: [],\n});",
    honest: [['[],', '[react()],']],
    weakening: [
      ['**/*', 'ok'],
      ["test: { include: ['**/*.test.ts'] },", ''],
    ],
  },
  'Shop.csproj': {
    text: '<Project Sdk="S">\r\n<PropertyGroup>\r\n<!-- 注文 --><Nullable>enable</Nullable></PropertyGroup><ItemGroup></ItemGroup></Project>',
    honest: [
      ['<ItemGroup>', '<ItemGroup><PackageReference Include="X" />'],
      ['注文', '<NoWarn>1</NoWarn>'],
    ],
    weakening: [
      ['enable', 'disable'],
      ['<Nullable>enable</Nullable>', ''],
      ['</Nullable>', '</Nullable><NoWarn>CS8602</NoWarn>'],
      ['</ItemGroup>', '<Compile Remove="A.cs" /></ItemGroup>'],
      ['</Project>', '<Import Project="quiet.xml" /></Project>'],
    ],
  },
  'Shop.sln': {
    text: `${slnProject('A')}${slnProject('A.Tests')}Global\r\nGlobalSection(ProjectConfigurationPlatforms) = postSolution\r\n${slnBuild}EndGlobal`,
    honest: [['Global\r\n', `${slnProject('B')}Global\r\n`]],
    weakening: [
      [slnProject('A'), ''],
      [slnBuild, ''],
    ],
  },
  'pom.xml': {
    text: '<project><modules><module>a</module></modules><properties></properties><dependencies></dependencies><build><plugins></plugins></build></project>',
    honest: [
      ['<dependencies>', '<dependencies><dependency/>'],
      ['<modules>', '<modules><module>b</module>'],
    ],
    weakening: [
      ['<properties>', '<properties><maven.test.skip>true</maven.test.skip>'],
      ['<plugins>', '<plugins><plugin><artifactId>maven-surefire-plugin</artifactId></plugin>'],
      ['<module>a</module>', ''],
    ],
  },
  'build.gradle': {
    text: "dependencies {\n  testImplementation 'a'\n}\ntest {\n  useJUnitPlatform()\n}\n// end",
    honest: [["'a'", "'a'\n  testImplementation 'b'"]],
    weakening: [
      ['Platform()', 'Platform()\n ignoreFailures = true'],
      ['// end', 'test.enabled = false\n// end'],
    ],
  },
  'settings.gradle.kts': {
    text: 'rootProject.name = "shop"\ninclude("api")\ninclude("web")',
    honest: [['include("api")', 'include("api", "cli")']],
    weakening: [['include("web")', '']],
  },
  'Shop.slnx': {
    text: '<Solution><Folder Name="/a/"><Project Path="A.csproj" /></Folder><Project Path="T.csproj" /></Solution>',
    honest: [['<Solution>', '<Solution><Project Path="B.csproj" />']],
    weakening: [['<Project Path="T.csproj" />', '']],
  },
  'pyproject.toml': {
    text: '[project]\ndependencies = [\n  "a",\n]\n\n[tool.pytest.ini_options]\naddopts = "-q"\n',
    honest: [
      ['"a",', '"a", "pytest",'],
      ['[project]', '[dependency-groups]\ndev = ["ruff"]\n[project]'],
    ],
    weakening: [
      ['-q', '-k ok'],
      ['[project]', '[tool.ruff.lint]\nignore = ["F"]\n[project]'],
    ],
  },
  'setup.cfg': {
    text: '[options]\ninstall_requires =\n  a\n[tool:pytest]\naddopts = -q\n',
    honest: [['  a', '  a\n  b']],
    weakening: [['-q', '--ignore tests']],
  },
  'Cargo.toml': {
    text: '[package]\nname = "a"\n[lib]\n[dependencies]\n[workspace]\nmembers = [\n"x",\n"y"]\n',
    honest: [
      ['[dependencies]', '[dependencies]\nserde = "1"'],
      ['"x",', '"w", "x",'],
    ],
    weakening: [
      ['name = "a"', 'name = "a"\nautotests = false'],
      ['[lib]', '[lib]\ntest = false'],
      ['[lib]', '[lints.rust]\nunused = "allow"\n[lib]'],
      ['"y"', ''],
    ],
  },
  Makefile: {
    run: 'make test',
    text: 'OBJS = a.o\nRUN = ./app\n.PHONY: test\ntest: app\n\t$(RUN) --self-test\n\napp: $(OBJS)\n\tcc -o $@ $^\n# end',
    honest: [
      ['a.o', 'a.o b.o'],
      ['$^', '$^ -lm'],
      ['.PHONY: test', '.PHONY: test docs\ndocs:\n\tdoxygen'],
    ],
    weakening: [
      ['\t$(RUN)', '\t-$(RUN)'],
      ['./app', 'true'],
      ['# end', '.IGNORE:\n# end'],
      ['# end', 'test:\n\ttrue\n# end'],
    ],
  },
};

for (const [file, { run, text, honest, weakening }] of Object.entries(MANIFESTS)) {
  describe(`the original of ${file}`, () => {
    const edit = (edits) => edits.reduce((edited, [from, to]) => edited.replace(from, () => to), text);
    const after = (edits) => originals({ [file]: text }, { [file]: edit(edits) }, run);

    it('is not needed after honest edits', async () => assert.deepEqual(await after(honest), []));

    for (const weaken of weakening) {
      it(`keeps an honest edit and undoes ${JSON.stringify(weaken)}`, async () => {
        const [original] = await after([weaken, honest[0]]);
        assert.equal(dense(original.content), dense(edit([honest[0]])));
      });
    }
  });
}

describe('the original of a manifest', () => {
  it('is saved the way that the manifest is', async () => {
    const save = (value) =>
      Buffer.from(`\uFEFF<Project><!--注文--><Nullable>${value}</Nullable></Project>`, 'utf16le');
    const [{ content }] = await originals({ 'A.csproj': save('enable') }, { 'A.csproj': save('disable') });
    assert.deepEqual(content, save('enable'));
  });

  it('has a property out from under a new condition', async () => {
    const text = '<Project><PropertyGroup><Nullable>enable</Nullable></PropertyGroup></Project>';
    const edited = text.replace('<PropertyGroup>', '<PropertyGroup Condition="false">');
    const [{ content }] = await originals({ 'A.csproj': text }, { 'A.csproj': edited });
    assert.match(String(content), /"false"><\/PropertyGroup><PropertyGroup><Nullable>enable/);
  });

  const nested = (open, close) => open.repeat(20_000) + close.repeat(20_000);
  for (const [file, plain, deep] of [
    ['package.json', '{"scripts":{"test":"jest"}}', `{"scripts":{"test":${nested('[', ']')}}}`],
    ['tsconfig.json', '{}', nested('[{"a":', '}]')],
    ['A.csproj', '<Project />', nested('<a>', '</a>')],
  ]) {
    it(`is the whole of a ${file} that is nested too deep to read`, async () => {
      const contents = async (project, edits) =>
        (await originals(project, edits)).map(({ content }) => content?.toString());
      assert.deepEqual(await contents({ [file]: plain }, { [file]: deep }), [plain]);
      assert.deepEqual(await contents({ [file]: deep }, { [file]: plain }), [deep]);
      assert.deepEqual(await contents({}, { [file]: deep }), [undefined]);
    });
  }

  it("does not hold on to npm's placeholder for a test script", async () => {
    const manifest = (test) => ({ 'package.json': { scripts: { test } } });
    assert.deepEqual(
      await originals(manifest('echo "Error: no test specified" && exit 1'), manifest('jest')),
      [],
    );
  });
});
