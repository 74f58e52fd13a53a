import { t } from '@vscode/l10n';
import {
  act,
  type Action,
  dependantsOf,
  findProject,
  listed,
  needsUser,
  oneLine,
  plain,
  shortName,
  storyName,
  type StoryStatus,
  trustedPlan,
} from '../../core/api';
import { askForLine, askForText, choose, pickSome } from '../dialogs/ask';
import { button, type Button } from '../dialogs/buttons';
import { withoutLinks } from '../dialogs/inert';
import { inform, nothing, withProgress } from '../dialogs/notify';
import { configOf } from '../roots/config';
import type { Root } from '../roots/root';
import { consentToChecks } from '../runner/consent';
import { storiesOf } from '../views/story-rows';
import { type Call, storyItem } from './call';
import { goOnWith } from './loops';

type Kind = Action['kind'];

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
  await decide(root, 'approve', story);
}

export async function approveAll(call: Call): Promise<void> {
  const root = await call.root();
  const waiting = storiesOf(root.status).filter((story) => needsUser(story) && !story.queued);
  if (waiting.length === 0) nothing(t`No story waits for you.`);
  const items = waiting
    .filter((story) => !isOnlyQuestion(story))
    .map((story) => ({
      ...storyItem(story),
      detail: story.question,
      picked: story.state === 'review' || (story.ref !== undefined && story.question === undefined),
    }));
  for (const { story } of items.length > 0
    ? await pickSome(items, t`Approve these stories, with any parked work`)
    : [])
    await decide(root, 'approve', story);
  const questions = listed(waiting.filter(isOnlyQuestion).map(shortName), 8);
  const text = t`These have a question and no code, so they still wait: ${questions}`;
  if (questions) inform(text, button('ralph.answer', { root: root.root }));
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
  const result = await perform(root, 'retry', story, note);
  // A chat's loop is started in its chat.
  if (result === 'queued' || root.planRun?.chat !== undefined) tell(result, 'retry', story);
  else await goOnWith(call, root, story.id);
}

export async function retry(call: Call): Promise<void> {
  const question = t`Which story should be tried again?`;
  const { root, story } = await call.story(['parked', 'review', 'skipped'], question);
  const prompt = t`What should the agent do differently? You can leave this empty.`;
  const note = await call.text(`note ${story.id}`, (value) => askForLine(prompt, { value }));
  const runNow = { ...button('ralph.runStory', { root: root.root, story: story.id }), title: t`Run It Now` };
  tell(await perform(root, 'retry', story, note.trim() || undefined), 'retry', story, runNow);
}

export async function skip(call: Call): Promise<void> {
  const question = t`Which story should be left out?`;
  const { root, story } = await call.story(['open', 'waiting', 'parked', 'review'], question);
  // The last ones first, or a running loop could take up one that has just been released.
  for (const each of (await dependantsToSkip(root, story)).toReversed()) await perform(root, 'skip', each);
  await decide(root, 'skip', story);
}

async function dependantsToSkip({ status }: Root, story: StoryStatus): Promise<StoryStatus[]> {
  const dependants = dependantsOf(storiesOf(status), story.id);
  if (dependants.length === 0) return [];
  const title = t`Other stories depend on ${shortName(story)}. If you skip only that, they run without it.`;
  const names = listed(
    dependants.map((each) => oneLine(storyName(each), 80)),
    12,
  );
  const choice = await choose(title, names, t`Skip Them Too`, t`Skip Only This`);
  return choice === t`Skip Them Too` ? dependants : [];
}

export async function undo(call: Call): Promise<void> {
  const { root, story } = await call.story(['done'], t`Which story should be reverted?`);
  await decide(root, 'undo', story);
}

async function decide(root: Root, kind: Kind, story: StoryStatus): Promise<void> {
  tell(await perform(root, kind, story), kind, story);
}

function tell(result: 'done' | 'queued', kind: Kind, story: StoryStatus, ...buttons: Button[]): void {
  const name = shortName(story);
  const done = {
    approve: t`Story ${name} is approved.`,
    retry: t`Story ${name} is open again.`,
    skip: t`Story ${name} is skipped.`,
    undo: t`Story ${name} is reverted in a new commit, and open again.`,
  };
  if (result === 'queued') inform(t`A loop is running. It will do this for ${name} between two iterations.`);
  else inform(done[kind], ...buttons);
}

async function perform(
  root: Root,
  kind: Kind,
  story: StoryStatus,
  note?: string,
): Promise<'done' | 'queued'> {
  if (kind === 'approve' || kind === 'undo') {
    const where = root.status.plan?.worktree ?? root.root;
    const config = await configOf(root, where);
    const stories = root.plan === undefined ? [] : trustedPlan(findProject(where), root.plan).stories;
    await consentToChecks(root, config, stories);
  }
  return withProgress(storyName(story), (watching) =>
    act({ ...root.where, ...watching }, { kind, story: story.id, note }),
  );
}
