import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  act,
  type Action,
  dependantsOf,
  findProject,
  listed,
  loadConfig,
  needsUser,
  oneLine,
  plain,
  shortName,
  storyName,
  type StoryStatus,
  trustedPlan,
} from '../../core/api';
import type { Root } from '../roots/root';
import { consentToChecks } from '../runner/consent';
import { stepText } from '../views/attempt-rows';
import { withoutIcons, withoutLinks } from '../views/inert';
import type { Button } from '../views/notice';
import { inform, withProgress } from '../views/notify';
import { storiesOf } from '../views/story-rows';
import { answer, type Call, nothing, storyItem } from './call';
import { goOnWith } from './loops';
import { askForText } from './plan-edits';

const WORDS: Record<Action['kind'], (id: string) => { doing: string; done: string }> = {
  approve: (id) => ({ doing: t`Approving ${id}`, done: t`Story ${id} is approved.` }),
  retry: (id) => ({ doing: t`Reopening ${id}`, done: t`Story ${id} is open again.` }),
  skip: (id) => ({ doing: t`Skipping ${id}`, done: t`Story ${id} is skipped.` }),
  undo: (id) => ({
    doing: t`Undoing ${id}`,
    done: t`Story ${id} is reverted in a new commit, and open again.`,
  }),
};

const DEPENDANTS_NAMED = 12;

/** Approving it would close a story on which nothing has been done. */
const isOnlyQuestion = ({ question, ref }: StoryStatus): boolean =>
  question !== undefined && ref === undefined;

export async function approve(call: Call): Promise<void> {
  const { root, story } = await call.story(['review', 'parked'], t`Which story do you approve?`);
  if (isOnlyQuestion(story)) {
    const title = t`The agent wrote no code for ${shortName(story)}. It asked a question.`;
    const choice = await choose(title, plain(story.question ?? ''), t`Answer…`, t`Close It Without Code`);
    if (choice === t`Answer…`) return reply(call, root, story);
  }
  tell(await decide(call, root, 'approve', story), 'approve', story);
}

export async function approveAll(call: Call): Promise<void> {
  const root = await call.root();
  const waiting = storiesOf(root.status).filter((story) => needsUser(story) && !story.queued);
  if (waiting.length === 0) nothing(t`No story waits for you.`);
  const items = waiting
    .filter((story) => !isOnlyQuestion(story))
    .map((story) => ({
      ...storyItem(story),
      detail: story.question && withoutIcons(story.question),
      picked: story.state === 'review' || (story.ref !== undefined && story.question === undefined),
    }));
  const options = { canPickMany: true as const, placeHolder: t`Approve these stories, with any parked work` };
  for (const { story } of items.length > 0 ? await answer(vscode.window.showQuickPick(items, options)) : [])
    tell(await decide(call, root, 'approve', story), 'approve', story);
  const questions = waiting.filter(isOnlyQuestion);
  if (questions.length > 0) {
    const button = { title: t`Answer…`, command: 'ralph.answer', args: [{ root: root.root }] };
    inform(
      t`These have a question and no code, so they still wait: ${listed(questions.map(shortName))}`,
      button,
    );
  }
}

export async function answerQuestion(call: Call): Promise<void> {
  const asks = ({ question }: StoryStatus): boolean => question !== undefined;
  const { root, story } = await call.story(asks, t`Which question do you answer?`);
  // A notification outlasts the question.
  if (!asks(story)) nothing(t`Story ${shortName(story)} has no open question.`);
  await reply(call, root, story);
}

/** Sends the answer, and has the loop go on where it was. */
async function reply(call: Call, root: Root, story: StoryStatus): Promise<void> {
  const note = await call.text(`note ${story.id}`, (value) =>
    askForText(withoutLinks(story.question ?? ''), t`Your answer`, value),
  );
  const result = await decide(call, root, 'retry', story, note.trim());
  // A chat's loop is started in its chat.
  if (result === 'queued' || root.planRun?.chat !== undefined) tell(result, 'retry', story);
  else await goOnWith(call, root, story.id);
}

export async function retry(call: Call): Promise<void> {
  const { root, story } = await call.story(
    ['parked', 'review', 'skipped'],
    t`Which story should be tried again?`,
  );
  const prompt = t`What should the agent do differently? You can leave this empty.`;
  const note = await call.text(`note ${story.id}`, (value) =>
    answer(vscode.window.showInputBox({ prompt, value, ignoreFocusOut: true })),
  );
  const runNow = {
    title: t`Run It Now`,
    command: 'ralph.runStory',
    args: [{ root: root.root, story: story.id }],
  };
  tell(await decide(call, root, 'retry', story, note.trim() || undefined), 'retry', story, runNow);
}

export async function skip(call: Call): Promise<void> {
  const { root, story } = await call.story(
    ['open', 'waiting', 'parked', 'review'],
    t`Which story should be left out?`,
  );
  // The last ones first, or a running loop could take up one that has just been released.
  for (const each of (await dependantsToSkip(root, story)).toReversed())
    await decide(call, root, 'skip', each);
  tell(await decide(call, root, 'skip', story), 'skip', story);
}

async function dependantsToSkip({ status }: Root, story: StoryStatus): Promise<StoryStatus[]> {
  const dependants = dependantsOf(storiesOf(status), story.id);
  if (dependants.length === 0) return [];
  const title = t`Other stories depend on ${shortName(story)}. If you skip only that, they run without it.`;
  const names = dependants.slice(0, DEPENDANTS_NAMED).map((each) => oneLine(storyName(each), 80));
  if (dependants.length > names.length) names.push(t`and ${dependants.length - names.length} more`);
  const choice = await choose(title, names.join('\n'), t`Skip Them Too`, t`Skip Only This`);
  return choice === t`Skip Them Too` ? dependants : [];
}

export async function undo(call: Call): Promise<void> {
  const { root, story } = await call.story(['done'], t`Which story should be reverted?`);
  tell(await decide(call, root, 'undo', story), 'undo', story);
}

const choose = (title: string, detail: string, ...buttons: string[]): Promise<string> =>
  answer(vscode.window.showWarningMessage(withoutLinks(title), { modal: true, detail }, ...buttons));

function tell(
  result: 'done' | 'queued',
  kind: Action['kind'],
  story: StoryStatus,
  ...buttons: Button[]
): void {
  const name = shortName(story);
  if (result === 'queued') inform(t`A loop is running. It will do this for ${name} between two iterations.`);
  else inform(WORDS[kind](name).done, ...buttons);
}

async function decide(
  { workbench }: Call,
  root: Root,
  kind: Action['kind'],
  story: StoryStatus,
  note?: string,
): Promise<'done' | 'queued'> {
  if (kind === 'approve' || kind === 'undo') {
    await vscode.workspace.saveAll(false);
    const where = root.status.plan?.worktree ?? root.root;
    const stories = root.plan === undefined ? [] : trustedPlan(findProject(where), root.plan).stories;
    await consentToChecks(workbench, root, loadConfig(where, {}, root.settings()), stories);
  }
  const { root: cwd, planFile } = root;
  return withProgress(WORDS[kind](shortName(story)).doing, (signal, say) =>
    act(
      {
        cwd,
        planFile,
        settings: root.settings(),
        signal,
        onEntry: (entry) => {
          if (entry.type === 'check-started') say(stepText({ check: entry.label }));
        },
      },
      { kind, story: story.id, note },
    ),
  );
}
