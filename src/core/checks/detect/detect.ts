import type { Verifier } from '../../config/config';
import { projectFiles } from '../files';
import { documentedChecks } from './documented';
import { conventionalChecks } from './ecosystems';
import { readText } from './project';

const NOT_CODE = [
  /(?:^|\/)\./,
  /^docs?\//i,
  /(?:^|\/)(?:README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGELOG|CODEOWNERS)(?:-\w+)?$/i,
  /(?<!CMakeLists)\.(?:mdx?|mdc|markdown|txt|rst|adoc|pdf|docx?|xlsx?|pptx?|csv|png|jpe?g|gif|svg|webp|drawio|log|code-workspace)$/i,
  // Data, such as a plan. The manifests among such files are a project's beginning.
  /(?<!(?:^|\/)(?:package|composer|deno|pubspec))\.(?:jsonc?|ya?ml)$/i,
];

/** The checks that AGENTS.md gives, or else those that the project's kind implies. */
export function detectVerifiers(root: string, platform = process.platform): Verifier[] {
  const files = projectFiles(root);
  // AGENTS.md may describe a project that is yet to be written.
  if (!files.some(isCode)) return [];
  const guide = files.find((file) => file.toLowerCase() === 'agents.md') ?? 'AGENTS.md';
  const documented = documentedChecks(readText(root, guide), root);
  const commands = documented.length > 0 ? documented : conventionalChecks(root, files, platform);
  return commands.map((run) => ({ run }));
}

/** False for a project that has only documents, a plan and settings: there is nothing to check yet. */
export const hasCode = (root: string): boolean => projectFiles(root).some(isCode);

function isCode(file: string): boolean {
  return !NOT_CODE.some((pattern) => pattern.test(file));
}
