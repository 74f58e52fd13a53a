import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { catching, RalphError } from '../../error';
import { listed } from '../../text/list';
import { formatAt } from '../formats/recognise';
import { CURSOR_PLANS, FORMATS, ONLY_RECOGNISED } from '../formats/table';
import { readPlan } from '../read';
import { findAt, isWithin, stat } from './places';

/** A file that the user may want to work from. */
export interface Candidate {
  /** An absolute path. */
  file: string;
  /** The tool that wrote it. */
  tool?: string;
  /** A document has no stories, but they can be drafted from it. */
  kind: 'plan' | 'broken' | 'document';
  done: number;
  /** Those that are neither done nor skipped. */
  open: number;
  total: number;
  modified: number;
}

const NAMED = 10;

/** The editor looks every few seconds, and a project may have hundreds of plans. */
const known = new Map<string, { size: number; candidate: Candidate }>();

export const forgetCandidates = (): void => known.clear();

export function candidateAt(file: string): Candidate {
  const { size = 0, mtimeMs: modified = 0 } = stat(file) ?? {};
  const last = known.get(file);
  if (last?.size === size && last.candidate.modified === modified) return last.candidate;
  const candidate = { file, modified, ...standingOf(file) };
  known.set(file, { size, candidate });
  return candidate;
}

const NO_STORIES = { done: 0, open: 0, total: 0 };

function standingOf(file: string): Omit<Candidate, 'file' | 'modified'> {
  const { name, shared } = formatAt(file) ?? {};
  const plan = catching(
    RalphError,
    () => readPlan(file),
    (error) => error,
  );
  if (plan instanceof RalphError)
    return {
      ...NO_STORIES,
      ...(!shared && { tool: name }),
      kind: shared || plan.draftFrom ? 'document' : 'broken',
    };
  const { stories, tool } = plan;
  const counts = {
    done: stories.filter(({ done }) => done).length,
    open: stories.filter(({ done, skipped }) => !done && !skipped).length,
    total: stories.length,
  };
  return shared && !tool ? { ...counts, kind: 'document' } : { ...counts, tool: name, kind: 'plan' };
}

/** Chief once kept its state in a `prd.json`, beside a `prd.md` that it never ticked. */
export function stateFileOf(file: string): string {
  return (formatAt(file)?.name === 'Chief' ? findAt(path.dirname(file), 'prd.json')[0] : undefined) ?? file;
}

/** The files in the places where other tools keep their plans. */
export function toolFiles(root: string): string[] {
  const files = FORMATS.flatMap(({ places }) => places.flatMap((place) => findAt(root, place)));
  return [...new Set(files.map(stateFileOf))];
}

/** Cursor keeps the plans of all projects in the home folder, unless they are saved to the workspace. */
export const homeFiles = (): string[] => findAt(os.homedir(), CURSOR_PLANS);

/** The records of the tools that are only recognised, one for each. */
export function otherRecords(root: string): Candidate[] {
  return ONLY_RECOGNISED.flatMap(({ name: tool, places }) => {
    const [file] = places.flatMap((place) => findAt(root, place));
    return file ? { file, tool, kind: 'document', ...NO_STORIES, modified: stat(file)?.mtimeMs ?? 0 } : [];
  });
}

/** Unfinished plans first, and the newest first among equals. */
export function likeliestFirst(candidates: readonly Candidate[]): Candidate[] {
  const rank = ({ kind, open }: Candidate): number => (open > 0 ? 0 : kind === 'plan' ? 2 : 1);
  return candidates.toSorted((a, b) => rank(a) - rank(b) || b.modified - a.modified);
}

/** The first few, for a sentence. */
export function namesOf(root: string, plans: readonly Candidate[]): string {
  const names = plans.map(({ file, tool, done, total }) => {
    const name = (isWithin(file, root) ? path.relative(root, file) : file).replaceAll(path.sep, '/');
    return tool !== undefined && total > 0 ? `${name} (${t`${done} of ${total} done`})` : name;
  });
  return listed(names, NAMED);
}
