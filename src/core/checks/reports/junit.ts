import type { Element } from '@xmldom/xmldom';
import { plain } from '../../text/plain';
import type { Findings } from '../output/findings';

/** What pytest and Bun call a file that did not load. */
const UNLOADED = /^(?:collection failure|\(unhandled error\))$/;

/** JUnit XML, which nearly every runner can write. */
export function readJunit(report: Element, found: Findings): void {
  for (const testCase of report.getElementsByTagName('testcase')) {
    const [owner, title = '', file] = ['classname', 'name', 'file'].map(
      (name) => testCase.getAttribute(name) ?? undefined,
    );
    const [problem] = ['failure', 'error'].flatMap((tag) => [...testCase.getElementsByTagName(tag)]);
    const isSkipped = testCase.getElementsByTagName('skipped').length > 0;
    const status = isSkipped ? 'skipped' : problem ? 'failed' : 'passed';
    const titles = new Set([file, ...suitesAround(testCase), owner, title].flatMap((each) => each ?? []));
    titles.delete('');
    const test = found.test([...titles], status, file);
    found.count({ [status]: 1 });
    if (!problem || isSkipped) continue;

    const summary = plain(problem.getAttribute('message') ?? '');
    if (UNLOADED.test(summary) || UNLOADED.test(title)) test.unloaded = true;
    const failure = found.explain(test);
    const details = plain(problem.textContent ?? '');
    // Most runners begin the details with the summary. pytest begins them with the test's source.
    const lines = details.trim().split('\n');
    const head = summary.split('\n');
    for (const line of lines[0]?.includes(head[0] ?? '') ? lines : [...head, ...lines]) failure.add(line);
  }
}

/** The outermost suite is left out: it is the class again, or the run, whose name may hold the time. */
function suitesAround({ parentElement: parent }: Element): string[] {
  if (parent?.parentElement?.tagName !== 'testsuite') return [];
  return [...suitesAround(parent), parent.getAttribute('name') ?? ''];
}
