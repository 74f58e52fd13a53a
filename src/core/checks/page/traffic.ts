import type { HTTPRequest, Page } from 'puppeteer-core';
import { awakeMs } from '../../process/clock';

/** An uncaught error, or a failed request of the page's own origin. */
export type PageFault =
  { kind: 'error'; name: string; message: string } | { kind: 'request'; failure: string; request: string };

/** These stay open by design. */
const STREAMS = ['eventsource', 'websocket', 'media'];
const MAX_FAULTS = 50;
const MAX_RELOADS = 5;

/** What a page asks for and what goes wrong in it, from before it is opened. */
export class Traffic {
  /** Settles if the page turns out to reload for ever. */
  readonly reloadsForEver: Promise<void>;
  /** That of the document, once the server has answered. */
  status?: number;
  private reloads = 0;
  private noteEndlessReloads?: () => void;
  private readonly addresses = new Set<string>();
  /** The requests since the last reload. */
  private current = new WeakSet<HTTPRequest>();
  private lastActivity = awakeMs();
  private readonly origins = new Set<string>();
  private readonly open = new Set<HTTPRequest>();
  private readonly seen = new Map<string, PageFault>();

  constructor(private readonly page: Page) {
    this.reloadsForEver = new Promise((resolve) => (this.noteEndlessReloads = resolve));
    page.on('request', (request) => this.began(request));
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
    page.on('pageerror', (error) => {
      const {
        name = 'Error',
        message,
        stack = '',
      } = error instanceof Error ? error : { message: String(error) };
      const place = /^\s*(at .*https?:.*)/m.exec(stack)?.[1];
      this.note({ kind: 'error', name, message: place ? `${message} ${place}` : message });
    });
  }

  get faults(): PageFault[] {
    return [...this.seen.values()];
  }

  /** The requests that have had no answer yet. */
  get pending(): string[] {
    return [...new Set([...this.open].map(nameOf))];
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
      this.origins.add(new URL(request.url()).origin);
      this.open.clear();
    }
    this.current.add(request);
    if (!STREAMS.includes(request.resourceType()) && request.url().startsWith('http')) this.open.add(request);
    this.lastActivity = awakeMs();
  }

  /** A dev server reloads the page once it has bundled its dependencies, and fails the requests before that. */
  private reloaded(): void {
    this.seen.clear();
    this.current = new WeakSet();
    if (++this.reloads === MAX_RELOADS) this.noteEndlessReloads?.();
  }

  private ended(request: HTTPRequest): void {
    if (this.open.delete(request)) this.lastActivity = awakeMs();
  }

  private failed(request: HTTPRequest, failure: string): void {
    const { origin, pathname } = new URL(request.url());
    // The browser asks for that icon by itself.
    if (this.current.has(request) && this.origins.has(origin) && pathname !== '/favicon.ico')
      this.note({ kind: 'request', failure, request: nameOf(request) });
  }

  private note(fault: PageFault): void {
    if (this.seen.size < MAX_FAULTS) this.seen.set(JSON.stringify(fault), fault);
  }
}

/** Without its query, which may differ from run to run or hold a secret. */
const nameOf = (request: HTTPRequest): string => `${request.method()} ${request.url().replace(/[?#].*/, '')}`;
