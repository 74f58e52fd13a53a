import { chromium } from 'playwright-core';

/** With no GPU, every spinner and every fading scrollbar is drawn by the processor that the run needs. */
const STILL = `const sheet = new CSSStyleSheet();
sheet.replaceSync('*, ::before { animation: none !important; transition: none !important; }');
document.adoptedStyleSheets = [sheet];`;

/** Chromium that can reach loopback alone. Its profile is on disk, so that it keeps the editor's compiled code. */
export async function launchBrowser(executablePath) {
  const browser = await chromium.launchPersistentContext('', {
    executablePath,
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    // Else code-server compresses the editor's 17 MB for each window.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  await browser.addInitScript(STILL);
  return browser;
}

/** A page in which the editor at `url` remembers nothing of earlier windows. */
export async function newWindow(browser, url) {
  const page = await browser.newPage();
  const devTools = await browser.newCDPSession(page);
  const storage = { origin: new URL(url).origin, storageTypes: 'indexeddb,local_storage' };
  await devTools.send('Storage.clearDataForOrigin', storage);
  return page;
}
