import fs from 'node:fs';
import path from 'node:path';
import { orNothing, RalphError } from '../error';
import { findRepository, fromRoot, type Project, projectAt, realPath } from '../git/project';
import { heldBytes, trustedPlan } from '../journal/held-plan';
import { Ledger } from '../journal/ledger';
import { findProject, latestRuns, type RunPlace } from '../journal/locate';
import { readLedger } from '../journal/past-runs';
import { findPlans, findRoot, locatePlan, progressFile } from '../plan/find/locate';
import { stat } from '../plan/find/places';
import { formatAt } from '../plan/formats/recognise';
import type { Plan } from '../plan/plan';
import { changedAt, readIfPresent } from '../process/files';
import { readProgress } from '../prompt/progress';
import { decodeText } from '../text/decode';
import { toFailure } from '../text/failure';
import { isLive, RunFollower } from './runs';
import type { PlanStatus, RunStatus, Status } from './status';
import { planStatus } from './stories';
import { latestOnPlan, takesOver, unseenStories } from './worktree-plan';

/** Reads the status of the project around a folder. Reading again costs only what has changed. */
export class StatusReader {
  private followers = new Map<string, RunFollower>();
  private plan: Plan | undefined;
  private away: StatusReader | undefined;

  constructor(
    private readonly cwd: string,
    private readonly planFile?: string,
  ) {}

  get root(): string {
    return findRoot(realPath(this.cwd), findRepository(this.cwd)?.top);
  }

  private get named(): string | undefined {
    return this.planFile && realPath(path.resolve(this.cwd, this.planFile));
  }

  read(): Status {
    const { root } = this;
    const repository = findRepository(root);
    const project = repository && projectAt(repository, root);
    const places = project ? latestRuns(project) : [];
    const follow = (place: RunPlace): RunFollower =>
      this.followers.get(place.dir) ??
      new RunFollower(place, place.store === project?.store ? readLedger(place.store) : undefined);
    this.followers = new Map(places.map((place) => [place.dir, follow(place)]));

    const followed = [...this.followers.values()].map((follower) => ({ follower, run: follower.read() }));
    const runs = followed.flatMap(({ run }) => run ?? []).sort((a, b) => b.startedAt - a.startedAt);
    const own = followed.find(({ follower }) => follower.place.store === project?.store);
    // A loop that was sent from here into a worktree is this project's too.
    const run = runs.find((one) => one === own?.run || one.origin === root) ?? null;
    try {
      const here = (): Status['plan'] =>
        this.readPlan(root, project, own?.follower.ledger ?? new Ledger(), own?.run, runs);
      const plan = this.planAway(root, runs, here) ?? here();
      return { run, plan, runs, ...lessonsOf(root, plan, run) };
    } catch (error) {
      const planFailure = toFailure(error);
      // Other tools' plans pile up in a project, and are no concern of someone whose loops need none.
      const isBeside =
        planFailure.code === 'several-plans' &&
        run &&
        run.kind !== 'stories' &&
        findPlans(root).every(formatAt);
      return isBeside ? { run, plan: null, runs } : { run, plan: null, planFailure, runs };
    }
  }

  /** A plan that was sent into a worktree is followed there, until the one here takes over. */
  private planAway(root: string, runs: RunStatus[], here: () => Status['plan']): PlanStatus | undefined {
    const run = latestOnPlan(root, runs, this.named);
    if (run?.origin !== root || run.plan === undefined || !fs.existsSync(path.resolve(run.root, run.plan)))
      return undefined;
    if (this.away?.cwd !== run.root || this.away.planFile !== run.plan)
      this.away = new StatusReader(run.root, run.plan);
    const plan = soundPlan(this.away.read());
    if (!plan) return undefined;
    const away = { ...plan, path: fromRoot(root, path.resolve(run.root, plan.path)), worktree: run.root };
    if ((changedAt(path.resolve(root, run.plan)) ?? Infinity) <= run.startedAt) return away;
    // The loop's plan is sound, whatever has become of the user's copy.
    const own = orNothing(here) ?? null;
    if (!isLive(run) && own && takesOver(own, plan)) return undefined;
    return { ...away, warnings: [...plan.warnings, ...unseenStories(own, away)] };
  }

  private readPlan(
    root: string,
    project: Project | undefined,
    ledger: Ledger,
    run: RunStatus | undefined,
    runs: RunStatus[],
  ): Status['plan'] {
    // After a merge, the plan is still the one that the run in the worktree had.
    const last = latestOnPlan(root, runs) ?? run;
    const latest = last?.plan === undefined ? undefined : path.resolve(root, last.plan);
    const wanted = this.named ?? latest;
    // An agent may have deleted the plan that is held, and the latest run has already chosen among several.
    const held = project && wanted !== undefined && heldBytes(project, wanted) !== undefined;
    const chosen =
      latest !== undefined &&
      (last?.state !== 'finished' || findPlans(root).length !== 1) &&
      fs.existsSync(latest);
    const file = held ? wanted : locatePlan(root, this.named ?? (chosen ? latest : undefined));
    if (file === undefined) return null;
    this.plan = trustedPlan(project, file, this.plan);
    return planStatus(this.plan, fromRoot(root, file), ledger, { project, run });
  }
}

/** The plan, if there is one. Throws the fault of one that cannot be read. */
export function soundPlan({ plan, planFailure: fault }: Status): Status['plan'] {
  if (fault) throw new RalphError(fault.code, fault.message, fault.remedy, fault.place);
  return plan;
}

function lessonsOf(root: string, plan: Status['plan'], run: RunStatus | null): Pick<Status, 'lessons'> {
  const where = plan ? (plan.worktree ?? root) : (run?.root ?? root);
  const file = progressFile(where, plan ? path.resolve(root, plan.path) : undefined);
  const bytes = stat(file)?.isFile() ? readIfPresent(file) : undefined;
  const { lessons } = readProgress(bytes ? decodeText(bytes) : '');
  return lessons.length > 0 ? { lessons } : {};
}

/** The copy of the plan that its loop works on in a worktree, or else the plan itself. */
export function followedPlan({ root }: Project, plan: Plan): Plan {
  const shown = new StatusReader(root, plan.file).read().plan;
  return shown?.worktree === undefined
    ? plan
    : trustedPlan(findProject(shown.worktree), path.resolve(root, shown.path));
}
