import { t } from '@vscode/l10n';
import { pushBranch, remoteFor } from '../git/branches/remote';
import { unconfined } from '../process/confinement';
import { gh } from '../process/gh';
import { buildReport } from '../status/report/build';
import { changedTestDiffs } from '../status/report/markdown';
import { inert } from '../text/inert';
import { oneLine } from '../text/plain';
import { type Finishing, requireBase } from './prepare';
import { MARKER, pullRequestBody } from './pull-request-text';
import type { Review } from './review';

interface Listed {
  number: number;
  url: string;
  body: string;
  isDraft: boolean;
  isCrossRepository: boolean;
}

/** Finds out what would stand in the way of a pull request, and gives the function that pushes and opens it. */
export async function preparePullRequest(
  finishing: Finishing,
  signal: AbortSignal,
): Promise<() => Promise<{ sentences: string[]; url: string }>> {
  const { home, branch, commit, review } = finishing;
  const { status, stories } = review;
  const { base } = await requireBase(finishing);
  const remote = await remoteFor(home, branch);
  const pr = (args: string[], input?: string): Promise<string[]> =>
    unconfined(() => gh(home.top, ['pr', ...args], { input, signal }));
  const fields = '--json=number,url,body,isDraft,isCrossRepository';
  const listed = JSON.parse((await pr(['list', `--head=${branch}`, fields])).join('\n')) as Listed[];
  // Anybody's fork may have a branch of this name.
  const found = listed.find(({ isCrossRepository }) => !isCrossRepository);

  return async () => {
    await pushBranch(home, { remote, branch, commit }, signal);
    if (found && !found.body.includes(MARKER))
      return {
        sentences: [t`The branch is pushed. Its pull request has a description of your own, which stays.`],
        url: found.url,
      };
    const report = buildReport(status);
    const body = pullRequestBody(report, await changedTestDiffs(report, home.root), stories);
    const isLeft = status.plan?.stories.some(({ state }) => state !== 'done' && state !== 'skipped') ?? false;
    const draft = isLeft && found?.isDraft !== false ? [t`It is a draft while stories are left.`] : [];
    if (!found) {
      const names = [`--head=${branch}`, `--base=${base}`, `--title=${titleOf(review)}`];
      const printed = await pr(['create', ...names, '--body-file=-', ...(isLeft ? ['--draft'] : [])], body);
      return { sentences: [t`The pull request is open.`, ...draft], url: printed.findLast(Boolean) ?? '' };
    }
    await pr(['edit', String(found.number), '--body-file=-'], body);
    if (found.isDraft && !isLeft) await pr(['ready', String(found.number)]);
    return { sentences: [t`The pull request is up to date.`, ...draft], url: found.url };
  };
}

function titleOf({ status, stories, branch }: Review): string {
  const titles = stories.filter(({ done }) => done).map(({ title }) => title);
  return inert(oneLine([titles.slice(0, 10).join('; '), status.run?.goal].find(Boolean) ?? branch, 100));
}
