import * as vscode from 'vscode';
import { dotted } from '../../core/api';
import type { Row } from './row';

const signature = (rows: Row[]): string =>
  JSON.stringify(rows, (_, value: unknown) => (typeof value === 'function' ? true : value));

/** Shows rows in a tree view. */
export class RowTree implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private rows: Row[] = [];
  /** The lists that the editor has asked for, by their parent's id. */
  private readonly drawn = new Map<string | undefined, string>();

  /** Redraws only if something on screen differs, since that ends a hover or a drag. */
  show(rows: Row[]): void {
    this.rows = rows;
    if (!this.differs(undefined, () => rows)) return;
    this.drawn.clear();
    this.changed.fire(undefined);
  }

  getChildren(parent?: Row): Row[] {
    const rows = parent ? (this.current(parent.id, this.rows)?.children?.() ?? []) : this.rows;
    this.drawn.set(parent?.id, signature(rows));
    return rows;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { id, label, description, icon, tooltip, tags, target, command } = row;
    const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    return Object.assign(new vscode.TreeItem(label), {
      id,
      description,
      tooltip,
      iconPath: icon && new vscode.ThemeIcon(icon[0], icon[1] ? new vscode.ThemeColor(icon[1]) : undefined),
      contextValue: tags?.join(' '),
      command: command ? { command, title: label, arguments: [target] } : undefined,
      collapsibleState: row.children ? (row.expanded ? Expanded : Collapsed) : None,
      accessibilityInformation: { label: dotted(label, description) },
    });
  }

  private differs(parent: string | undefined, list: Row['children']): boolean {
    const drawn = this.drawn.get(parent);
    if (drawn === undefined) return false;
    const rows = list?.() ?? [];
    return drawn !== signature(rows) || rows.some((row) => this.differs(row.id, row.children));
  }

  /** The editor holds the row as it was drawn, which may have other children by now. */
  private current(id: string, rows: Row[]): Row | undefined {
    for (const row of rows) {
      if (row.id === id) return row;
      const inside = this.drawn.has(row.id) && this.current(id, row.children?.() ?? []);
      if (inside) return inside;
    }
    return undefined;
  }
}
