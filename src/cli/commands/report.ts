import { reportMarkdown } from '../../core/status/markdown';
import { StatusReader } from '../../core/status/read';
import { buildReport } from '../../core/status/report';
import { changedTestDiffs } from '../../core/status/report-diffs';
import type { Call } from '../table';

export async function execute({ cwd, options }: Call): Promise<number> {
  const report = buildReport(new StatusReader(cwd, options.plan).read());
  process.stdout.write(reportMarkdown(report, await changedTestDiffs(report, cwd)));
  return 0;
}
