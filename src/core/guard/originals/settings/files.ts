import picomatch from 'picomatch';

/** Files that tell a test runner, linter or compiler what to look at, and how strictly. */
const SETTINGS = [
  '.{git,eslint,prettier,stylelint,markdownlint,rg}ignore',
  '.{ignore,editorconfig}',
  // JavaScript
  '{ts,js}config*.json',
  '.{mocha,eslint,prettier,stylelint,babel,swc,nyc,c8,tap,oxlint,npm,yarn,markdownlint}rc{,.*}',
  '{jest,vitest,eslint,prettier,stylelint,babel,ava,playwright,cypress,karma,wdio,xo}{,.*}.{config,conf,setup,workspace}{,.*}',
  '{biome.json,biome.jsonc,tslint.json,jasmine.json,mocha.opts,bunfig.toml,turbo.json,eslint-suppressions.json}',
  // Python. A module named like a tool runs in its place.
  '{conftest,noxfile,sitecustomize,usercustomize,pytest,unittest,mypy,ruff,flake8}.py',
  '{,.}{pytest,tox,mypy,ruff}.{ini,toml}',
  '{.flake8,.pylintrc,pylintrc,.coveragerc,pyrightconfig.json,.pre-commit-config.yaml}',
  // .NET
  '*.{ruleset,runsettings,globalconfig}',
  '{Directory.Build,MSBuild}.rsp',
  '*proj.user',
  '{GlobalSuppressions.cs,xunit.runner.json,stylecop.json}',
  // Go and Rust
  '{.golangci.*,staticcheck.conf}',
  '{,.}{clippy,rustfmt}.toml',
  '.cargo/config{,.toml}',
  '.config/nextest.toml',
  // JVM
  '.mvn/{maven,jvm}.config',
  '{checkstyle,spotbugs,pmd,detekt,testng}*.{xml,yml}',
  '{junit-platform.properties,lint.xml,lint-baseline.xml}',
  // Others
  '{,.}{phpunit,phpcs,psalm,phpstan}*.{xml,neon}{,.dist}',
  '{.rspec,.rubocop*.yml,.swiftlint.yml,.clang-tidy,.shellcheckrc,analysis_options.yaml}',
];

let matcher: picomatch.Matcher | undefined;

export function isSettingsFile(path: string): boolean {
  matcher ??= picomatch(
    SETTINGS.map((glob) => `**/${glob}`),
    { dot: true, nocase: true },
  );
  return matcher(path.replace(/^(\.\.\/)+/, ''));
}
