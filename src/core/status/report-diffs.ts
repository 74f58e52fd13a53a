import { diffText } from '../git/history';
import { findProject } from '../journal/locate';
import type { Report } from './report';
import type { Item } from './report-sections';

/** The diffs that head a report. */
export async function changedTestDiffs(report: Report, cwd: string): Promise<Map<Item, string>> {
  const diffs = new Map<Item, string>();
  for (const item of report.sections.find(({ kind }) => kind === 'tests-changed')?.items ?? []) {
    if (!item.diff) continue;
    const { commitish, files } = item.diff;
    // The user may have deleted the ref. The report still names the files.
    diffs.set(item, await diffText(findProject(cwd), commitish, files).catch(() => ''));
  }
  return diffs;
}
