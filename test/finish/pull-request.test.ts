import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { quickProject, writesOwnFile } from '../parallel/project';
import { ralph } from '../support/cli';
import { mockGitHub } from '../support/github';
import { describePosix } from '../support/posix';
import { needs } from '../support/toolchains';

/** Keeps one repository's pull requests in `pulls`, as GitHub would. */
const pullRequests =
  (pulls) =>
  ({ body: { query = '', variables: { input } = {} } }) => {
    const url = 'https://github.com/example/shop/pull/1';
    const [pull] = pulls;
    if (query.includes('createPullRequest')) {
      pulls.push({ ...input, id: 'PR', number: 1, url, state: 'OPEN', isDraft: input.draft });
      return { data: { createPullRequest: { pullRequest: { id: 'PR', url } } } };
    }
    if (query.includes('updatePullRequest')) pull.body = input.body;
    if (query.includes('markPullRequestReadyForReview')) pull.isDraft = false;
    if (query.startsWith('mutation')) return { data: {} };
    if (query.includes('pullRequests('))
      return { data: { repository: { pullRequests: { totalCount: pulls.length, nodes: pulls } } } };
    if (query.includes('PullRequestByNumber')) return { data: { repository: { pullRequest: pull } } };
    if (!query.includes('RepositoryInfo')) return { data: {} };
    const owner = { login: 'example' };
    return { data: { repository: { id: 'R', name: 'shop', owner, defaultBranchRef: { name: 'main' } } } };
  };

/** Pushes go to a repository beside the project. */
async function host(sandbox) {
  const [pulls, bare] = [[], path.join(sandbox.dir, 'remote.git')];
  await mockGitHub(sandbox, pullRequests(pulls));
  sandbox.git('init', '-q', '--bare', bare);
  sandbox.git('remote', 'set-url', '--push', 'origin', bare);
  return { pulls, bare };
}

describePosix('finish --pr', () => {
  const [gh, bwrap] = [needs('gh'), needs('bwrap')];

  it('gives each obstacle its remedy, opens a draft, updates it, and never forces a push', async () => {
    const sandbox = quickProject({
      stories: [
        { id: 'a', title: 'Fixes #99', githubIssue: 7 },
        { id: 'b', title: 'Ask @octocat ![x](https://example.com/x.png)', githubIssue: 8 },
      ],
      config: { branch: 'work' },
      turns: {
        '*': [{ ...writesOwnFile['*'][0], say: 'Closes #98, <img src=x>. <promise>COMPLETE</promise>' }],
      },
    });
    const finish = async (code) => {
      const result = await ralph(sandbox, ['finish', '--pr']);
      assert.equal(result.code, code, result.output);
      return result.output;
    };
    await ralph(sandbox, ['run', '--story', 'a']);
    assert.match(await finish(2), /no remote[^]*git remote add/);

    const { pulls, bare } = await host(sandbox);
    assert.match(await finish(2), /gh, is not installed/);
    gh.addTo(sandbox);
    const loggedOut = await ralph(sandbox, ['finish', '--pr'], { env: { GH_TOKEN: '' } });
    assert.match(loggedOut.output, /gh auth login/);

    assert.match(await finish(0), /is open\.\s+It is a draft[^]*pull\/1/);
    const closed = () => [...pulls[0].body.matchAll(/#(\d+)(?![\d;])/g)].map(([, issue]) => issue);
    assert.deepEqual([pulls[0].baseRefName, pulls[0].headRefName, pulls[0].isDraft], ['main', 'work', true]);
    assert.deepEqual(closed(), ['7']);
    assert.doesNotMatch(pulls[0].title + pulls[0].body, /#99|@octocat|!\[|https:\/\//);

    await ralph(sandbox, ['run']);
    assert.match(await finish(0), /up to date/);
    assert.deepEqual([pulls.length, pulls[0].isDraft, closed()], [1, false, ['7', '8']]);

    pulls[0].body = 'Mine';
    assert.match(await finish(0), /description of your own/);
    assert.equal(pulls[0].body, 'Mine');

    const pushed = sandbox.git('rev-parse', 'HEAD');
    sandbox.git('commit', '-q', '--amend', '-m', 'Rewritten');
    assert.match(await finish(2), /was refused[^]*never forced/);
    assert.equal(sandbox.git('-C', bare, 'rev-parse', 'work'), pushed);
  });

  it('confines setup, the checks and the hooks after a run that had a sandbox', async () => {
    const stray = (who) =>
      `echo ${who} >> ../agents/ran || echo ${who} >> ../../agents/ran; touch ~/strayed || true`;
    const config = { branch: 'work', setup: stray('setup'), verifiers: [stray('check')] };
    const sandbox = quickProject({
      stories: ['a'],
      config: { ...config, sandbox: { write: ['../agents'] } },
      turns: writesOwnFile,
    });
    for (const tool of [gh, bwrap]) tool.addTo(sandbox);
    const { pulls } = await host(sandbox);
    await ralph(sandbox, ['run']);
    sandbox.write({ '../agents/ran': null, '.ralph/config.json': config });
    for (const hook of ['pre-push', 'post-checkout', 'post-merge'])
      fs.writeFileSync(sandbox.path(`.git/hooks/${hook}`), `#!/bin/sh\n${stray(hook)}\n`, { mode: 0o755 });

    for (const flag of ['--pr', '--merge']) {
      const { code, output } = await ralph(sandbox, ['finish', flag]);
      assert.equal(code, 0, output);
    }
    assert.equal(sandbox.read('../agents/ran'), 'setup\ncheck\npre-push\nsetup\ncheck\n');
    assert.deepEqual([pulls.length, sandbox.exists('../home/strayed')], [1, false]);
  });
});
