import { t } from '@vscode/l10n';
import type { PageVerifier } from '../../config/config';
import type { ProcessResult } from '../../process/run';
import { maskSecrets } from '../../process/secrets';
import { listed } from '../../text/list';
import { oneLine, plain } from '../../text/plain';
import { couldNotStart } from '../missing';
import type { CheckResult, Diagnostic, TestResult } from '../result';
import { noBrowser } from './find-browser';
import { portOf } from './port';
import type { PageFault } from './traffic';
import type { Visit } from './visit';

export type Outcome =
  | Visit
  | { kind: 'no-browser' | 'port-taken' | 'cancelled' }
  | { kind: 'browser-failed'; failure: string }
  | { kind: 'server-ended'; served: Pick<ProcessResult, 'exitCode' | 'tail'> };

type Reading = Pick<CheckResult, 'state' | 'diagnostics' | 'tests' | 'cause' | 'screenshot'> & {
  /** The same in words, for the log. */
  account: string;
};

/** An outcome as the result of a check: each text is a test, and each fault an error. */
export function readOutcome(verifier: PageVerifier, outcome: Outcome): Reading {
  if (outcome.kind !== 'seen') {
    const [state, cause] = whyUnseen(verifier, outcome);
    return { state, diagnostics: [], tests: [], cause, account: cause };
  }
  const { missing, faults, isBusy, screenshot } = outcome;
  const tests = [...new Set(verifier.shows)].map((text): TestResult => {
    const name = `${verifier.page} shows "${text}"`;
    return missing.includes(text)
      ? { name, status: 'failed', message: t`The page does not show "${text}".` }
      : { name, status: 'passed' };
  });
  const diagnostics = faults.map(diagnosticOf);
  const problems = [...tests, ...diagnostics].flatMap(({ message }) => message ?? []);
  const account = [
    ...(problems.length > 0 ? problems : [t`The page is as it should be.`]),
    ...(isBusy ? [t`The page never stopped making requests, and was taken as it stood.`] : []),
    t`Screenshot: ${screenshot}`,
  ].join('\n');
  return { state: problems.length > 0 ? 'red' : 'green', diagnostics, tests, screenshot, account };
}

function diagnosticOf(fault: PageFault): Diagnostic {
  const [code, message] =
    fault.kind === 'error'
      ? [fault.name, t`Uncaught in the page: ${fault.message}`]
      : [fault.failure, t`The request failed: ${fault.request} (${fault.failure})`];
  return { severity: 'error', stage: 'page', code: oneLine(code, 60), message: quoted(message, 600) };
}

const quoted = (text: string, length: number): string => oneLine(maskSecrets(text), length);
const lastWords = (output: string): string => quoted(output.trimEnd().split('\n').slice(-3).join(' '), 300);

function whyUnseen(
  { page, serve }: PageVerifier,
  outcome: Exclude<Outcome, { kind: 'seen' }>,
): [CheckResult['state'], string] {
  switch (outcome.kind) {
    case 'no-browser':
      return ['missing', `${noBrowser().message} ${noBrowser().remedy}`];
    case 'browser-failed':
      return ['missing', t`The browser ended by itself: ${lastWords(outcome.failure)}`];
    case 'browser-late':
      return ['timed-out', t`The browser did not start within the time limit.`];
    case 'port-taken':
      return [
        'missing',
        t`Another program is using port ${portOf(page)}. End it, or give "page" and "serve" another port.`,
      ];
    case 'server-ended': {
      const { exitCode, tail } = outcome.served;
      return [
        couldNotStart(serve, plain(tail)) ? 'missing' : 'red',
        `${t`The server must keep running, but ended with exit code ${exitCode ?? '?'}.`} ${lastWords(tail)}`.trim(),
      ];
    }
    case 'unanswered':
      return ['timed-out', t`The server did not answer at ${page} within the time limit.`];
    case 'unsettled':
      return [
        'timed-out',
        outcome.pending.length > 0
          ? t`The page never settled. It was waiting for: ${quoted(listed(outcome.pending), 300)}`
          : t`The page never settled: a script does not end, or the page keeps reloading.`,
      ];
    case 'crashed':
      return ['red', t`The page could not be opened: ${quoted(outcome.failure, 300)}`];
    case 'cancelled':
      return ['red', t`The check was cancelled.`];
  }
}
