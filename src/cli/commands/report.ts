import { buildReport, changedTestDiffs, reportMarkdown, StatusReader } from '../../core/api';
import type { Call } from '../call';
import { EXIT_CODES } from '../exit';

export async function execute({ cwd, options }: Call): Promise<number> {
  const status = new StatusReader(cwd, options.plan).read();
  const report = buildReport(status);
  process.stdout.write(reportMarkdown(report, await changedTestDiffs(report, cwd)));
  return status.planFailure ? EXIT_CODES.error : 0;
}
