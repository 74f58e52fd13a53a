import fs from 'node:fs';
import path from 'node:path';
import type { PageVerifier } from '../../config/config';
import { awakeMs } from '../../process/clock';
import { Watchdog } from '../../process/limits';
import { Mutex } from '../../process/mutex';
import { withScratchFolder } from '../../process/scratch';
import { plain, tailBytes } from '../../text/plain';
import { verifierEnvironment } from '../environment';
import { ownPythonPath } from '../python-path';
import { type CheckOptions, type CheckResult, TAIL_BYTES } from '../result';
import { startInBackground } from './background';
import { type Browser, startBrowser } from './browser';
import { findBrowser } from './find-browser';
import { type Outcome, readOutcome } from './outcome';
import { isFreed, isListening } from './port';
import { type Visit, visit, type VisitRequest } from './visit';
import { unlessGivenUp, waitUntil } from './wait';

const DEFAULT_TIMEOUT_SECONDS = 120;

/** Parallel jobs serve their own copies of the project on the same port, so they take turns. */
const turns = new Mutex();

/** Starts the server, opens the page in a browser, and ends both. The wait for its turn is no part of its time. */
export function runPage(verifier: PageVerifier, options: CheckOptions): Promise<CheckResult> {
  return turns.run(() => runAlone(verifier, options));
}

async function runAlone(verifier: PageVerifier, options: CheckOptions): Promise<CheckResult> {
  const { log } = options;
  const began = performance.now();
  const { outcome, output = '' } = await withScratchFolder((scratch) => examine(verifier, options, scratch));
  const { account, ...found } = readOutcome(verifier, outcome);
  fs.mkdirSync(path.dirname(log), { recursive: true });
  fs.appendFileSync(log, `\n${account}\n`);
  const tail = plain(tailBytes(`${output.trimEnd()}\n\n${account}\n`.trimStart(), TAIL_BYTES));
  return { verifier, ...found, tail, log, ms: Math.round(performance.now() - began) };
}

async function examine(
  verifier: PageVerifier,
  { root, log, tag, signal }: CheckOptions,
  scratch: string,
): Promise<{ outcome: Outcome; /** The server's. */ output?: string }> {
  const program = findBrowser();
  if (!program) return { outcome: { kind: 'no-browser' } };
  if (!(await isFreed(verifier.page))) return { outcome: { kind: 'port-taken' } };
  if (signal?.aborted) return { outcome: { kind: 'cancelled' } };

  const env = { ...verifierEnvironment(), ...(await ownPythonPath(root, signal)), BROWSER: 'none' };
  const timeoutMs = (verifier.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  const watchdog = new Watchdog({ timeoutMs, signal });
  const server = startInBackground({ command: { shell: verifier.serve }, cwd: root, env, log, tag });
  const browser = startBrowser(program, scratch, tag);
  for (const { gone } of [server, browser]) gone.addEventListener('abort', () => watchdog.stop('exited'));
  const givingUp = new AbortController();
  void watchdog.stopped.then(() => givingUp.abort());

  const screenshot = `${log.replace(/\.log$/, '')}.png`;
  const request = { ...verifier, screenshot, deadline: awakeMs() + timeoutMs, giveUp: givingUp.signal };
  const visited = await openWhenServed(browser, request);
  watchdog.stop('exited');
  const [served, browsed] = await Promise.all([server.stop(), browser.stop()]);

  const outcome = async (): Promise<Outcome> => {
    if (signal?.aborted) return { kind: 'cancelled' };
    // What outlives our server is a stranger's, which took the port first and has answered in its place.
    if (!(await isFreed(verifier.page))) return { kind: 'port-taken' };
    if (served.end !== 'cancelled') return { kind: 'server-ended', served };
    if (browsed.end !== 'cancelled') return { kind: 'browser-failed', failure: browsed.tail };
    return visited;
  };
  return { outcome: await outcome(), output: served.tail };
}

async function openWhenServed(browser: Browser, request: VisitRequest): Promise<Visit> {
  const { page, giveUp } = request;
  try {
    if (!(await waitUntil(() => isListening(page), giveUp))) return { kind: 'unanswered' };
    const tab = await unlessGivenUp(browser.newTab(giveUp), giveUp);
    return tab ? await visit(tab, request) : { kind: 'browser-late' };
  } catch (error) {
    return { kind: 'crashed', failure: String(error) };
  }
}
