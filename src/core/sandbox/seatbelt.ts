import type { Rule } from './rules';

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/**
 * The profile for macOS's `sandbox-exec`, in which a later line wins. `rules` are in order. `temporary` is the
 * user's folder under /private/var/folders, which holds TMPDIR and the system's caches.
 */
export function seatbeltProfile(rules: Rule[], temporary: string): string {
  const lines = rules.flatMap(({ path, access, isFolder }) => {
    // A file is often replaced through a sibling, such as `.claude.json.lock`.
    const kind = isFolder ? 'subpath' : access === 'write' ? 'prefix' : 'literal';
    const filter = `(${kind} ${quoted(path)})`;
    return [
      `(${access === 'hidden' ? 'deny' : 'allow'} file-read-data ${filter})`,
      `(${access === 'write' ? 'allow' : 'deny'} file-write* ${filter})`,
    ];
  });
  return [
    '(version 1)',
    '(allow default)',
    '(deny file-write*)',
    `(allow file-write* (subpath "/dev") (subpath "/private/tmp") (subpath ${quoted(temporary)}))`,
    // A sandbox refuses every setuid program, and tools that end a server's processes call this one.
    '(allow process-exec (literal "/bin/ps") (with no-sandbox))',
    '(deny signal)',
    '(allow signal (target same-sandbox))',
    ...lines,
  ].join('\n');
}
