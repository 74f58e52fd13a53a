import path from 'node:path';
import type { Project } from '../git/project';
import type { StoryKey } from '../journal/events';
import { trustedPlan } from '../journal/held-plan';
import type { Journal } from '../journal/journal';
import { addStories } from '../plan/edit';
import { GOAL_FILE, listOwn, type OwnPaths } from '../plan/own-paths';
import type { NewStory, Plan, Story } from '../plan/plan';
import { readIfPresent, replaceFile } from '../process/files';
import { maskSecrets } from '../process/secrets';
import { EMPTY_PROGRESS, restoreRules } from '../prompt/progress';
import { appendText, decodeText, editText } from '../text/decode';

/** Reads and writes the plan and the progress file of one working tree. */
export class OwnFiles {
  readonly all: string[];
  private plan: Plan | undefined;
  private recorded: { plan: Plan; edition: string } | undefined;

  constructor(
    private readonly project: Project,
    readonly paths: OwnPaths,
    private readonly journal: Journal,
  ) {
    this.all = listOwn(paths);
  }

  /** The plan's absolute path, if the loop has one. */
  get planFile(): string | undefined {
    return this.paths.plan === undefined ? undefined : path.resolve(this.project.root, this.paths.plan);
  }

  readPlan(): Plan {
    if (this.planFile === undefined) throw new Error('This loop has no plan.');
    return (this.plan = trustedPlan(this.project, this.planFile, this.plan));
  }

  writePlan(plan: Plan): void {
    replaceFile(plan.file, plan.bytes);
    this.plan = plan;
  }

  addStories(stories: readonly NewStory[]): void {
    this.writePlan(addStories(this.readPlan(), stories));
  }

  /** The name under which the ledger knows a story of the plan as it was last read. */
  keyOf({ id, title }: Story): StoryKey {
    const [plan, file] = [this.plan ?? this.readPlan(), this.paths.plan ?? ''];
    if (this.recorded?.plan !== plan)
      this.recorded = { plan, edition: this.journal.recordPlan(file, plan.stories) };
    return { plan: file, edition: this.recorded.edition, id, title };
  }

  /** What the user asked for: the goal file, else what the plan says of the whole work. */
  readGoal(): { text: string; file: string } | undefined {
    const { goal: file = GOAL_FILE, plan = '' } = this.paths;
    const text = decodeText(readIfPresent(path.resolve(this.project.root, file)) ?? Buffer.alloc(0)).trim();
    const { description } = this.readPlan();
    return text ? { text, file } : description ? { text: description, file: plan } : undefined;
  }

  readProgress(): string {
    return decodeText(readIfPresent(this.progressFile) ?? Buffer.alloc(0));
  }

  addProgress(line: string): void {
    const bytes = readIfPresent(this.progressFile) ?? Buffer.from(EMPTY_PROGRESS);
    replaceFile(this.progressFile, appendText(bytes, asWritten(line)));
  }

  editProgress(edit: (text: string) => string): void {
    const bytes = readIfPresent(this.progressFile) ?? Buffer.alloc(0);
    const edited = editText(bytes, (text) => maskSecrets(edit(text)));
    if (!edited.equals(bytes)) replaceFile(this.progressFile, edited);
  }

  removeProgress(line: string): void {
    const bytes = readIfPresent(this.progressFile);
    const remove = (text: string): string => text.replace(/\r\n/g, '\n').replace(asWritten(line), '');
    if (bytes) replaceFile(this.progressFile, editText(bytes, remove));
  }

  /** The agent may write in the progress file, but it may not drop a guardrail or a lesson, and a secret must not be committed. */
  tidyProgress(before: Buffer | undefined): void {
    const found = readIfPresent(this.progressFile);
    const bytes = found ?? before;
    if (!bytes) return;
    const earlier = decodeText(before ?? Buffer.alloc(0));
    const tidied = editText(bytes, (text) => maskSecrets(restoreRules(earlier, text)));
    if (!found?.equals(tidied)) replaceFile(this.progressFile, tidied);
  }

  private get progressFile(): string {
    return path.resolve(this.project.root, this.paths.progress);
  }
}

const asWritten = (line: string): string => `${maskSecrets(line).trimEnd()}\n`;
