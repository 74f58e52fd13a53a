import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import fs from 'node:fs';
import { afterThisTest } from './hooks';

/**
 * Makes the sandbox a clone of a repository on GitHub, as far as the real `gh` can tell: all its requests go to a
 * socket in the sandbox. `answer` gets `{ method, url, body }` and gives the JSON of the response.
 */
export async function mockGitHub(sandbox, answer) {
  const socket = path.join(sandbox.dir, 'github.sock');
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(answer({ method: request.method, url: request.url, body })));
  });
  await new Promise((resolve) => server.listen(socket, resolve));
  afterThisTest(() => server.close().closeAllConnections());
  const config = path.join(sandbox.home, '.config', 'gh');
  fs.mkdirSync(config, { recursive: true });
  fs.writeFileSync(path.join(config, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  sandbox.env.GH_TOKEN = 'not-a-real-token';
  sandbox.git('remote', 'add', 'origin', 'https://github.com/example/shop.git');
}

/** Answers gh's queries for a list of issues, `{ number, title, body, labels }`, a page at a time as GitHub does. */
export const listing =
  (issues) =>
  ({ body: { query = '', variables = {} } }) => {
    const page = (all) => {
      const start = Number(variables.endCursor ?? variables.after ?? 0);
      const end = start + Math.min(100, variables.limit);
      const nodes = all.slice(start, end).map(({ labels = [], ...issue }) => ({
        ...issue,
        labels: { nodes: labels.map((name) => ({ name })) },
      }));
      return { nodes, pageInfo: { hasNextPage: end < all.length, endCursor: String(end) } };
    };
    const repository = { hasIssuesEnabled: true };
    if (query.includes('IssueList'))
      return {
        data: { repository: { ...repository, issues: { totalCount: issues.length, ...page(issues) } } },
      };
    if (!query.includes('IssueSearch')) return { data: {} };
    const [, quoted, bare] = /label:(?:"(.*?)"|(\S+))/.exec(variables.query);
    const found = issues.filter(({ labels }) => labels?.includes(quoted ?? bare));
    return { data: { repository, search: { issueCount: found.length, ...page(found.slice(0, 1000)) } } };
  };
