import { t } from '@vscode/l10n';
import { detectVerifiers, hasCode } from '../../checks/detect/detect';
import { findBrowser, noBrowser } from '../../checks/page/find-browser';
import type { CheckResult } from '../../checks/result';
import type { Verifier } from '../../config/config';
import { oneLine } from '../../text/plain';
import { countProblems, labelOf } from '../../verdict/results/problems';
import { failed, type Finding, ok, warning } from './finding';
import { noVerifier, type Trial, tryVerifier, verifierFault, whyNoTrial } from '../trial';

/** Says nothing unless one of the verifiers needs a browser. */
export function examineBrowser(verifiers: Verifier[]): Finding[] {
  if (!verifiers.some((verifier) => 'page' in verifier)) return [];
  const [topic, browser] = [t`Browser`, findBrowser()];
  return [browser ? ok(topic, t`Pages are opened in ${browser}.`) : failed(topic, noBrowser())];
}

/** Runs each verifier once. */
export async function* examineVerifiers(trial: Trial): AsyncGenerator<Finding, void, void> {
  const { root, config, signal } = trial;
  const [topic, obstacle] = [t`Verifier`, whyNoTrial(root)];
  if (obstacle) return yield warning(topic, obstacle, t`Try again when it has ended.`);
  const verifiers = config.verifiers ?? detectVerifiers(root);
  if (verifiers.length === 0) {
    const text = t`There is no code yet. A loop looks for verifiers again after each attempt.`;
    yield hasCode(root) ? failed(topic, noVerifier()) : ok(topic, text);
  }
  for (const verifier of verifiers) {
    // That there is no browser has been said.
    if ('page' in verifier && !findBrowser()) continue;
    const result = await tryVerifier(verifier, trial);
    if (signal?.aborted) return;
    const fault = verifierFault(result);
    yield fault ? failed(topic, fault) : assess(topic, result);
    yield* result.stopped.map((text) => warning(t`Sandbox`, text));
  }
}

/** The user cannot run a page verifier by hand to see what is wrong. */
const pageProblems = (result: CheckResult): string[] =>
  'page' in result.verifier
    ? [...result.tests, ...result.diagnostics].flatMap(({ message }) => message ?? [])
    : [];

function assess(topic: string, result: CheckResult): Finding {
  const label = oneLine(labelOf(result));
  if (result.state === 'green') {
    if (result.counts?.passed === 0) {
      const remedy = t`Add a test, or correct the command. Until then it proves nothing.`;
      return warning(topic, t`"${label}" is green, but runs no tests.`, remedy);
    }
    const warnings = result.diagnostics.length;
    if (warnings === 0) return ok(topic, t`"${label}" is green (${(result.ms / 1000).toFixed(1)} s).`);
    const remedy = t`To have them removed, draft stories with "ralph-loop plan --from-problems".`;
    return ok(topic, t`"${label}" is green. Warnings: ${warnings}.`, remedy);
  }
  const problems = countProblems([result]);
  const lastLines = result.cause ?? oneLine(result.tail.trimEnd().split('\n').slice(-3).join(' '), 300);
  const text =
    problems === undefined
      ? t`"${label}" is red, and no problem can be read from its output. ${lastLines}`.trimEnd()
      : [t`"${label}" is red. Problems: ${problems}.`, ...pageProblems(result)].join('\n');
  // A red baseline may be the very work that the loop is for.
  const remedy = t`If that is the work, plan from the problems or run "ralph-loop fix". If not, set "baseline": "tolerate" in .ralph/config.json.`;
  return warning(topic, text, remedy);
}
