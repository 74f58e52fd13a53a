import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { PageVerifier } from '../../config/config';
import { awakeMs } from '../../process/clock';
import { Watchdog } from '../../process/limits';
import { Mutex } from '../../process/mutex';
import { runProcess } from '../../process/run';
import { withScratchFolder } from '../../process/scratch';
import { oneLine, plain, tailBytes } from '../../text/plain';
import { verifierEnvironment } from '../environment';
import { couldNotStart } from '../missing';
import { ownPythonPath } from '../python-path';
import { type CheckOptions, type CheckResult, TAIL_BYTES } from '../result';
import { type Browser, startBrowser } from './browser';
import { findBrowser, noBrowser } from './find-browser';
import { isFreed, isListening, portOf } from './port';
import { unanswered, unopened, unseen, type Visit, visit, type VisitRequest } from './visit';
import { unlessGivenUp, waitUntil } from './wait';

const DEFAULT_TIMEOUT_SECONDS = 120;

/** Parallel jobs serve their own copies of the project on the same port, so they take turns. */
const turns = new Mutex();

/** Starts the server, opens the page in a browser, and ends both. The wait for its turn is no part of its time. */
export function runPage(verifier: PageVerifier, options: CheckOptions): Promise<CheckResult> {
  return turns.run(async () => {
    const { log } = options;
    const began = performance.now();
    const { output = '', ...found } = await withScratchFolder((scratch) =>
      examine(verifier, options, scratch),
    );
    const problems = [...found.tests, ...found.diagnostics].flatMap(({ message }) => message ?? []);
    const account = found.cause ?? [...problems, t`Screenshot: ${found.screenshot ?? ''}`].join('\n');
    fs.mkdirSync(path.dirname(log), { recursive: true });
    fs.appendFileSync(log, `\n${account}\n`);
    const tail = plain(tailBytes(`${output.trimEnd()}\n\n${account}\n`.trimStart(), TAIL_BYTES));
    return { verifier, ...found, tail, log, ms: Math.round(performance.now() - began) };
  });
}

async function examine(
  verifier: PageVerifier,
  { root, log, tag, signal }: CheckOptions,
  scratch: string,
): Promise<Visit & { /** The server's. */ output?: string }> {
  const { page, serve } = verifier;
  const cancelled = unseen('red', t`The check was cancelled.`);
  const portTaken = unseen(
    'missing',
    t`Another program is using port ${portOf(page)}. End it, or give "page" and "serve" another port.`,
  );
  const program = findBrowser();
  if (!program) return unseen('missing', `${noBrowser().message} ${noBrowser().remedy}`);
  if (!(await isFreed(page))) return portTaken;
  const env = { ...verifierEnvironment(), ...(await ownPythonPath(root, signal)), BROWSER: 'none' };
  if (signal?.aborted) return cancelled;

  // Whichever ends first ends the others: the server, the browser, the visit or the time.
  const timeoutMs = (verifier.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  const [watchdog, over] = [new Watchdog({ timeoutMs, signal }), new AbortController()];
  void watchdog.stopped.then(() => over.abort());
  const end = (): void => watchdog.stop('exited');
  const untilOver = { timeoutMs: Infinity, signal: over.signal, tag };

  const server = runProcess({ command: { shell: serve }, cwd: root, env, log, ...untilOver });
  const browser = startBrowser(program, scratch, untilOver);
  const screenshot = `${log.replace(/\.log$/, '')}.png`;
  const request = { ...verifier, screenshot, deadline: awakeMs() + timeoutMs, giveUp: over.signal };
  const [{ tail: output, ...served }, browsed, visited] = await Promise.all([
    server.finally(end),
    browser.ended.finally(end),
    openWhenServed(browser, request).finally(end),
  ]);

  if (signal?.aborted) return cancelled;
  // What outlives our server is a stranger's, which took the port first and has answered in its place.
  if (!(await isFreed(page))) return portTaken;
  if (served.end !== 'cancelled') {
    const cause = `${t`The server must keep running, but ended with exit code ${served.exitCode ?? '?'}.`} ${lastWords(output)}`;
    return { ...unseen(couldNotStart(serve, plain(output)) ? 'missing' : 'red', cause.trim()), output };
  }
  if (browsed.end === 'cancelled') return { ...visited, output };
  return unseen('missing', t`The browser ended by itself: ${lastWords(browsed.tail)}`);
}

const lastWords = (output: string): string => oneLine(output.trimEnd().split('\n').slice(-3).join(' '), 300);

async function openWhenServed(browser: Browser, request: VisitRequest): Promise<Visit> {
  const { page, giveUp } = request;
  try {
    if (!(await waitUntil(() => isListening(page), giveUp))) return unanswered(page);
    const tab = await unlessGivenUp(browser.newTab(), giveUp);
    return tab
      ? await visit(tab, request)
      : unseen('timed-out', t`The browser did not start within the time limit.`);
  } catch (error) {
    return unopened(String(error));
  }
}
