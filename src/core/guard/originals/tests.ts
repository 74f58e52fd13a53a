const FIXTURE_FOLDER =
  /(^|\/)(testdata|test[-_]data|__fixtures__|(tests?|spec|__tests__)\/(.*\/)?fixtures?)\//i;

const TEST_PATHS = [
  FIXTURE_FOLDER,
  /(^|\/)(tests?|__tests__|__mocks__|__snapshots__|e2e|cypress|(unit|integration|e2e)[-_]?tests?)\//i,
  // .NET and Xcode test projects, and Gradle source sets: `Shop.Tests/`, `ShopTests/`, `src/androidTest/`.
  /(\.(Unit|Integration|Functional)?(Tests?|Specs)(\.\w+)*|[a-zI]Tests|(^|\/)src\/[a-z]+Test|(^|\/)testFixtures)\//,
  // Elsewhere `spec/` and `specs/` hold specifications in prose, or schemas.
  /(^|\/)specs?\/.*\.(rb|[cm]?[jt]sx?|lua|php|cr)$/,
  /[._-](test|spec|cy|e2e-spec|test-d)\.[cm]?[jt]sx?$/,
  /(^test-[^/]+|(^|\/)(tests?|setupTests|test-(utils|helpers|setup)))\.[cm]?[jt]sx?$/,
  /(^|\/)(test_[^/]*\.(py|rb|c|cc|cpp|sh)|tests?\.(py|rs))$/,
  /_(test|unittest|spec)\.(py|go|rb|rs|exs|dart|c|cc|cpp|sh)$/,
  /[a-z\d]Tests\.(cs|fs|vb|swift)$|\.Tests\.ps1$/,
  // `LabTest.java` among the product's sources is a class like any other.
  /^(?!(.*\/)?(src|app|lib)\/).*[a-z\d]Tests?\.(java|kt|scala|groovy|php)$/,
  /\.(snap|ambr|golden|feature|bats|phpt)$|\.(verified|approved|expected)(\.\w+)?$/,
  /(^|\/)(expected|golden)(\/|([-_.][^/]*)?\.(txt|json|out|csv|xml|html)$)/,
];

const NEVER =
  /(^|\/)(README[^/]*|AGENTS\.md|CLAUDE\.md|[^/]*[.-]lock(\.\w+)?)$|(^|\/)(docs?|\.ralph)\/.*\.md$/i;

/** Whether a file is a test, or a fixture, snapshot or helper of tests, by the conventions of its language. */
export function isTestFile(path: string): boolean {
  return isFixture(path) || (!NEVER.test(path) && TEST_PATHS.some((pattern) => pattern.test(path)));
}

/** Data for tests, even where it is named like a manifest or a settings file. */
export const isFixture = (path: string): boolean => FIXTURE_FOLDER.test(path);
