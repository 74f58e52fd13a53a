import { t } from '@vscode/l10n';
import type { HTTPRequest, Page } from 'puppeteer-core';
import { awakeMs } from '../../process/clock';
import { maskSecrets } from '../../process/secrets';
import { oneLine } from '../../text/plain';
import type { Diagnostic } from '../result';

/** These stay open by design. */
const STREAMS = ['eventsource', 'websocket', 'media'];
const MAX_FAULTS = 50;
const MAX_RELOADS = 5;

/** What a page asks for and what goes wrong in it, from before it is opened. */
export class Traffic {
  /** Settles if the page turns out to reload for ever. */
  readonly reloadsForEver: Promise<undefined>;
  /** Uncaught errors, and failed requests of the page's own origin, by their text. */
  readonly faults = new Map<string, Diagnostic>();
  /** That of the document, once the server has answered. */
  status?: number;
  private reloads = 0;
  private readonly addresses = new Set<string>();
  /** The requests since the last reload. */
  private current = new WeakSet<HTTPRequest>();
  private lastActivity = awakeMs();
  private readonly open = new Set<HTTPRequest>();

  constructor(private readonly page: Page) {
    page.on('request', (request) => this.began(request));
    this.reloadsForEver = new Promise((resolve) => {
      page.on('request', () => this.reloads >= MAX_RELOADS && resolve(undefined));
    });
    page.on('requestfinished', (request) => this.ended(request));
    page.on('requestfailed', (request) => {
      const failure = request.failure()?.errorText.replace('net::', '') ?? 'ERR_FAILED';
      // The page itself cancelled it, or its status has been noted.
      if (failure !== 'ERR_ABORTED' && (request.response()?.status() ?? 0) < 400)
        this.failed(request, failure);
      this.ended(request);
    });
    page.on('response', (response) => {
      if (this.isDocument(response.request())) this.status = response.status();
      if (response.status() >= 400) this.failed(response.request(), `HTTP ${response.status()}`);
      // A body that the page does not read never counts as finished.
      if (['fetch', 'xhr'].includes(response.request().resourceType())) this.ended(response.request());
    });
    page.on('pageerror', (thrown) => {
      const { name, message, stack = '' } = thrown instanceof Error ? thrown : new Error(String(thrown));
      const place = /^\s*(at .*https?:.*)/m.exec(stack)?.[1];
      this.note(name, t`Uncaught in the page: ${place ? `${message} ${place}` : message}`);
    });
  }

  get quietMs(): number {
    return this.open.size > 0 ? 0 : awakeMs() - this.lastActivity;
  }

  private isDocument(request: HTTPRequest): boolean {
    return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
  }

  private began(request: HTTPRequest): void {
    if (this.isDocument(request)) {
      if (request.redirectChain().length === 0 && this.addresses.has(request.url())) this.reloaded();
      this.addresses.add(request.url());
      this.open.clear();
    }
    this.current.add(request);
    if (!STREAMS.includes(request.resourceType()) && request.url().startsWith('http')) this.open.add(request);
    this.lastActivity = awakeMs();
  }

  /** A dev server reloads the page once it has bundled its dependencies, and fails the requests before that. */
  private reloaded(): void {
    this.faults.clear();
    this.current = new WeakSet();
    this.reloads++;
  }

  private ended(request: HTTPRequest): void {
    if (this.open.delete(request)) this.lastActivity = awakeMs();
  }

  private failed(request: HTTPRequest, failure: string): void {
    // The query is left out, as it may differ from run to run or hold a secret.
    const { origin, pathname } = new URL(request.url());
    const isOwn = [...this.addresses].some((address) => new URL(address).origin === origin);
    // The browser asks for that icon by itself.
    if (this.current.has(request) && isOwn && pathname !== '/favicon.ico')
      this.note(failure, t`The request failed: ${`${request.method()} ${origin}${pathname}`} (${failure})`);
  }

  private note(code: string, text: string): void {
    const message = oneLine(maskSecrets(text), 600);
    if (this.faults.size < MAX_FAULTS)
      this.faults.set(message, { severity: 'error', stage: 'page', code: oneLine(code, 60), message });
  }
}
