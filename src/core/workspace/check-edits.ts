import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { filesOf } from '../git/files';
import { requireBranch } from '../git/require-state';
import { beforeOf, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { touchedAt } from '../guard/uncommittable';
import { absorbEdits, editsMatter } from './absorb-edits';
import type { Checkout } from './checkout';
import { putBack, withSwapped } from './swap';
import type { Work } from './work';

/** What has changed in the tree while the checks ran. The verifiers may have done it, or the user. */
export class CheckEdits {
  /** What changed in the run before, each with whether it was the agent's until then. */
  private last = new Map<string, boolean>();
  private since = Date.now();

  /** `rerun` runs the same checks once more. */
  constructor(
    private readonly checkout: Checkout,
    private readonly rerun: () => Promise<unknown>,
  ) {}

  /** Takes the changes in. `isVoid` says that the checks did not run on what would now be committed. */
  async takeIn(known: Work): Promise<{ work: Work; isVoid: boolean }> {
    const { checkout, last, since } = this;
    const { byProducts, generated, unsettled } = checkout;
    const { tree, head } = await checkout.look();
    await requireBranch(checkout.project, known.head, head);
    const agents = new Map(
      (await checkout.changes(known.base, known.seen)).map((change) => [change.path, change]),
    );
    const edits = await checkout.changes(known.seen, tree);
    const edited = new Set(pathsOf(edits));
    // What is written again unchanged is a verifier's output.
    const isOutput = (file: string): boolean =>
      !edited.has(file) && touchedAt(checkout.resolve(file)) > since;
    for (const file of [...agents.keys()].filter(isOutput)) generated.add(file);
    const isRepository = (file: string): boolean => fs.existsSync(checkout.resolve(`${file}/.git`));
    const work = {
      ...known,
      uncommittable: known.uncommittable?.filter((file) => isRepository(file) || !isOutput(file)),
    };
    this.last = new Map(edits.map(({ path }) => [path, last.get(path) ?? agents.has(path)]));
    if (head.commit !== work.head.commit) return this.result(await absorbEdits(checkout, work), true);
    if (edits.length === 0) return this.result({ ...work, seen: tree }, false);

    const unlike = new Map((await checkout.changes(head.commit, tree)).map(({ path, kind }) => [path, kind]));
    const isUntracked = ({ path, kind }: TreeChange): boolean =>
      kind === 'deleted' ? !unlike.has(path) : unlike.get(path) === 'added';
    const outside = edits.filter((edit) => !agents.has(edit.path) && isUntracked(edit));
    const inside = edits.filter((edit) => agents.has(edit.path) || !isUntracked(edit));
    const isNews = last.size === 0 && editsMatter(checkout, outside);
    for (const { path } of last.size > 0 ? outside : []) byProducts.add(path);

    const isKnown = (file: string): boolean => agents.has(file) || generated.has(file);
    for (const file of pathsOf(inside)) if (last.has(file) && isKnown(file)) this.noteUnsettled(file);
    await this.findWriter(
      inside.filter(({ path }) => !isKnown(path) && unlike.has(path)),
      tree,
    );

    const isWork = new Map<string, boolean>();
    const asChecked: TreeEntry[] = [];
    for (const { path, before } of inside) {
      const change = agents.get(path);
      if (!unsettled.has(path)) {
        if (generated.has(path)) isWork.set(path, true);
      } else if (change && this.last.get(path) && !(await this.isOverwritten(change))) asChecked.push(before);
      else isWork.set(path, false);
    }
    await putBack(checkout, asChecked, work.seen);
    const isVoid = isNews || inside.some(({ path }) => !unsettled.has(path));
    const absorbed = await absorbEdits(checkout, work, isWork);
    return this.result(
      absorbed,
      isVoid || absorbed.head.commit !== head.commit || (await this.differs(tree, absorbed, asChecked)),
    );
  }

  private result(work: Work, isVoid: boolean): { work: Work; isVoid: boolean } {
    this.since = Date.now();
    return { work, isVoid };
  }

  /** Whether more has changed while the writer was being looked for. */
  private async differs(tree: string, work: Work, putBack: TreeEntry[]): Promise<boolean> {
    const later = await this.checkout.changes(tree, work.seen);
    return editsMatter(
      this.checkout,
      later.filter(({ path }) => !pathsOf(putBack).includes(path)),
    );
  }

  /** A verifier's edit, unlike the user's, comes again once it has been undone. */
  private async findWriter(edits: TreeChange[], tree: string): Promise<void> {
    const { checkout } = this;
    if (edits.length === 0) return;
    await withSwapped(checkout, beforeOf(edits), async () => {
      const undone = await checkout.snapshots.take();
      await this.rerun();
      const again = await checkout.snapshots.take();
      const [written, unlike] = [await checkout.changes(undone, again), await checkout.changes(tree, again)];
      for (const file of pathsOf(written).filter((one) => pathsOf(edits).includes(one))) {
        checkout.generated.add(file);
        if (pathsOf(unlike).includes(file)) this.noteUnsettled(file);
      }
    });
  }

  private noteUnsettled(file: string): void {
    const { unsettled, generated, byProducts, holder } = this.checkout;
    if (!unsettled.has(file))
      holder.journal.warn(
        t`${file} changes at every run of the checks. What they write there is not committed.`,
      );
    for (const files of [unsettled, generated, byProducts]) files.add(file);
  }

  /** An agent that has only run the checks has left a stamp, of which nothing remains after their next run. */
  private async isOverwritten({ path, before, after }: TreeChange): Promise<boolean> {
    const linesOf = async (...entries: TreeEntry[]): Promise<Set<string>> =>
      new Set((await filesOf(this.checkout.project, '', entries).read(path))?.toString('latin1').split('\n'));
    const [old, agents, now] = await Promise.all([linesOf(before), linesOf(after), linesOf()]);
    const added = [...agents].filter((line) => line.trim() && !old.has(line));
    return added.length > 0 && !added.some((line) => now.has(line));
  }
}
