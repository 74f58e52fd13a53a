import { t } from '@vscode/l10n';
import { duration, type Entry } from '../core/api';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** What a run is doing at this moment, on one line. */
export class Pulse {
  private readonly steps = new Map<number | undefined, { what: string; since: number }>();
  private waitingUntil?: number;

  follow(entry: Entry): void {
    switch (entry.type) {
      case 'iteration-started':
        this.steps.set(entry.iteration, { what: entry.story?.id ?? t`The agent works`, since: entry.at });
        break;
      case 'check-started':
        this.steps.set(entry.iteration, { what: entry.label, since: entry.at });
        break;
      case 'agent-ended':
      case 'check-ended':
      case 'iteration-failed':
        this.steps.delete(entry.iteration);
        break;
      case 'wait-started':
        this.waitingUntil = entry.until;
        break;
      case 'wait-ended':
        this.waitingUntil = undefined;
        break;
      case 'run-ended':
        this.steps.clear();
        this.waitingUntil = undefined;
        break;
      default:
    }
  }

  text(now: number): string {
    const parts = [...this.steps.values()].map(({ what, since }) => `${what} ${duration(now - since)}`);
    if (this.waitingUntil !== undefined) parts.unshift(t`Going on in ${duration(this.waitingUntil - now)}`);
    const frame = SPINNER.charAt(Math.floor(now / 120) % SPINNER.length);
    return parts.length > 0 ? `  ${frame} ${parts.join(' · ')}` : '';
  }
}
