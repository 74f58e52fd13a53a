import fs from 'node:fs';
import readline from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import {
  clip,
  count,
  dotted,
  harmless,
  indent,
  JournalReader,
  type Line,
  lineCount,
  ownEntries,
  type Passage,
  RalphError,
  readIteration,
  type RunStatus,
  StatusReader,
  systemCode,
} from '../../core/api';
import type { Call } from '../options';
import { print, Screen, screenWidth } from '../screen';

const POLL_MS = 200;
const FAILED_LINES = 6;
/** Its calls are recorded under this number, which no iteration has. */
const GOAL_CHECK = 0;

export async function logs({ where, args: [which], options: { follow, raw } }: Call): Promise<number> {
  const iteration =
    which === 'goal' ? GOAL_CHECK : which === undefined ? which : count(which, t`The iteration`);
  if (iteration !== undefined && follow) {
    throw new RalphError('usage', t`--follow cannot go with an iteration.`, t`Leave one of them out.`);
  }
  const reader = new StatusReader(where.cwd);
  const { run } = reader.read();
  if (!run) print([t`No loop has run yet.`]);
  else if (iteration !== undefined) await printLogs(run, iteration, raw ?? !process.stdout.isTTY);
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
  const files = new Map<string, string>();
  for (const entry of ownEntries(new JournalReader(run.dir).read())) {
    if (!('iteration' in entry) || entry.iteration !== iteration) continue;
    if (entry.type === 'iteration-started') files.set(entry.log, t`Agent`);
    if (entry.type === 'agent-started' && ['tests', 'goal'].includes(entry.role))
      files.set(entry.log, dotted(t`Agent`, entry.role));
    if (entry.type === 'check-ended') files.set(entry.check.log, entry.check.label);
  }
  if (files.size === 0) {
    const cause =
      iteration === GOAL_CHECK
        ? t`The latest run has no goal check.`
        : t`The latest run has no iteration ${iteration}.`;
    throw new RalphError('usage', cause, t`"${'ralph-loop logs'}" shows its iterations.`);
  }
  if (!raw) {
    const whole = `ralph-loop logs ${iteration === GOAL_CHECK ? 'goal' : iteration} --raw`;
    for (const passage of readIteration(run.dir, iteration)) print(...folded(passage));
    print([], [['dim', t`All that was printed: ${whole}`]]);
    return;
  }
  try {
    await pipeline(linesOf(files), process.stdout, { end: false });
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

async function* linesOf(files: Map<string, string>): AsyncGenerator<string> {
  for (const [file, title] of files) {
    yield harmless(`==> ${title} (${file})\n`);
    if (!fs.existsSync(file)) continue;
    const lines = readline.createInterface({ input: fs.createReadStream(file), crlfDelay: Infinity });
    for await (const line of lines) yield `${harmless(line)}\n`;
    yield '\n';
  }
}
