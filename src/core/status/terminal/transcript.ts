import { t } from '@vscode/l10n';
import { addUsage } from '../../agents/usage';
import type { CheckSummary, Entry, Purpose } from '../../journal/events';
import { hasDerivedId } from '../../plan/ids';
import { listed } from '../../text/list';
import { oneLine } from '../../text/plain';
import {
  clockTime,
  dotted,
  duration,
  phaseText,
  problemCount,
  repeats,
  shortName,
  usageText,
} from '../wording';
import { CheckLines } from './check-lines';
import { closing, type Tally } from './closing';
import { ALL_COMPLETE, draw, indent, type Line, quote, widthOf } from './line';
import { opening } from './opening';
import { actionLine, AGENT_ENDINGS, standingLine, verdictLines } from './steps';

/** The terminal text of a run, one event at a time. */
export class Transcript {
  private readonly tally: Tally = { iterations: 0, usage: {}, standings: new Map() };
  /** Each verifier's latest result on work that lasts. */
  private readonly standing = new Map<string, CheckSummary>();
  /** The warnings since the last verdict. Some findings repeat one. */
  private warned: string[] = [];
  /** The findings on work that stays in the tree, which the next iteration finds again. */
  private lasting = new Set<string>();
  /** The iterations under way. */
  private readonly lanes = new Map<
    number | undefined,
    { story?: string; checks: CheckLines; hasAuthor?: true }
  >();
  private between = new CheckLines(this.standing, t`Checks before any work`);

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

  lines(entry: Entry): Line[] {
    switch (entry.type) {
      case 'plan-read':
      case 'wait-ended':
        return [];
      case 'run-started':
        Object.assign(this.tally, { run: entry.run, startedAt: entry.at });
        return opening(entry.run);
      case 'notice': {
        if (entry.level === 'warning') this.warned.push(entry.text);
        const [first = '', ...rest] = entry.text.split('\n');
        const head: Line = entry.level === 'warning' ? [['warning', `! ${first}`]] : [['dim', first]];
        return indent([head, ...quote(rest.join('\n'), 12)]);
      }
      case 'check-started':
        return this.heading(entry.purpose, entry.iteration);
      case 'check-ended':
        return this.inLane(entry.iteration, this.checksOf(entry.iteration).ended(entry.purpose, entry.check));
      case 'baseline':
        return indent(baselineLines(entry.problems, entry.tolerated, this.tally.run?.kind === 'stories'));
      case 'iteration-started':
        return this.begin(entry);
      case 'agent-started':
        return this.phase(entry);
      case 'agent-acted': {
        const room = (this.options.width ?? Infinity) - widthOf(this.tag(entry.iteration)) - 2;
        return this.inLane(entry.iteration, [actionLine(entry.action, room)]);
      }
      case 'agent-ended': {
        this.tally.usage = addUsage(this.tally.usage, entry.usage);
        const text = dotted(AGENT_ENDINGS[entry.outcome](), duration(entry.ms), usageText(entry.usage));
        return this.inLane(entry.iteration, [
          [[entry.outcome === 'finished' ? 'dim' : 'warning', `└ ${text}`]],
        ]);
      }
      case 'wait-started': {
        const [time, span] = [clockTime(entry.until, entry.at), duration(entry.until - entry.at)];
        const text =
          entry.why === 'crashed'
            ? t`Going on in ${span}`
            : t`Waiting until ${time} (${span}). This spends no iteration.`;
        return indent([[['warning', text]]]);
      }
      case 'iteration-ended':
        return this.conclude(entry);
      case 'iteration-failed':
        return this.end(entry.iteration, [
          [['bad', `✗ ${t`The agent failed and changed nothing.`}`]],
          ...indent(quote(entry.detail, 10)),
        ]);
      case 'story-moved':
        this.tally.standings.set(entry.story.id, entry.standing);
        return indent([standingLine(shortName(entry.story), entry.standing)]);
      case 'gaps-added':
        return indent(entry.stories.map(({ id, title }) => [t`The goal check added story ${id}: ${title}`]));
      case 'goal-met':
        return indent([[['dim', t`The goal check found no gap.`]]]);
      case 'gate-ended':
        this.tally.isGateRed = !entry.green;
        if (entry.green) return [];
        return indent([[['bad', t`The final gate is red.`]], ...quote(entry.failures.join('\n'), 12)]);
      case 'run-ended':
        return closing(entry, entry.at, this.tally);
    }
  }

  private begin({ iteration, story, attempt }: Extract<Entry, { type: 'iteration-started' }>): Line[] {
    this.tally.iterations = Math.max(this.tally.iterations, iteration);
    // Every attempt at a story is compared with the story's baseline, as its verdict is.
    const latest = story ? new Map(this.standing) : this.standing;
    this.lanes.set(iteration, { story: story?.id, checks: new CheckLines(latest) });
    this.between = new CheckLines(this.standing, t`Checks before the next piece of work`);
    const count = t`Iteration ${iteration}/${this.tally.run?.maxIterations ?? '?'}`;
    const head: Line = [['bold', count]];
    if (story && hasDerivedId(story)) head.push(' · ', ['accent', oneLine(story.title, 120)]);
    else if (story) head.push(' · ', ['accent', story.id], ` ${oneLine(story.title, 120)}`);
    if (story && attempt > 1) head.push(['warning', ` · ${t`attempt ${attempt}`}`]);
    return [[], head];
  }

  /** The work needs a heading only where something came before it. */
  private phase({ role, iteration }: Extract<Entry, { type: 'agent-started' }>): Line[] {
    const lane = this.lanes.get(iteration);
    if (role === 'goal') return [[], [['bold', phaseText(role)]]];
    if (lane && role === 'tests') lane.hasAuthor = true;
    const isShown = role === 'tests' || (role === 'work' && lane?.hasAuthor);
    return isShown ? this.inLane(iteration, [[['dim', phaseText(role)]]]) : [];
  }

  private conclude({ attempt, story }: Extract<Entry, { type: 'iteration-ended' }>): Line[] {
    if (attempt.verdict.kind === 'accepted') {
      for (const check of attempt.checks) this.standing.set(check.label, check);
    }
    const findings = attempt.findings.filter(
      (finding) =>
        !this.warned.some((text) => repeats(text, finding)) && !this.lasting.has(JSON.stringify(finding)),
    );
    if (!story) this.lasting = new Set(attempt.findings.map((finding) => JSON.stringify(finding)));
    if (this.lanes.size <= 1) this.warned = [];
    return this.end(attempt.iteration, verdictLines({ ...attempt, findings }, story !== undefined));
  }

  private end(iteration: number, lines: Line[]): Line[] {
    const tagged = this.inLane(iteration, lines);
    this.lanes.delete(iteration);
    return tagged;
  }

  private checksOf(iteration: number | undefined): CheckLines {
    return this.lanes.get(iteration)?.checks ?? this.between;
  }

  private heading(purpose: Purpose, iteration: number | undefined): Line[] {
    const title = this.checksOf(iteration).heading(purpose);
    if (title === undefined) return [];
    return iteration === undefined ? [[], [['bold', title]]] : this.inLane(iteration, [[['dim', title]]]);
  }

  /** With several jobs their lines interleave, so each one names its story. */
  private tag(iteration: number | undefined): string {
    if ((this.tally.run?.jobs ?? 1) === 1 || this.lanes.size === 0) return '';
    return `[${this.lanes.get(iteration)?.story ?? t`baseline`}] `;
  }

  private inLane(iteration: number | undefined, lines: Line[]): Line[] {
    const tag = this.tag(iteration);
    return indent(tag ? lines.map((line) => [['accent', tag], ...line]) : lines);
  }
}

function baselineLines(problems: number | undefined, tolerated: string[], isPlan: boolean): Line[] {
  if (tolerated.length > 0) return [[['warning', t`Tolerated from the start: ${listed(tolerated, 8)}`]]];
  if (problems === 0) return [];
  const text =
    problems === undefined
      ? t`The checks are red before any work.`
      : t`The checks show ${problemCount(problems)} before any work.`;
  const hint = t`If that is not this plan's work, set "baseline": "tolerate" in .ralph/config.json.`;
  // What cannot be counted may be a check that cannot start, and that is never tolerated.
  return isPlan && problems !== undefined ? [[['warning', text]], [['dim', hint]]] : [[['warning', text]]];
}
