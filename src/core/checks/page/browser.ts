import path from 'node:path';
import type * as Puppeteer from 'puppeteer-core';
import { unconfined } from '../../process/confinement';
import { type ProcessOptions, type ProcessResult, runProcess } from '../../process/run';
import { waitUntil } from './wait';

// This build of the driver can only connect: it has no code to download or start a browser.
const driver = (): typeof Puppeteer =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and most runs never need it.
  require('puppeteer-core/lib/cjs/puppeteer/puppeteer-core-browser.js') as typeof Puppeteer;

const FLAGS = [
  '--headless',
  '--remote-debugging-port=0',
  '--no-startup-window',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  '--hide-scrollbars',
  '--mute-audio',
  // Only the page itself reaches the network.
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  // Nobody is there to unlock a keychain.
  '--password-store=basic',
  '--use-mock-keychain',
  // Edge would start itself again, and exit.
  '--edge-skip-compat-layer-relaunch',
];

/** A socket's path has a limit, and Chromium does not start if its own does not fit. */
const SOCKET_FOLDER_BYTES = 55;

export interface Browser {
  ended: Promise<ProcessResult>;
  /** Undefined if it is ended before it is ready. */
  newTab(): Promise<Puppeteer.Page | undefined>;
}

/** Starts the browser as any other process is started, with its profile in `scratch`. It runs until the signal. */
export function startBrowser(
  program: string,
  scratch: string,
  options: Pick<ProcessOptions, 'timeoutMs' | 'tag'> & { signal: AbortSignal },
): Browser {
  let endpoint: string | undefined;
  // Chromium does not start as root with its own sandbox on.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  // It has a sandbox of its own, which cannot start in ours.
  const ended = unconfined(() =>
    runProcess({
      command: [program, ...FLAGS, ...asRoot, `--user-data-dir=${path.join(scratch, 'profile')}`],
      cwd: scratch,
      // Whatever the profile, it keeps crash reports and a socket in these.
      env: {
        XDG_CONFIG_HOME: path.join(scratch, 'config'),
        ...(Buffer.byteLength(scratch) <= SOCKET_FOLDER_BYTES && { TMPDIR: scratch }),
      },
      onLine: (line) => (endpoint ??= /^DevTools listening on (ws:\S+)/.exec(line)?.[1]),
      ...options,
    }),
  );
  return {
    ended,
    async newTab() {
      if (!(await waitUntil(() => endpoint !== undefined, options.signal))) return undefined;
      const browser = await driver().connect({
        browserWSEndpoint: endpoint,
        defaultViewport: { width: 1280, height: 800 },
        // A development server signs its own certificate.
        acceptInsecureCerts: true,
        downloadBehavior: { policy: 'deny' },
        // The verifier's own time limit bounds every call.
        protocolTimeout: 0,
      });
      return browser.newPage();
    },
  };
}
