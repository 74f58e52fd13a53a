import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { ADAPTERS } from '../../agents/adapters';
import { readConversation, type Step } from '../../agents/stream/read-log';
import { AGENT_NAMES } from '../../config/values';
import type { Entry } from '../../journal/events';
import { JournalReader } from '../../journal/read';
import { readIfPresent } from '../../process/files';
import { tailBytes } from '../../text/plain';
import { dotted } from '../wording';
import { harmless, indent, type Line } from './line';
import { actionLine } from './steps';
import { Transcript } from './transcript';

/** A part of an iteration's log: lines of the loop's own, or a message of the agent's. */
export type Passage =
  | {
      lines: Line[];
      /** What the tool or the check of the last line printed, which a view folds away. */
      output?: string;
      failed?: boolean;
      /** The log that has all of it. */
      file?: string;
    }
  | { said: string };

const TEXT_BYTES = 16 << 10;
const MOST_STEPS = 1000;

/** A run's own entries. What comes before its start is history from earlier runs. */
export const ownEntries = (entries: Entry[]): Entry[] =>
  entries.slice(entries.findLastIndex(({ type }) => type === 'run-started'));

const iterationOf = (entry: Entry): number | undefined =>
  entry.type === 'iteration-ended'
    ? entry.attempt.iteration
    : 'iteration' in entry
      ? entry.iteration
      : undefined;

/** One iteration of the run in `dir`, for a person to read: the conversation, the checks and the verdict. */
export function readIteration(dir: string, iteration: number): Passage[] {
  const [start, ...entries] = ownEntries(new JournalReader(dir).read());
  if (start?.type !== 'run-started') return [];
  const transcript = new Transcript({ color: false });
  // It shows one story, so no line needs to name it.
  transcript.lines({ ...start, run: { ...start.run, jobs: 1 } });
  const calls = entries.filter((entry) => entry.type === 'agent-started');
  const conversation = (file: string, agent: string | undefined): Passage[] => {
    const cli = AGENT_NAMES.find((name) => name === agent);
    const steps = readConversation(read(file), cli && ADAPTERS[cli], start.run.root);
    const left = steps.length - MOST_STEPS;
    const gap: Passage[] =
      left > 0 ? [{ lines: indent([[['dim', t`Earlier steps, in the raw log: ${left}`]]]) }] : [];
    return [...gap, ...steps.slice(-MOST_STEPS).map(passageOf)];
  };

  return entries.flatMap((entry): Passage[] => {
    if (entry.type === 'agent-acted') return [];
    // The others are told too, so that a check's counts are compared as they were at the time.
    const lines = transcript.lines(entry).filter((line) => line.length > 0);
    if (iterationOf(entry) !== iteration) return [];
    if (entry.type === 'agent-started') {
      const heading: Line = [['dim', dotted(t`Agent`, entry.agent, entry.role !== 'work' && entry.role)]];
      return [{ lines: indent([heading]), file: entry.log }, ...conversation(entry.log, entry.agent)];
    }
    // Neither a chat nor release 0.1.0 records a call.
    if (entry.type === 'iteration-started' && !calls.some(({ log }) => log === entry.log))
      return [
        { lines, file: fs.existsSync(entry.log) ? entry.log : undefined },
        ...conversation(entry.log, start.run.chat ? undefined : start.run.agent),
      ];
    if (lines.length === 0) return [];
    if (entry.type !== 'check-ended') return [{ lines }];
    const { log, state } = entry.check;
    const output = bounded(read(log));
    return [{ lines, output, failed: state !== 'green', file: output ? log : undefined }];
  });
}

function passageOf({ kind, text, result = '', failed }: Step): Passage {
  if (kind === 'say') return { said: bounded(text) };
  if (kind === 'output')
    return { lines: indent([[['dim', `│ ${t`Other output`}`]]]), output: bounded(text), failed };
  const line = actionLine({ kind, text }, Infinity);
  return { lines: indent([failed ? [...line, ['bad', ' ✗']] : line]), output: bounded(result), failed };
}

const read = (file: string): string => readIfPresent(file)?.toString() ?? '';

function bounded(text: string): string {
  const end = tailBytes(text, TEXT_BYTES);
  return harmless(end === text ? end : `…\n${end}`)
    .replace(/^\n+/, '')
    .trimEnd();
}

export const lineCount = (output: string): string => {
  const count = output.split('\n').length;
  return count === 1 ? t`1 line` : t`${count} lines`;
};
