import { t } from '@vscode/l10n';
import { verifierLabel } from '../../config/verifier';
import type { Story } from '../../plan/plan';
import { indent, type Line } from './line';

/** A drafted story for the user to approve. Its commands will be run, and its words reach an agent, so nothing is cut. */
export function draftedStoryLines(story: Story): Line[] {
  const { id, title, description = '', criteria, dependsOn, verify, mayChange } = story;
  const details: Line[] = [
    ...verify.map((verifier): Line => [['dim', 'verify '], verifierLabel(verifier)]),
    ...mayChange.map((glob): Line => [['dim', 'mayChange '], glob]),
    ...(description.match(/.+/g) ?? []).map((line): Line => [['dim', '│ '], line]),
    ...criteria.map((criterion) => [`- ${criterion}`]),
    ...(dependsOn.length > 0 ? [[t`needs ${dependsOn.join(', ')}`]] : []),
  ];
  return [[], [['accent', id], ' ', ['bold', title]], ...indent(details)];
}
