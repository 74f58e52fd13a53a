import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import {
  dotted,
  kindName,
  RalphError,
  realPath,
  runStateName,
  soundPlan,
  standingName,
  standingOf,
  storyName,
  type StoryState,
  type StoryStatus,
} from '../../core/api';
import { pick } from '../dialogs/ask';
import { button } from '../dialogs/buttons';
import { nothing } from '../dialogs/notify';
import type { Root } from '../roots/root';
import type { Target } from '../views/row';
import { allRuns, type SeenRun } from '../views/run-rows';
import { progressText, storiesOf } from '../views/story-rows';
import type { Workbench } from '../workbench';

/** One use of a command. It finds what the command is about: from its argument, or else by asking. */
export class Call {
  readonly target: Partial<Target>;
  /** The arguments that are text, such as a typed line or a story's id. */
  readonly texts: string[];
  rootInUse?: string;
  /** For when the command has succeeded. */
  forgetText?: () => void;

  constructor(
    readonly workbench: Workbench,
    readonly args: unknown[],
  ) {
    // A menu hands over the whole row.
    const [first] = args as ((Partial<Target> & { target?: Target }) | string | null | undefined)[];
    this.target = typeof first === 'object' && first ? (first.target ?? first) : {};
    this.texts = args.filter((each) => typeof each === 'string');
    this.rootInUse = this.target.root;
  }

  async root(): Promise<Root> {
    const { roots } = this.workbench;
    roots.read();
    const root = roots.get(this.rootInUse ?? '') ?? (await this.askForRoot());
    this.rootInUse = root.root;
    return root;
  }

  /**
   * The root for a command that begins work. Where nothing marks one, the runner would take the repository's top,
   * but someone who has opened one package means that package. An empty `.ralph` folder says so.
   */
  async markedRoot(): Promise<Root> {
    const root = await this.root();
    const opened = realPath(root.folder.uri.fsPath);
    const isMarked = root.plan ?? root.status.planFailure ?? fs.existsSync(path.join(root.root, '.ralph'));
    if (isMarked || !opened.startsWith(root.root + path.sep)) return root;
    fs.mkdirSync(path.join(opened, '.ralph'));
    this.rootInUse = opened;
    return this.root();
  }

  /** With no story named, it offers those in `states`, or those that pass that test. */
  async story(
    states: StoryState[] | ((story: StoryStatus) => boolean),
    placeHolder: string,
  ): Promise<{ root: Root; story: StoryStatus }> {
    const root = await this.root();
    const stories = soundPlan(root.status)?.stories ?? [];
    const id = this.target.story ?? this.texts.shift();
    if (id !== undefined) {
      const story = stories.find((each) => each.id === id);
      if (story) return { root, story };
      throw new RalphError('plan', t`The plan has no story ${id}.`, t`Check the id.`);
    }
    const items = stories
      .filter((story) => (Array.isArray(states) ? states.includes(story.state) : states(story)))
      .map(storyItem);
    if (items.length === 0) nothing(t`There is no story for that at the moment.`);
    return { root, story: (await pick(items, placeHolder)).story };
  }

  async run(offered: (seen: SeenRun) => boolean = () => true): Promise<SeenRun> {
    this.workbench.roots.read();
    const { root, run: id } = this.target;
    const runs = allRuns(this.workbench.roots.all.filter((each) => root === undefined || each.root === root));
    const [only, ...more] = runs.filter((seen) => offered(seen) && (id === undefined || seen.run.id === id));
    if (!only) nothing(t`There is no run for that at the moment.`);
    const items = [only, ...more].map((seen) => ({
      label: kindName(seen.run.kind),
      description: dotted(runStateName(seen.run), seen.run.branch),
      detail: seen.run.root,
      seen,
    }));
    const seen = more.length === 0 ? only : (await pick(items, t`Which run?`)).seen;
    this.rootInUse = seen.root;
    return seen;
  }

  /** The text that was handed over, or else that `ask` gets. If the command then fails, `ask` is given it the next time. */
  async text(topic: string, ask: (earlier?: string) => Promise<string>): Promise<string> {
    if (this.texts[0] !== undefined) return this.texts[0];
    const [root, key] = [await this.root(), `typed ${topic}` as const];
    const text = await ask(root.recall(key));
    root.remember(key, text);
    this.forgetText = () => root.remember(key, undefined);
    return text;
  }

  private async askForRoot(): Promise<Root> {
    const { roots } = this.workbench;
    const [only, ...more] = roots.all;
    if (!only) nothing(t`Open your project's folder first.`, button('vscode.openFolder'));
    if (more.length === 0) return only;
    const items = roots.all.map((root) => ({
      label: path.basename(root.root),
      description: progressText(storiesOf(root.status)),
      detail: root.root,
      root,
    }));
    return (await pick(items, t`In which folder?`)).root;
  }
}

export const storyItem = (story: StoryStatus): vscode.QuickPickItem & { story: StoryStatus } => ({
  label: storyName(story),
  description: standingName(standingOf(story)),
  story,
});
