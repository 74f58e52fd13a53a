import fs from 'node:fs';
import { t } from '@vscode/l10n';
import type { Frame, Page } from 'puppeteer-core';
import { awakeMs } from '../../process/clock';
import { maskSecrets } from '../../process/secrets';
import { oneLine } from '../../text/plain';
import type { CheckResult, TestResult } from '../result';
import { Traffic } from './traffic';
import { unlessGivenUp, waitUntil } from './wait';

/** What came of opening a page. Each text is a test, and each fault an error. */
export type Visit = Pick<CheckResult, 'state' | 'diagnostics' | 'tests' | 'cause' | 'screenshot'>;

export const unseen = (state: Visit['state'], cause: string): Visit => ({
  state,
  diagnostics: [],
  tests: [],
  cause,
});
export const unanswered = (page: string): Visit =>
  unseen('timed-out', t`The server did not answer at ${page} within the time limit.`);
export const unopened = (failure: string): Visit =>
  unseen('red', t`The page could not be opened: ${oneLine(maskSecrets(failure), 300)}`);

export interface VisitRequest {
  page: string;
  shows?: readonly string[];
  /** Where the picture goes. */
  screenshot: string;
  /** On the clock of `awakeMs`. */
  deadline: number;
  giveUp: AbortSignal;
}

/** How long the network must be quiet, and how long to wait for that. A text that is missing may yet come. */
const PATIENCE = {
  complete: { quietMs: 1000, atMostMs: 5000 },
  incomplete: { quietMs: 4000, atMostMs: 30_000 },
};
/** Kept back from the time limit, for the picture. */
const RESERVE_MS = 2000;
const MAX_PICTURE_HEIGHT = 4000;

/** Opens the page, lets it settle, and says what it shows. */
export async function visit(page: Page, request: VisitRequest): Promise<Visit> {
  page.on('dialog', (dialog) => void dialog.dismiss().catch(() => undefined));
  const traffic = new Traffic(page);
  const looking = Promise.race([look(page, traffic, request), traffic.reloadsForEver]);
  const seen = await unlessGivenUp(looking, request.giveUp);
  if (seen || !traffic.status) return seen ?? unanswered(request.page);
  return unseen(
    'timed-out',
    t`The page never settled: a script does not load or end, or the page keeps reloading.`,
  );
}

async function look(page: Page, traffic: Traffic, request: VisitRequest): Promise<Visit> {
  try {
    // `goto` alone would wait for every frame too.
    const parsed = new Promise((resolve) => page.once('domcontentloaded', resolve));
    await Promise.race([parsed, page.goto(request.page, { timeout: 0 })]);
  } catch (error) {
    const failure = /net::(\w+)/.exec(String(error))?.[1];
    // An error status with no body counts as a failed navigation, and is noted as any other status.
    if (failure && failure !== 'ERR_HTTP_RESPONSE_CODE_FAILURE') return unopened(failure);
  }
  const missing = await settle(page, traffic, request);
  const tests = [...new Set(request.shows)].map((text): TestResult => {
    const name = `${request.page} shows "${text}"`;
    return missing.includes(text)
      ? { name, status: 'failed', message: t`The page does not show "${text}".` }
      : { name, status: 'passed' };
  });
  const diagnostics = [...traffic.faults.values()];
  const screenshot = await photograph(page, request.screenshot);
  return { state: missing.length + diagnostics.length > 0 ? 'red' : 'green', diagnostics, tests, screenshot };
}

/** The texts that never came. A page that polls is never quiet, and is no worse for that: in the end it is taken as it stands. */
async function settle(
  page: Page,
  traffic: Traffic,
  { shows = [], deadline, giveUp }: VisitRequest,
): Promise<string[]> {
  const began = awakeMs();
  let missing = [...shows];
  await waitUntil(async () => {
    missing = await missingTexts(page, shows);
    const isAwaited = missing.length > 0 && (traffic.status ?? 0) < 400;
    const { quietMs, atMostMs } = isAwaited ? PATIENCE.incomplete : PATIENCE.complete;
    return traffic.quietMs >= quietMs || awakeMs() > Math.min(began + atMostMs, deadline - RESERVE_MS);
  }, giveUp);
  return missing;
}

/** Runs in the page. Taking a tall picture resizes the window for a moment, which would set transitions off. */
const STILLED_HEIGHT = `(() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('*, ::before, ::after { transition: none !important }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return document.documentElement?.scrollHeight ?? 0;
})()`;

async function photograph(page: Page, file: string): Promise<string> {
  const { width, height } = page.viewport() ?? { width: 0, height: 0 };
  const whole = Number(await page.evaluate(STILLED_HEIGHT));
  const clip = { x: 0, y: 0, width, height: Math.min(Math.max(whole, height), MAX_PICTURE_HEIGHT) };
  fs.writeFileSync(file, Buffer.from(await page.screenshot({ clip, encoding: 'base64' }), 'base64'));
  return file;
}

const FRAME_MS = 2000;

/** Runs in the page. `innerText` alone leaves out shadow trees and fields, and has what CSS made upper case. */
const VISIBLE_TEXT = `(() => {
  const read = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display !== 'contents' && !node.checkVisibility({ visibilityProperty: true })) return '';
    if (node.matches('input, textarea')) return ' ' + (node.value || node.placeholder) + ' ';
    const slotted = node.assignedNodes?.() ?? [];
    const children = slotted.length > 0 ? slotted : (node.shadowRoot ?? node).childNodes;
    const isFolded = (child) => node.matches('details:not([open])') && child.localName !== 'summary';
    const text = [...children].filter((child) => !isFolded(child)).map(read).join('');
    return display === 'inline' || display === 'contents' ? text : ' ' + text + ' ';
  };
  return document.body?.checkVisibility() ? document.body.innerText + '\\0' + read(document.body) : '';
})()`;

const normal = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim();

/** Those of `texts` that a reader cannot see in the page or its frames. */
async function missingTexts(page: Page, texts: readonly string[]): Promise<string[]> {
  const shown = normal((await Promise.all(page.frames().map(textOf))).join('\0'));
  return texts.filter((text) => !shown.includes(normal(text)));
}

/** A frame that is navigating has no text for the moment, and one that does not load must not hold up the page. */
async function textOf(frame: Frame): Promise<unknown> {
  const text = frame.evaluate(VISIBLE_TEXT).catch(() => '');
  return frame.parentFrame() ? unlessGivenUp(text, AbortSignal.timeout(FRAME_MS)) : text;
}
