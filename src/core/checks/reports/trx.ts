import type { Element } from '@xmldom/xmldom';
import type { Findings } from '../output/findings';

const FAILED = /^(?:Failed|Error|Timeout|Aborted)$/;

/** The report of `dotnet test --logger trx`. */
export function readTrx(report: Element, found: Findings): void {
  const owners = new Map(
    [...report.getElementsByTagName('UnitTest')].map((test) => [
      test.getAttribute('id'),
      test.getElementsByTagName('TestMethod')[0]?.getAttribute('className'),
    ]),
  );
  for (const result of report.getElementsByTagName('UnitTestResult')) {
    // The rows of a data-driven test are results of their own, inside it.
    if (result.getElementsByTagName('UnitTestResult').length > 0) continue;
    const outcome = result.getAttribute('outcome') ?? '';
    const status = outcome === 'Passed' ? 'passed' : FAILED.test(outcome) ? 'failed' : 'skipped';
    const [title, owner] = [result.getAttribute('testName') ?? '', owners.get(result.getAttribute('testId'))];
    const test = found.test([!owner || title.startsWith(owner) ? title : `${owner}.${title}`], status);
    found.count({ [status]: 1 });
    if (status !== 'failed') continue;

    const failure = found.explain(test);
    for (const tag of ['Message', 'StackTrace'])
      for (const line of result.getElementsByTagName(tag)[0]?.textContent?.split('\n') ?? [])
        failure.add(line);
  }
}
