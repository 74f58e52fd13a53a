import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Target } from '../views/row';
import type { Frame } from './html';

/** A tab that shows a page. The window has at most one of each kind. */
export class Tab {
  private panel?: vscode.WebviewPanel;
  private following?: vscode.Disposable;

  constructor(
    readonly viewType: string,
    /** All that a link on the page can do. */
    private readonly commands: string[],
  ) {}

  /** `draw` fills the page, and may return what keeps it up to date. `restored` is the tab that a reload has brought back. */
  show(
    { extensionUri, workspaceState }: vscode.ExtensionContext,
    { title, target, restored }: { title: string; target: Target; restored?: vscode.WebviewPanel },
    draw: (webview: vscode.Webview, frame: Frame) => vscode.Disposable | undefined,
  ): void {
    void workspaceState.update(`tab:${this.viewType}`, target);
    // The editor restores a hidden tab only when it is shown, and by then there may be a newer one.
    if (restored) this.panel?.dispose();
    const panel = (this.panel ??= this.open(title, restored));
    const { webview } = panel;
    const folder = vscode.Uri.joinPath(extensionUri, 'media');
    panel.title = title;
    panel.iconPath = vscode.Uri.joinPath(folder, 'icon.png');
    webview.options = {
      enableScripts: true,
      enableForms: false,
      enableCommandUris: this.commands,
      localResourceRoots: [folder],
    };
    const [media, { language }] = [webview.asWebviewUri(folder).toString(), vscode.env];
    this.following?.dispose();
    this.following = draw(webview, { language, media, nonce: randomUUID(), origin: webview.cspSource });
    if (!restored) panel.reveal();
  }

  private open(title: string, restored?: vscode.WebviewPanel): vscode.WebviewPanel {
    // What the reader has ticked or unfolded lasts through a look at a diff.
    const options = { enableFindWidget: true, retainContextWhenHidden: true };
    const panel =
      restored ?? vscode.window.createWebviewPanel(this.viewType, title, vscode.ViewColumn.Active, options);
    panel.onDidDispose(() => {
      this.following?.dispose();
      this.panel = undefined;
    });
    return panel;
  }
}
