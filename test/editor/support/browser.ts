import { chromium } from 'playwright-core';
import which from 'which';
import { provide } from '../../support/toolchains';

/** For where `needs` cannot be used. It too says loudly if there is none. */
export async function findChromium() {
  const names = (await provide('chromium')) ? ['chromium', 'chromium-browser', 'google-chrome'] : [];
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** Chromium that can reach loopback alone. */
export const launchBrowser = (executablePath) =>
  chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });

/** With no GPU, a spinner is drawn by the processor that the run needs. */
const STILL = `const sheet = new CSSStyleSheet();
sheet.replaceSync('.codicon, .codicon::before, .progress-bit { animation: none !important; }');
document.adoptedStyleSheets = [sheet];`;

export async function newWindow(browser, viewport = { width: 1280, height: 800 }) {
  const window = await browser.newContext({ viewport, locale: 'en-US', reducedMotion: 'reduce' });
  await window.addInitScript(STILL);
  return window;
}
