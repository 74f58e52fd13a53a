/** `Files` over `{ path: content }`, which counts how it is used. An object is stored as JSON. */
function filesOf(contents) {
  const files = {
    reads: 0,
    lists: 0,
    async read(path) {
      files.reads++;
      const content = contents[path];
      if (content === undefined || content === null) return undefined;
      const isData = typeof content === 'object' && !Buffer.isBuffer(content);
      return Buffer.from(isData ? JSON.stringify(content, null, 2) : content);
    },
    async list() {
      files.lists++;
      return Object.keys(contents);
    },
  };
  return files;
}

/** Two snapshots and their changes: `project`, and `project` with `edits`, where null deletes. */
export function snapshots(project, edits) {
  const kindOf = (path) => (edits[path] === null ? 'deleted' : path in project ? 'modified' : 'added');
  return {
    changes: Object.keys(edits).map((path) => ({ path, kind: kindOf(path) })),
    before: filesOf(project),
    after: filesOf({ ...project, ...edits }),
  };
}
