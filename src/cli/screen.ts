import fs from 'node:fs';
import { isatty } from 'node:tty';
import { t } from '@vscode/l10n';
import { clip, draw, type Entry, type Line, type RunOptions, Transcript } from '../core/api';
import { Cancelled } from './exit';
import { Pulse } from './pulse';

const { stdout, env } = process;
const ERASE_LINE = '\r\x1b[2K';
/** Output that nobody reads is dropped beyond this, so that a long run cannot fill the memory. */
const BACKLOG_BYTES = 16 << 20;

/** Whether the output may use colour and redraw a line. */
const isRich = (): boolean => stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';

/** Some terminals report no width. */
export const screenWidth = (): number => (stdout.isTTY && stdout.columns > 0 ? stdout.columns : Infinity);

export function print(...lines: Line[]): void {
  stdout.write(draw(lines, isRich()));
}

export const warningLines = (texts: string[]): Line[] => texts.map((text) => [['warning', `! ${text}`]]);

/** Shows events as they come. On a terminal, a last line says what is going on, and is redrawn. */
export class Screen {
  private readonly transcript = new Transcript({ color: isRich(), width: screenWidth() });
  private readonly pulse = new Pulse();
  private readonly timer = isRich() ? setInterval(() => this.write(''), 120).unref() : undefined;

  readonly show = (entry: Entry): void => {
    this.pulse.follow(entry);
    this.write(this.transcript.render(entry));
  };

  /** Takes in what another process has shown already, so that the closing totals are the whole run's. */
  recall(entries: Entry[]): void {
    for (const entry of entries) this.transcript.render(entry);
  }

  say(...lines: Line[]): void {
    this.write(draw(lines, isRich()));
  }

  close(): void {
    clearInterval(this.timer);
    if (this.timer) stdout.write(ERASE_LINE);
  }

  private write(text: string): void {
    if (stdout.writableLength > BACKLOG_BYTES) return;
    if (!this.timer) {
      if (text) stdout.write(text);
      return;
    }
    const pulse = clip(this.pulse.text(Date.now()), screenWidth() - 2);
    stdout.write(ERASE_LINE + text + draw([[['dim', pulse]]], true).trimEnd());
  }
}

/** Gives `work` a screen, and options with a signal that Ctrl-C, a kill or a closed terminal aborts. */
export async function watched<Result>(
  work: (watching: RunOptions, screen: Screen) => Promise<Result>,
): Promise<Result> {
  outliveTerminal();
  const screen = new Screen();
  const controller = new AbortController();
  // It stays for later signals too: to die at the second Ctrl-C would leave the agent running.
  const cancel = (): void => {
    if (!controller.signal.aborted) screen.say([['warning', t`Stopping…`]]);
    controller.abort();
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
  for (const name of signals) process.on(name, cancel);
  try {
    return await work({ signal: controller.signal, onEntry: screen.show }, screen);
  } catch (error) {
    throw controller.signal.aborted ? new Cancelled() : error;
  } finally {
    for (const name of signals) process.off(name, cancel);
    screen.close();
  }
}

/** At exit Node restores each terminal's settings, and aborts if it has hung up, unless it was closed first. */
function outliveTerminal(): void {
  const terminals = [0, 1, 2].filter((fd) => isatty(fd));
  process.once('exit', () => {
    for (const fd of terminals) if (!isatty(fd)) fs.closeSync(fd);
  });
}
