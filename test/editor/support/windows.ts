import { needs } from '../../support/toolchains';
import { launchBrowser } from './browser';
import { Editor } from './editor';
import { Server } from './server';

let server, browser;

after('stop the editor', async () => {
  await browser?.close();
  await server?.stop();
});

/** Call it inside `describe`. The suites share one server with the packaged extension, and have one window at a time. */
export function needsWindows() {
  const [codeServer, chromium] = [needs('code-server'), needs('chromium-headless-shell')];
  let editor;

  before('start the editor', async () => {
    if (browser) return;
    server = await new Server(codeServer.dir).lean().install();
    await server.start();
    browser = await launchBrowser(chromium.program);
  });

  afterEach(async function () {
    if (this.currentTest.isFailed()) console.log(await editor?.keepPicture(this.currentTest.title));
  });

  after(() => editor?.close());

  return {
    get server() {
      return server;
    },
    async open(folder, on = server) {
      await editor?.close();
      return (editor = await Editor.open(browser, on, folder));
    },
  };
}
