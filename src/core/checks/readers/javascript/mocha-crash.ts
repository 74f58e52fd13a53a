import type { Format } from '../reader';

const MAX_LINES = 60;
const PROJECT_FILE = /(?:^- |^(?! )|\(|at (?!.*\()|imported from )([^\s:()/][^:()]*\.[cm]?[jt]sx?)(?::\d|$)/;

/** Mocha stops at a file that does not load. Only the error's text and stack say which file that was. */
export const mochaCrash: Format = (found) => {
  let lines: string[] | undefined;

  const end = (): void => {
    if (!lines) return;
    const files = lines.flatMap((line) => PROJECT_FILE.exec(line)?.[1] ?? []);
    // The outermost of the project's files is the one that Mocha asked for.
    const failure = found.unloaded(files.findLast((file) => !file.includes('node_modules')) ?? 'mocha');
    for (const line of lines) failure.add(line);
    found.count({ failed: 1 });
    lines = undefined;
  };

  return {
    rules: [[/^ ?Exception during run: (.*)$/, (text = '') => (lines = [found.paths.scrub(text)])]],
    other(line) {
      if (lines && (lines.push(found.paths.scrub(line)) === MAX_LINES || /^ +at .* \{$/.test(line))) end();
    },
    end,
  };
};
