import * as vscode from 'vscode';
import { dotted } from '../../core/api';
import type { Row } from './row';

type Placed = Row & { id: string };

const TOP = '';

const signature = (rows: Row[]): string =>
  JSON.stringify(rows, (_, value: unknown) => (typeof value === 'function' ? true : value));

/** Shows rows in a tree view. */
export class RowTree implements vscode.TreeDataProvider<Placed> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  /** The latest children of each row. The editor holds a row as it was drawn, which may have others by now. */
  private readonly children = new Map<string, Row['children']>();
  /** The lists that the editor has asked for, by their parent's id. */
  private readonly drawn = new Map<string, string>();

  /** Redraws only if something on screen differs, since that ends a hover or a drag. */
  show(rows: Row[]): void {
    this.children.clear();
    this.children.set(TOP, () => rows);
    if (!this.differs(TOP)) return;
    this.drawn.clear();
    this.changed.fire(undefined);
  }

  getChildren(parent?: Placed): Placed[] {
    const rows = this.list(parent?.id ?? TOP);
    this.drawn.set(parent?.id ?? TOP, signature(rows));
    return rows;
  }

  getTreeItem(row: Placed): vscode.TreeItem {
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

  private list(parent: string): Placed[] {
    return (this.children.get(parent)?.() ?? []).map((row, index) => {
      const id = `${parent}\n${row.key ?? index}`;
      this.children.set(id, row.children);
      return { ...row, id };
    });
  }

  private differs(parent: string): boolean {
    if (!this.drawn.has(parent)) return false;
    const rows = this.list(parent);
    return this.drawn.get(parent) !== signature(rows) || rows.some(({ id }) => this.differs(id));
  }
}
