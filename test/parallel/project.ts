import fs from 'node:fs';
import path from 'node:path';
import { nodeProject } from '../support/cli';

/** A project whose verifier is instant: it is red only while `left.txt` and `right.txt` both exist. */
export function quickProject({ config = {}, files = {}, ...rest }) {
  return nodeProject({
    ...rest,
    config: { verifiers: ['sh check.sh'], ...config },
    files: { 'check.sh': '! test -f left.txt -a -f right.txt\n', ...files },
  });
}

/** Turns for agents that each write a file named for their story. */
export const writesOwnFile = { '*': [{ sh: 'echo done > "$RALPH_STORY_ID.txt"' }] };

/** Shell that returns only once `count` agents have come to it, which shows that they run at the same time. */
export function meeting(count) {
  const folder = '"$HOME/meeting"';
  return `mkdir -p ${folder}; touch ${folder}/$$; until [ $(ls ${folder} | wc -l) -ge ${count} ]; do sleep 0.05; done`;
}

/** Shell that returns once the story's commit is on a branch. */
export const afterLandingOf = (id) =>
  `until git log --branches --format=%s | grep -qF '[${id}]'; do sleep 0.05; done`;

export const storyCommits = (sandbox, branch = 'HEAD') =>
  [...sandbox.git('log', '--reverse', '--format=%s', branch).matchAll(/^feat: \[(.*?)\]/gm)].map(
    (match) => match[1],
  );

export function worktrees(sandbox) {
  const folder = `${sandbox.root}.ralph-worktrees`;
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}
