import { t } from '@vscode/l10n';
import { duration, type Entry } from '../core/api';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** What a run is doing at this moment, on one line. */
export class Pulse {
  /** By iteration. */
  private readonly steps = new Map<number | undefined | 'wait', (now: number) => string>();

  follow(entry: Entry): void {
    const begin = (iteration: number | undefined, what: string): unknown =>
      this.steps.set(iteration, (now) => `${what} ${duration(now - entry.at)}`);
    const { type } = entry;
    if (type === 'iteration-started') begin(entry.iteration, entry.story?.id ?? t`The agent works`);
    if (type === 'check-started') begin(entry.iteration, entry.label);
    if (type === 'wait-started')
      this.steps.set('wait', (now) => t`Going on in ${duration(entry.until - now)}`);
    if (type === 'agent-ended' || type === 'check-ended' || type === 'iteration-failed')
      this.steps.delete(entry.iteration);
    if (type === 'wait-ended') this.steps.delete('wait');
    if (type === 'run-ended') this.steps.clear();
  }

  text(now: number): string {
    const parts = [...this.steps.values()].map((step) => step(now));
    const frame = SPINNER.charAt(Math.floor(now / 120) % SPINNER.length);
    return parts.length > 0 ? `  ${frame} ${parts.join(' · ')}` : '';
  }
}
