import * as vscode from 'vscode';
import type { Target } from '../views/row';
import type { Workbench } from '../workbench';

type Open = (workbench: Workbench, target: Target, restored: vscode.WebviewPanel) => boolean;

const TABS: Record<string, () => Promise<Open>> = {
  'ralph.report': async () => (await import('./panel')).openReport,
  'ralph.log': async () => (await import('./log-panel')).openLog,
};

/** Brings the report and the log back after a reload. A page with no script has no state, so the workspace keeps it. */
export function restoreTabs(workbench: Workbench): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(TABS).map(([viewType, load]) =>
      vscode.window.registerWebviewPanelSerializer(viewType, {
        async deserializeWebviewPanel(panel) {
          const target = workbench.context.workspaceState.get<Target>(`tab:${viewType}`);
          if (!target || !(await load())(workbench, target, panel)) panel.dispose();
        },
      }),
    ),
  );
}
