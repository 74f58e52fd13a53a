import { MAX_PROBLEMS } from '../../output/bounded';
import type { FailureText } from '../../output/failure';
import { type Format, isIndented } from '../reader';
import { countNodeTests, nodeFailure } from './node-tap';

/** Node's `spec` reporter. Its durations have a fraction, which tells its ticks from Mocha's. */
export const nodeSpec: Format = (found) => {
  let suites: { title: string; hasFailure: boolean }[] = [];
  /** The list of failures at the end leaves out the suites, so it is matched with these, in order. */
  const failed: { titles: string[]; lastError: string }[] = [];
  let isInList = false;
  let place: { file: string; line: number } | undefined;
  let block: { indent: number; failure?: FailureText; previous?: string } | undefined;
  let lastError = '';

  const result = (depth: number, mark: string, title: string, isSkipped: boolean): void => {
    const suite = suites[depth]?.title === title ? suites[depth] : undefined;
    suites = suites.slice(0, depth);
    const titles = [...suites.map((each) => each.title), title];
    if (isSkipped || mark !== '✖') {
      if (!suite) found.test(titles, isSkipped ? 'skipped' : 'passed');
    } else if (!suite?.hasFailure) {
      for (const each of suites) each.hasFailure = true;
      nodeFailure(found, titles, '');
      if (failed.length < MAX_PROBLEMS) failed.push({ titles, lastError });
    }
  };
  const explain = (title: string): FailureText | undefined => {
    const index = failed.findIndex(({ titles }) => titles.at(-1) === title);
    const [entry] = index < 0 ? [] : failed.splice(index, 1);
    const failure = entry && nodeFailure(found, entry.titles, entry.lastError, place?.file);
    if (place) failure?.frame(place.file, place.line);
    return failure;
  };

  return {
    claims(line) {
      const isSecondBlank = block?.previous === '' && line === '';
      if (block) block.previous = line;
      if (block && (isSecondBlank || !isIndented(line, block.indent) || /^ *[▶✔✖﹣⚠] /.test(line)))
        block = undefined;
      block?.failure?.add(line);
      // The error's properties follow its stack, and repeat its message.
      if (block && /^ +at .* \{$/.test(line)) block.failure = undefined;
      return block !== undefined;
    },
    rules: [
      [
        /^( *)([▶✔✖﹣⚠]) (.*) \(\d+\.\d+ms\)( # .*)?$/,
        (indent = '', mark = '', title = '', note) => {
          isInList &&= place !== undefined;
          if (!isInList) result(indent.length / 2, mark, title, note !== undefined);
          if (mark === '✖')
            block = { indent: indent.length + 2, failure: isInList && !note ? explain(title) : undefined };
          place = undefined;
        },
      ],
      [
        /^( *)▶ (.*)$/,
        (indent = '', title = '') =>
          (suites = [...suites.slice(0, indent.length / 2), { title, hasFailure: false }]),
      ],
      [/^ℹ ([a-z]+) (\d+)$/, (word, count) => countNodeTests(found, word, count)],
      [/^✖ failing tests:$/, () => (isInList = true)],
      [/^test at (.+):(\d+):\d+$/, (file = '', line) => (place = { file, line: Number(line) })],
      [/^(\w*Error\b.*)$/, (text = '') => (lastError = text)],
    ],
  };
};
