import * as vscode from 'vscode';
import type { Frame } from './html';

/** A tab that shows a page with no script. The window has at most one of each kind. */
export class Tab {
  private panel?: vscode.WebviewPanel;
  private following?: vscode.Disposable;

  constructor(
    private readonly viewType: string,
    /** All that a link on the page can do. */
    private readonly commands: readonly string[],
  ) {}

  /** `draw` fills the page, and may return what keeps it up to date. `restored` is the tab that a reload has brought back. */
  show(
    { extensionUri }: vscode.ExtensionContext,
    title: string,
    draw: (webview: vscode.Webview, frame: Frame, media: vscode.Uri) => vscode.Disposable | undefined,
    restored?: vscode.WebviewPanel,
  ): void {
    // The editor restores a hidden tab only when it is shown, and by then there may be a newer one.
    if (restored) this.panel?.dispose();
    const panel = (this.panel ??= this.adopt(restored ?? this.create(title)));
    const { webview } = panel;
    const media = vscode.Uri.joinPath(extensionUri, 'media');
    panel.title = title;
    panel.iconPath = vscode.Uri.joinPath(media, 'icon.png');
    webview.options = {
      enableScripts: false,
      enableForms: false,
      enableCommandUris: this.commands,
      localResourceRoots: [media],
    };
    const stylesheet = webview.asWebviewUri(vscode.Uri.joinPath(media, 'report.css')).toString();
    this.following?.dispose();
    this.following = draw(
      webview,
      { language: vscode.env.language, stylesheet, origin: webview.cspSource },
      media,
    );
    if (!restored) panel.reveal();
  }

  private create(title: string): vscode.WebviewPanel {
    // What the reader has ticked or unfolded lasts through a look at a diff.
    const options = { enableFindWidget: true, retainContextWhenHidden: true };
    return vscode.window.createWebviewPanel(this.viewType, title, vscode.ViewColumn.Active, options);
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.onDidDispose(() => {
      this.following?.dispose();
      this.panel = undefined;
    });
    return panel;
  }
}
