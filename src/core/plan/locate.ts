import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { decodeText } from '../text/decode';
import { scanChecklist } from './syntax/checklist';

/** Where plans are looked for, relative to the root. Only a last part may have a `*`, at its start. */
export const PLAN_GLOBS: readonly string[] = [
  '.ralph/prd.json',
  'prd.json',
  'scripts/ralph/prd.json',
  'plans/prd.json',
  '.agents/tasks/*.json',
  'feature_list.json',
  '.ralphy/tasks.yaml',
  '.ralph/fix_plan.md',
  '@fix_plan.md',
  'IMPLEMENTATION_PLAN.md',
  'PRD.md',
];

/** Every plan of a root, as absolute paths. */
export function findPlans(root: string): string[] {
  const files = PLAN_GLOBS.flatMap((glob) =>
    filesIn(path.resolve(root, path.dirname(glob)), path.basename(glob)),
  );
  return files.filter((file) => !/\.md$/i.test(file) || hasBoxes(file));
}

/** The plan to use, if there is one. `explicit` is absolute. */
export function locatePlan(root: string, explicit?: string): string | undefined {
  if (explicit !== undefined) return explicit;
  const [own] = filesIn(path.resolve(root, '.ralph'), 'prd.json');
  if (own) return own;
  const plans = findPlans(root);
  if (plans.length <= 1) return plans[0];
  const names = plans.map((file) => path.relative(root, file).replaceAll(path.sep, '/')).join(', ');
  throw new RalphError(
    'several-plans',
    t`There are several plans: ${names}.`,
    t`Choose one with --plan FILE.`,
  );
}

/** What marks a package that is built and tested by itself. A .NET project is not one, but its solution is. */
const MANIFEST =
  /^(?:package\.json|composer\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|settings\.gradle(?:\.kts)?|.+\.slnx?)$/;

/** The nearest folder from `start` up to `top` that has a plan or a `.ralph` folder, else the nearest package. */
export function findRoot(start: string, top?: string): string {
  const folders: string[] = [];
  for (let folder = path.resolve(start); isWithin(folder, top); folder = path.dirname(folder)) {
    if (stat(path.join(folder, '.ralph'))?.isDirectory()) return folder;
    const [plan] = findPlans(folder);
    if (plan) return ownerOf(plan, top) ?? folder;
    folders.push(folder);
    if (folder === path.dirname(folder)) break;
  }
  return top === undefined ? start : (folders.find(isPackage) ?? top);
}

function isPackage(folder: string): boolean {
  return orNothing(() => fs.readdirSync(folder))?.some((name) => MANIFEST.test(name)) ?? false;
}

/** The progress file beside the plan if there is one, else the loop's own. */
export function progressFile(root: string, planFile?: string): string {
  const own = path.resolve(root, '.ralph');
  const folders = planFile === undefined ? [own] : [path.dirname(planFile), own];
  const existing = folders.flatMap((folder) =>
    ['progress.md', 'progress.txt'].flatMap((name) => filesIn(folder, name)),
  );
  return existing[0] ?? path.join(own, 'progress.md');
}

/** Seen from inside `scripts/ralph`, its plan looks like a `prd.json` at the top of a project. */
function ownerOf(plan: string, top: string | undefined): string | undefined {
  const glob = PLAN_GLOBS.find(
    (each) => each.includes('/') && plan.endsWith(path.sep + path.normalize(each)),
  );
  const owner = glob && path.resolve(plan, ...glob.split('/').map(() => '..'));
  return owner && isWithin(owner, top) ? owner : undefined;
}

function isWithin(folder: string, top: string | undefined): boolean {
  if (top === undefined) return true;
  const relative = path.relative(top, folder);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Names match in any letter case, as they would on Windows and macOS, and come back as git knows them. */
function filesIn(folder: string, pattern: string): string[] {
  const wanted = pattern.toLowerCase();
  const matches = (name: string): boolean =>
    wanted.startsWith('*') ? name.endsWith(wanted.slice(1)) : name === wanted;
  const names = stat(folder)?.isDirectory() ? orNothing(() => fs.readdirSync(folder)) : undefined;
  return (names ?? [])
    .filter((name) => matches(name.toLowerCase()))
    .sort((a, b) => Number(b === pattern) - Number(a === pattern) || (a < b ? -1 : 1))
    .map((name) => path.join(folder, name))
    .filter((file) => stat(file)?.isFile());
}

function hasBoxes(file: string): boolean {
  return orNothing(() => scanChecklist(decodeText(fs.readFileSync(file))).boxes.length > 0) ?? false;
}

function stat(file: string): fs.Stats | undefined {
  return orNothing(() => fs.statSync(file, { throwIfNoEntry: false }));
}

/** What cannot be read on the way up is no plan of this project's. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
