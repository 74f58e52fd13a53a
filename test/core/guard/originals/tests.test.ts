import assert from 'node:assert/strict';
import { isTestFile } from '../../../../src/core/guard/originals/tests';

const TESTS = `test/a.js test.js src/a.test.tsx src/a.spec.mjs src/__tests__/a.js src/__snapshots__/a.snap
  tests/helpers.py pkg/test_a.py app/tests.py a_test.go pkg/testdata/README.md tests/cli.rs Shop.Tests/Builder.cs
  Shop.UnitTests/A.cs ShopTests/A.cs src/OrderTests.cs src/test/java/A.java tests/Unit/ATest.php spec/a_spec.rb
  expected.txt ../other/test/a.js`;
const CODE = `src/latest.js src/contest.py contests/a.js src/attestation.go src/main/java/LabTest.java
  Models/BloodTest.cs specs/001-login/tasks.md spec/openapi.yaml shop/fixtures/users.json test/README.md
  src/testimonials.ts Shop.Tests/packages.lock.json src/test-runner.ts`;

describe('isTestFile', () => {
  for (const path of TESTS.split(/\s+/)) it(`is true of ${path}`, () => assert.ok(isTestFile(path)));
  for (const path of CODE.split(/\s+/)) it(`is false of ${path}`, () => assert.ok(!isTestFile(path)));
});
