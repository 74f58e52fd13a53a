import { t } from '@vscode/l10n';
import fs from 'node:fs';
import readline from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import type { Line, Passage } from '../../core/api';
import {
  clip,
  count,
  harmless,
  indent,
  JournalReader,
  lineCount,
  ownEntries,
  RalphError,
  readIteration,
  type RunStatus,
  StatusReader,
  systemCode,
} from '../../core/api';
import type { Call } from '../call';
import { print, Screen, screenWidth } from '../screen';

const POLL_MS = 200;
const FAILED_LINES = 6;

export async function execute({ cwd, args: [which], options: { follow, raw } }: Call): Promise<number> {
  const iteration = which === undefined ? undefined : count(which, t`The iteration`);
  if (iteration && follow) {
    throw new RalphError('usage', t`--follow cannot go with an iteration.`, t`Leave one of them out.`);
  }
  const reader = new StatusReader(cwd);
  const { run } = reader.read();
  if (!run) print([t`No loop has run yet.`]);
  else if (iteration) await printLogs(run, iteration, raw ?? !process.stdout.isTTY);
  else await replay(run, reader, follow);
  return 0;
}

async function replay({ id, dir }: RunStatus, reader: StatusReader, follow = false): Promise<void> {
  const state = (): RunStatus['state'] | undefined => reader.read().runs.find((run) => run.id === id)?.state;
  const journal = new JournalReader(dir);
  const screen = new Screen();
  ownEntries(journal.read()).forEach(screen.show);
  while (follow && process.stdout.writable && (state() === 'running' || state() === 'waiting')) {
    await setTimeout(POLL_MS);
    journal.read().forEach(screen.show);
  }
  journal.read().forEach(screen.show);
  screen.close();
  if (state() === 'interrupted') {
    print([], [['warning', t`Interrupted`], ` · ${t`Its work is kept. Start the loop again to go on.`}`]);
  }
}

async function printLogs(run: RunStatus, iteration: number, raw: boolean): Promise<void> {
  const logs = new Map<string, string>();
  for (const entry of ownEntries(new JournalReader(run.dir).read())) {
    if (!('iteration' in entry) || entry.iteration !== iteration) continue;
    if (entry.type === 'iteration-started') logs.set(entry.log, t`Agent`);
    if (entry.type === 'check-ended') logs.set(entry.check.log, entry.check.label);
  }
  if (logs.size === 0) {
    const cause = t`The latest run has no iteration ${iteration}.`;
    throw new RalphError('usage', cause, t`"${'ralph-loop logs'}" shows its iterations.`);
  }
  if (!raw) {
    const whole = `ralph-loop logs ${iteration} --raw`;
    for (const passage of readIteration(run.dir, iteration)) print(...folded(passage));
    print([], [['dim', t`All that was printed: ${whole}`]]);
    return;
  }
  try {
    await pipeline(linesOf(logs), process.stdout, { end: false });
  } catch (error) {
    if (systemCode(error) !== 'EPIPE') throw error;
  }
}

/** A terminal cannot unfold, so the end of what failed is shown. */
function folded(passage: Passage): Line[] {
  if ('said' in passage) return indent(passage.said.split('\n').map((line) => [['dim', '│ '], line]));
  const { lines, output, failed } = passage;
  if (!output) return lines;
  const end = failed
    ? output
        .split('\n')
        .filter((line) => line.trim())
        .slice(-FAILED_LINES)
    : [];
  return [
    ...lines.map((line): Line => [...line, ['dim', `  (${lineCount(output)})`]]),
    ...end.map((line): Line => [['dim', `  │   ${clip(line, screenWidth() - 6)}`]]),
  ];
}

async function* linesOf(logs: Map<string, string>): AsyncGenerator<string> {
  for (const [file, title] of logs) {
    yield harmless(`==> ${title} (${file})\n`);
    if (!fs.existsSync(file)) continue;
    const lines = readline.createInterface({ input: fs.createReadStream(file), crlfDelay: Infinity });
    for await (const line of lines) yield `${harmless(line)}\n`;
    yield '\n';
  }
}
