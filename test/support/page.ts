import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';

/** Puts the real Chromium on the sandbox's PATH, able to reach loopback alone. Its launcher needs the system's tools. */
export function giveBrowser(sandbox, chromium) {
  const offline =
    "--no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'";
  const script = `#!/bin/sh\nPATH=/usr/bin:/bin exec '${chromium.program}' ${offline} "$@"\n`;
  fs.writeFileSync(path.join(sandbox.bin, 'chromium'), script, { mode: 0o755 });
  return sandbox;
}

/** Starts a server on a free port of loopback, and returns the port. */
export const listen = (server, port = 0) =>
  new Promise((resolve) => server.listen(port, '127.0.0.1', () => resolve(server.address().port)));

export async function freePort() {
  const server = net.createServer();
  const port = await listen(server);
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A project's own server: `node serve.js PORT` serves the files beside it. */
export const SERVE_JS = `require('node:http').createServer(({ url }, response) => {
  require('node:fs').readFile('.' + (url === '/' ? '/index.html' : url), (error, bytes) =>
    response.writeHead(error ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' }).end(bytes));
}).listen(process.argv[2], '127.0.0.1');
`;

export const pageOn = (port, rest) => ({
  page: `http://localhost:${port}/`,
  serve: `node serve.js ${port}`,
  ...rest,
});
