import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import type { Entry, Purpose } from '../journal/events';
import { oneLine } from '../text/plain';
import { closing, type Tally } from './closing';
import { ALL_COMPLETE, draw, indent, type Line, quote, widthOf } from './line';
import { opening } from './opening';
import { actionLine, AGENT_ENDINGS, checkLine, PURPOSES, standingLine, verdictLines } from './steps';
import { clockTime, dotted, duration, problemCount, someOf, usageText } from './wording';

/** What is known of one iteration while it lasts. Checks outside any iteration have a lane too. */
interface Lane {
  story?: string;
  purpose?: Purpose;
}

/** The terminal text of a run, one event at a time. */
export class Transcript {
  private readonly tally: Tally = { iterations: 0, usage: {}, standings: new Map() };
  private readonly lanes = new Map<number | undefined, Lane>([[undefined, {}]]);
  private readonly problems = new Map<string, number | undefined>();

  constructor(private readonly options: { color: boolean; width?: number }) {}

  /** Nothing, or whole lines. */
  render(entry: Entry): string {
    const { color } = this.options;
    const text = draw(this.lines(entry), color);
    const isPlanDone =
      entry.type === 'run-ended' &&
      entry.outcome === 'complete' &&
      entry.detail === undefined &&
      this.tally.run?.kind === 'stories';
    if (!isPlanDone) return text;
    return `${text}\n${color ? `\x1b[1;32m${ALL_COMPLETE}\x1b[0m` : ALL_COMPLETE}\n`;
  }

  private lines(entry: Entry): Line[] {
    switch (entry.type) {
      case 'run-started':
        Object.assign(this.tally, { run: entry.run, startedAt: entry.at });
        return opening(entry.run);
      case 'notice': {
        const [first = '', ...rest] = entry.text.split('\n');
        const head: Line = entry.level === 'warning' ? [['warning', `! ${first}`]] : [['dim', first]];
        return indent([head, ...quote(rest.join('\n'), 12)]);
      }
      case 'check-started':
        return this.heading(entry.purpose, entry.iteration);
      case 'check-ended': {
        const { check, purpose } = entry;
        // A run on other checks or on other code says nothing of how the work is going.
        const counts = purpose !== 'originals' && purpose !== 'proof';
        const line = checkLine(check, counts ? this.problems.get(check.label) : undefined);
        if (counts) this.problems.set(check.label, check.problems);
        return this.inLane(entry.iteration, [line]);
      }
      case 'baseline':
        return indent(baselineLines(entry.problems, entry.tolerated));
      case 'iteration-started':
        return this.begin(entry);
      case 'agent-acted': {
        const room = (this.options.width ?? Infinity) - widthOf(this.tag(entry.iteration)) - 2;
        return this.inLane(entry.iteration, [actionLine(entry.action, room)]);
      }
      case 'agent-ended': {
        addUsage(this.tally.usage, entry.usage);
        const text = dotted(AGENT_ENDINGS[entry.outcome](), duration(entry.ms), usageText(entry.usage));
        return this.inLane(entry.iteration, [
          [[entry.outcome === 'finished' ? 'dim' : 'warning', `└ ${text}`]],
        ]);
      }
      case 'wait-started': {
        const [time, span] = [clockTime(entry.until, entry.at), duration(entry.until - entry.at)];
        return indent([[['warning', t`Waiting until ${time} (${span}). This spends no iteration.`]]]);
      }
      case 'wait-ended':
        return [];
      case 'iteration-ended':
        return this.end(entry.attempt.iteration, verdictLines(entry.attempt));
      case 'iteration-failed':
        return this.end(entry.iteration, [
          [['bad', `✗ ${t`The agent failed and changed nothing.`}`]],
          ...indent(quote(entry.detail, 10)),
        ]);
      case 'story-moved':
        this.tally.standings.set(entry.story.id, entry.standing);
        return indent([standingLine(entry.story.id, entry.standing)]);
      case 'gate-ended':
        if (entry.green) return [];
        return indent([[['bad', t`The final gate is red.`]], ...quote(entry.failures.join('\n'), 12)]);
      case 'run-ended':
        return closing(entry, entry.at, this.tally);
    }
  }

  private begin({ iteration, story, attempt }: Extract<Entry, { type: 'iteration-started' }>): Line[] {
    this.tally.iterations = Math.max(this.tally.iterations, iteration);
    this.lanes.set(iteration, { story: story?.id }).set(undefined, {});
    const count = t`Iteration ${iteration}/${this.tally.run?.maxIterations ?? '?'}`;
    const head: Line = [['bold', count]];
    if (story) head.push(' · ', ['accent', story.id], ` ${oneLine(story.title, 120)}`);
    if (story && attempt > 1) head.push(['warning', ` · ${t`attempt ${attempt}`}`]);
    return [[], head];
  }

  private end(iteration: number, lines: Line[]): Line[] {
    const tagged = this.inLane(iteration, lines);
    this.lanes.delete(iteration);
    return tagged;
  }

  /** Says why checks are run, once for each series of them. */
  private heading(purpose: Purpose, iteration: number | undefined): Line[] {
    const lane = this.lanes.get(iteration) ?? {};
    const title = lane.purpose === purpose ? '' : PURPOSES[purpose]();
    lane.purpose = purpose;
    if (!title) return [];
    const isChapter = iteration === undefined && (purpose === 'baseline' || purpose === 'gate');
    return isChapter ? [[], [['bold', title]]] : this.inLane(iteration, [[['dim', title]]]);
  }

  /** With several jobs their lines interleave, so each one names its story. */
  private tag(iteration: number | undefined): string {
    const story = (this.tally.run?.jobs ?? 1) > 1 ? this.lanes.get(iteration)?.story : undefined;
    return story === undefined ? '' : `[${story}] `;
  }

  private inLane(iteration: number | undefined, lines: Line[]): Line[] {
    const tag = this.tag(iteration);
    return indent(tag ? lines.map((line) => [['accent', tag], ...line]) : lines);
  }
}

function baselineLines(problems: number | undefined, tolerated: string[]): Line[] {
  if (tolerated.length > 0) return [[['warning', t`Tolerated from the start: ${someOf(tolerated)}`]]];
  if (problems === 0) return [];
  const text =
    problems === undefined
      ? t`The checks are red before any work.`
      : t`The checks show ${problemCount(problems)} before any work.`;
  return [[['warning', text]]];
}

function addUsage(total: Usage, more: Usage): void {
  for (const key of ['inputTokens', 'outputTokens', 'dollars'] as const) {
    if (more[key] !== undefined) total[key] = (total[key] ?? 0) + more[key];
  }
}
