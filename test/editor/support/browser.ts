import { chromium } from 'playwright-core';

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

export const newWindow = (browser, viewport = { width: 1280, height: 800 }) =>
  browser.newContext({ viewport, locale: 'en-US' });
