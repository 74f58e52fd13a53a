import picomatch from 'picomatch';

/** A pattern covers what it matches and, where that is a folder, all that is in it. */
export function matcher(patterns: string[], nocase = false): (file: string) => boolean {
  const globs = patterns.map((pattern) =>
    pattern
      .replaceAll('\\', '/')
      .replace(/^\.?\/|\/$/g, '')
      .replace(/^\.?$/, '**'),
  );
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nocase },
  );
  // A folder's name may look like a pattern, as `app/(shop)/[id]` does.
  return (file) => matches(file) || globs.some((folder) => file.startsWith(`${folder}/`));
}
