import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import { draftCommand } from '../formats/recognise';
import { type Candidate, namesOf } from './candidates';
import { listPlans, locatePlan } from './locate';
import { isWithin } from './places';

/** The plan to run. Throws if there is none. */
export function requirePlan(root: string, explicit?: string): string {
  const file = locatePlan(root, explicit);
  if (file !== undefined) return file;
  const draft = t`Draft one with: ralph-loop plan "YOUR GOAL". Or write .ralph/prd.json, or name a file with --plan.`;
  const remedy = [...otherWays(root), draft].join('\n');
  const error = new RalphError('no-plan', t`There is no plan in ${root}.`, remedy);
  throw Object.assign(error, { draftFrom: likeliestDocument(root)?.file });
}

/** For a root without a plan: sentences on what the user has instead. */
export function otherWays(root: string): string[] {
  const { file, tool } = likeliestDocument(root) ?? {};
  const elsewhere = listPlans(root).filter(({ open }) => open > 0);
  return [
    file !== undefined &&
      (tool === undefined
        ? t`Have stories drafted from a document: ${draftCommand(file)}`
        : t`Have stories drafted from the plan of ${tool}: ${draftCommand(file)}`),
    elsewhere.length > 0 && t`Name one of Cursor's plans with --plan: ${namesOf(root, elsewhere)}`,
  ].filter((way) => way !== false);
}

function likeliestDocument(root: string): Candidate | undefined {
  const documents = listPlans(root).filter(({ kind, file }) => kind === 'document' && isWithin(file, root));
  return documents.find(({ tool }) => tool) ?? documents[0];
}
