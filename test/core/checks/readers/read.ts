import fs from 'node:fs';
import path from 'node:path';
import { conclude } from '../../../../src/core/checks/output/conclude';
import { Findings } from '../../../../src/core/checks/output/findings';
import { OutputReader } from '../../../../src/core/checks/output/read';
import { Paths } from '../../../../src/core/checks/output/paths';
import { decodeLines } from '../../../../src/core/text/encoding';

export const FIXTURES = path.join(__dirname, 'fixtures');

export const recorded = (name) => decodeLines(fs.readFileSync(path.join(FIXTURES, `${name}.txt`)));

/** The problems in `output`, in a project that has every file that it names. */
export function read(output, { root = '/project', isGreen = false } = {}) {
  const found = new Findings(new Paths(root));
  const reader = new OutputReader(found);
  for (const line of output.split('\n')) reader.read(line, 'stdout');
  reader.end();
  return conclude(found, isGreen, (file) => file);
}

const words = (...parts) => parts.filter(Boolean).join(' ');
const place = ({ file, line }) => (line ? `${file}:${line}` : file);

/** A result in short: a line for each diagnostic and test, then the counts. */
export function outline({ diagnostics, tests, counts }) {
  return [
    ...diagnostics.map((one) =>
      words(one.severity, one.code, place(one), `[${one.stage}]`, one.stopsEarly && 'early'),
    ),
    ...tests.map((one) =>
      words(
        one.unloaded ? 'unloaded' : one.message && !one.ran ? 'not-run' : one.status,
        one.name,
        one.line && `@ ${place(one)}`,
      ),
    ),
    ...(counts ? [`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`] : []),
  ];
}
