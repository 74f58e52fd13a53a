import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { orNothing, RalphError } from '../../error';
import { decodeText } from '../../text/decode';
import { formatAt } from '../formats/recognise';
import { FORMATS } from '../formats/table';
import { forgetTags } from '../formats/task-master';
import { forgetRecent } from '../recent';
import { outlineOf } from '../syntax/outline';
import {
  type Candidate,
  candidateAt,
  forgetCandidates,
  homeFiles,
  likeliestFirst,
  namesOf,
  otherRecords,
  stateFileOf,
  toolFiles,
} from './candidates';
import { findAt, isAt, isWithin, settingIn, stat } from './places';

/** Where plans are looked for, relative to the root. These win over other tools' places. */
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

/** Where other tools' plans are looked for, when there is none in those places. */
export const TOOL_GLOBS: readonly string[] = FORMATS.flatMap(({ places }) => places);

function ralphPlans(root: string): string[] {
  return PLAN_GLOBS.flatMap((place) => findAt(root, place)).filter(
    (file) => !/\.md$/i.test(file) || hasBoxes(file),
  );
}

function toolPlans(root: string): string[] {
  const plans = toolFiles(root).filter((file) => candidateAt(file).kind !== 'document');
  const feature =
    plans.length > 1 && settingIn(path.join(root, '.specify', 'feature.json'), 'feature_directory');
  const current =
    feature &&
    plans.find((file) => isAt(path.dirname(file), feature.replace(/\\/g, '/').replace(/^.*(?=specs\/)/, '')));
  return current ? plans.filter((file) => file === current || formatAt(file) !== formatAt(current)) : plans;
}

/** The plans of a root that one is chosen from, as absolute paths. */
export function findPlans(root: string): string[] {
  const plans = ralphPlans(root);
  return plans.length > 0 ? plans : toolPlans(root);
}

/** All that the user might work from, the likeliest first. Cursor's plans in the home folder are among them. */
export function listPlans(root: string): Candidate[] {
  const own = PLAN_GLOBS.flatMap((place) => findAt(root, place));
  const files = new Set([...own, ...toolFiles(root), ...homeFiles()]);
  return likeliestFirst([...[...files].map(candidateAt), ...otherRecords(root)]);
}

/** For a process that lives on, once a tool's settings name another plan as current. */
export function forgetPlans(): void {
  forgetTags();
  forgetCandidates();
  forgetRecent();
}

/** The plan to use, if there is one. `explicit` is absolute. */
export function locatePlan(root: string, explicit?: string): string | undefined {
  return explicit === undefined ? chooseAmong(root, findPlans) : stateFileOf(explicit);
}

/** The plan that drafted stories go to. Another tool's takes them only if the user names it. */
export function planForDrafts(root: string): string {
  return chooseAmong(root, ralphPlans) ?? path.resolve(root, '.ralph', 'prd.json');
}

function chooseAmong(root: string, find: (root: string) => string[]): string | undefined {
  const [own] = findAt(root, '.ralph/prd.json');
  if (own) return own;
  const plans = find(root);
  if (plans.length <= 1) return plans[0];
  // Those in the first places are few, and keep the order of the places.
  const sorted = plans.some(formatAt)
    ? listPlans(root).filter(({ kind }) => kind !== 'document')
    : plans.map(candidateAt);
  const message = t`There are several plans: ${namesOf(root, sorted)}.`;
  throw new RalphError('several-plans', message, t`Choose one with --plan FILE.`);
}

/** What marks a package that is built and tested by itself. A .NET project is not one, but its solution is. */
const MANIFEST =
  /^(?:package\.json|composer\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|settings\.gradle(?:\.kts)?|.+\.slnx?)$/;

/** The nearest folder from `start` up to `top` that has a plan or a `.ralph` folder, else the nearest package or folder with another tool's plans. */
export function findRoot(start: string, top?: string): string {
  const folders: string[] = [];
  for (let folder = path.resolve(start); isWithin(folder, top); folder = path.dirname(folder)) {
    if (stat(path.join(folder, '.ralph'))?.isDirectory()) return folder;
    const [plan] = ralphPlans(folder);
    if (plan) return ownerOf(plan, top) ?? folder;
    folders.push(folder);
    if (folder === path.dirname(folder)) break;
  }
  if (top === undefined) return start;
  // Seen from inside `.kiro`, its plans look like those of Spec Kit.
  const hasPlans = (folder: string): boolean =>
    !path.basename(folder).startsWith('.') && toolPlans(folder).length > 0;
  return folders.find((folder) => folder === top || isPackage(folder) || hasPlans(folder)) ?? top;
}

function isPackage(folder: string): boolean {
  return orNothing(() => fs.readdirSync(folder))?.some((name) => MANIFEST.test(name)) ?? false;
}

/** The progress file beside the plan if there is one, else the loop's own. */
export function progressFile(root: string, planFile?: string): string {
  const own = path.resolve(root, '.ralph');
  const folders = planFile === undefined ? [own] : [path.dirname(planFile), own];
  const existing = folders.flatMap((folder) =>
    ['progress.md', 'progress.txt'].flatMap((name) => findAt(folder, name)),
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

function hasBoxes(file: string): boolean {
  const text = orNothing(() => decodeText(fs.readFileSync(file))) ?? '';
  // Most documents are told apart without the parser.
  return /\[.?\]/.test(text) && outlineOf(text).boxes.length > 0;
}
