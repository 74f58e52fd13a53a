import type { Findings } from '../../output/findings';
import type { Format } from '../reader';

const RULE = /^(?:={70}|-{70})$/;
const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const FRAME = /^ +File "(.+)", line (\d+)/;
const FIXTURE = /^(?:setUp|tearDown)(?:Class|Module)$/;
const MAX_LINES = 200;

/** Python's `unittest`, and so Django's runner. The tests that pass are only counted. */
export const unittest: Format = (found) => {
  /** The summary counts each failing subtest, so tests are counted by name. */
  const failed = new Map<string, { hasRun: boolean }>();
  let previous = '';
  let block: { method: string; owner: string; lines: string[] } | undefined;
  let ran: number | undefined;

  const closeBlock = (): void => {
    if (!block) return;
    const { method, owner, lines } = block;
    const isImport = owner.startsWith('unittest.loader.');
    // A test is `method (module.Class)`, and since Python 3.11 `method (module.Class.method)`.
    const name = isImport ? method : owner.endsWith(`.${method}`) ? owner : `${owner}.${method}`;
    failed.set(name, { hasRun: !FIXTURE.test(method) });
    explain(found, name, isImport || FIXTURE.test(method), lines);
    block = undefined;
  };
  const count = (summary = ''): void => {
    if (ran === undefined) return;
    const skips = summary.match(/(?<=(?:skipped|expected failures)=)\d+/g) ?? [];
    const skipped = skips.reduce((sum, each) => sum + Number(each), 0);
    const ranAndFailed = [...failed.values()].filter(({ hasRun }) => hasRun).length;
    found.count({ passed: Math.max(0, ran - ranAndFailed - skipped), failed: failed.size, skipped });
    failed.clear();
    ran = undefined;
  };

  return {
    claims(line) {
      if (block && (line === '='.repeat(70) || RAN.test(line))) closeBlock();
      if (block && block.lines.length < MAX_LINES) block.lines.push(line);
      return block !== undefined;
    },
    rules: [
      [
        /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): ([\w.]+) \(([\w.]+)\)/,
        (method = '', owner = '') => {
          if (RULE.test(previous) || previous === '') block = { method, owner, lines: [] };
        },
      ],
      [RAN, (number) => (ran = Number(number))],
      [/^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/, count],
    ],
    other: (line) => (previous = line),
    end: closeBlock,
  };
};

/** A block is the test's docstring, a rule, then a traceback and its exception. */
function explain(found: Findings, name: string, isUnloaded: boolean, block: string[]): void {
  const failure = found.failure([name], undefined, isUnloaded ? { unloaded: true } : {});
  const lines = block.slice(block.findIndex((line) => RULE.test(line))).filter((line) => !RULE.test(line));
  let isInTraceback = false;
  for (const line of lines) {
    isInTraceback = line.startsWith('Traceback (') || (isInTraceback && line.startsWith(' '));
    if (!isInTraceback) failure.add(line);
  }
  for (const [, file, line] of lines.map((text) => FRAME.exec(text) ?? [])) {
    if (file && !file.startsWith('<')) failure.frame(file, Number(line));
  }
}
