import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { confirm, type Proposal, propose, withdraw } from '../loop/commit';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { subjectFor } from '../loop/story-task';
import type { Story } from '../plan/plan';
import { progressLine } from '../prompt/progress';

/** Opens a done story again, in a commit of its own. With `write`, that commit also takes its code out. */
export async function reopen(
  session: Session,
  site: Site,
  story: Story,
  note?: string,
  write?: Proposal['write'],
): Promise<void> {
  const { id, title } = story;
  const result = await propose(session, site, {
    subject: subjectFor(write ? 'revert' : 'chore', { ...story, title: write ? title : `reopen: ${title}` }),
    trailers: { 'Ralph-Reopens': id },
    files: write?.entries.map(({ path }) => path) ?? [],
    write,
    mark: {
      story: site.keyOf(story),
      standing: { state: 'open', note },
      line: progressLine({ id, title, what: write ? 'undone' : 'reopened', date: new Date() }),
    },
  });
  if (result.kind === 'made') {
    confirm(session.journal, site, result.step, result.commit);
    return;
  }
  await withdraw(site, result.step);
  session.signal.throwIfAborted();
  throw new RalphError(
    'git',
    t`A commit hook refused the commit that reopens story ${id}: ${result.output.slice(-1000)}`,
    t`Put right what the hook reports, then try again.`,
  );
}
