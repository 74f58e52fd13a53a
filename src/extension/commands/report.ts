import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { buildReport, changedTestDiffs, reportMarkdown } from '../../core/api';
import { openReport, statusFor } from '../report/panel';
import { inform } from '../views/notify';
import type { Call } from './call';

export async function showReport(call: Call): Promise<void> {
  const { root } = await call.root();
  openReport(call.workbench, { root, run: call.target.run });
}

export async function copyReport(call: Call): Promise<void> {
  const { root, status } = await call.root();
  const report = buildReport(statusFor(status, call.target.run));
  await vscode.env.clipboard.writeText(reportMarkdown(report, await changedTestDiffs(report, root)));
  inform(t`The report is on the clipboard, ready for a pull request.`);
}
