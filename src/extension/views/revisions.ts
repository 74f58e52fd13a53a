import path from 'node:path';
import * as vscode from 'vscode';

const SCHEME = 'ralph-revision';

/** A file as a commit holds it. */
export interface Revision {
  root: string;
  commitish: string;
  file: string;
}

/** Documents that exist only in memory, such as a drafted plan, by their URI's query. */
const previews = new Map<string, Uint8Array>();

export function revisionUri(revision: Revision): vscode.Uri {
  const file = vscode.Uri.file(path.resolve(revision.root, revision.file));
  return file.with({ scheme: SCHEME, query: JSON.stringify(revision) });
}

export function previewUri(file: string, bytes: Uint8Array): vscode.Uri {
  const query = `preview-${previews.size}`;
  previews.set(query, bytes);
  return vscode.Uri.file(file).with({ scheme: SCHEME, query });
}

function missing(uri: vscode.Uri): never {
  throw vscode.FileSystemError.FileNotFound(uri);
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** A file system, not a text provider, so that the editor decodes the bytes: Shift-JIS and images included. */
export function serveRevisions(read: (revision: Revision) => Promise<Buffer | undefined>): vscode.Disposable {
  const readFile = async (uri: vscode.Uri): Promise<Uint8Array> => {
    if (!uri.query.startsWith('{')) return previews.get(uri.query) ?? missing(uri);
    if (!vscode.workspace.isTrusted) refuse(uri);
    return (await read(JSON.parse(uri.query) as Revision)) ?? missing(uri);
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => vscode.Disposable.from(),
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 }),
    readFile,
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, {
    isReadonly: true,
    isCaseSensitive: true,
  });
}
