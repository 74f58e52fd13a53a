import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  type Entry,
  isLive,
  JournalReader,
  plain,
  runStateName,
  type RunStatus,
  type Transcript,
} from '../../core/api';
import { forEditor, reworded } from '../dialogs/advice';
import { button } from '../dialogs/buttons';
import { inform } from '../dialogs/notify';
import type { Roots } from '../roots/roots';
import { allRuns } from '../views/run-rows';

const CTRL_C = '\x03';

/** A run's last lines name commands of the terminal, which someone with only the extension does not have. */
const editorHint = (): string =>
  `\x1b[2m${t`In the editor, these commands are in the Ralph Loop view and the Command Palette.`}\x1b[0m\n`;

function sayThatItGoesOn(run: RunStatus): void {
  if (!isLive(run)) return;
  const target = { run: run.id };
  inform(
    t`The loop goes on: its terminal only showed it.`,
    button('ralph.showTerminal', target),
    button('cancel-ralph', target),
  );
}

export interface Showing {
  /** Gives the run to show, or the words that say why there is none. */
  begin: () => Promise<RunStatus | string>;
  /** A task ends with its run, and succeeds only if that completes. Any other terminal stays open. */
  isTask?: true;
}

/** A terminal that shows a run's journal. Ctrl-C cancels the run. Closing never does: a reload closes it too. */
export class RunScreen implements vscode.Pseudoterminal {
  private readonly written = new vscode.EventEmitter<string>();
  private readonly ended = new vscode.EventEmitter<number>();
  readonly onDidWrite = this.written.event;
  readonly onDidClose = this.ended.event;
  /** The run that it follows at this moment. */
  run?: RunStatus;
  private state: 'starting' | 'cancelled' | 'following' | 'closed' = 'starting';
  private following?: vscode.Disposable;

  constructor(
    private readonly roots: Roots,
    private readonly showing: Showing,
  ) {}

  get isClosed(): boolean {
    return this.state === 'closed';
  }

  open(size: vscode.TerminalDimensions | undefined): void {
    void this.showing.begin().then(async (run) => {
      const { transcriptFor } = await import('./transcript');
      if (typeof run === 'string') this.finish(run, undefined);
      else if (this.state !== 'closed') this.follow(run, transcriptFor(size?.columns));
      else sayThatItGoesOn(run);
    });
  }

  /** The editor calls this for Terminate Task, and for the trash can. */
  close(): void {
    if (this.run) sayThatItGoesOn(this.run);
    this.dispose();
  }

  dispose(): void {
    this.state = 'closed';
    this.run = undefined;
    this.following?.dispose();
  }

  handleInput(data: string): void {
    if (!data.includes(CTRL_C)) return;
    if (this.state === 'starting') this.state = 'cancelled';
    if (!this.run) return;
    this.write('^C\n');
    void vscode.commands.executeCommand('cancel-ralph', { run: this.run.id });
  }

  private follow(run: RunStatus, transcript: Transcript): void {
    const journal = new JournalReader(run.dir);
    // What comes before `run-started` is history from earlier runs.
    let begun = false;
    const render = (entry: Entry): string => {
      begun ||= entry.type === 'run-started';
      if (!begun) return '';
      if (entry.type === 'notice') return transcript.render({ ...entry, text: forEditor(entry.text).text });
      if (entry.type !== 'run-ended') return transcript.render(entry);
      return transcript.render({ ...entry, failure: reworded(entry.failure) }) + editorHint();
    };
    this.run = run;
    if (this.state === 'cancelled') this.handleInput(CTRL_C);
    this.state = 'following';
    this.following = this.roots.follow((all) => {
      if (!this.run) return;
      const latest = allRuns(all).find((each) => each.run.id === run.id)?.run;
      this.write(journal.read().map(render).join(''));
      if (latest && isLive(latest)) return;
      this.finish(latest?.state === 'interrupted' ? `\n${runStateName(latest)}` : '', latest);
    });
  }

  private finish(lastWords: string, run: RunStatus | undefined): void {
    this.write(lastWords && `${plain(lastWords)}\n`);
    this.dispose();
    if (this.showing.isTask) this.ended.fire(run?.outcome === 'complete' ? 0 : 1);
  }

  private write(text: string): void {
    if (text) this.written.fire(text.replaceAll('\n', '\r\n'));
  }
}
