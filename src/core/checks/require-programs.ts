import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Story } from '../plan/plan';
import { nfkc } from '../text/normalize';
import { oneLine } from '../text/plain';
import { missingProgram } from './missing';
import type { CheckResult } from './result';

const PACKAGE_MANAGER = /(?:^|[\s&;(])(npm|pnpm|yarn|bun) /;

export interface Start {
  hasCode: boolean;
  /** What the run is asked to do: its open stories, or its prompt as a title. */
  open: (Pick<Story, 'title' | 'description'> & Partial<Pick<Story, 'criteria'>>)[];
}

/** Refuses a start at which a verifier's program is not installed, unless the work may be to bring it. */
export function requirePrograms(results: CheckResult[], { hasCode, open }: Start): void {
  if (!hasCode) return;
  const asked = open.flatMap(({ title, description, criteria }) => [title, description, criteria].flat());
  const text = nfkc(asked.join('\n')).toLowerCase();
  const words = new Set(text.match(/[\w+-]+(?:\.[\w+-]+)*/g));
  for (const { verifier, state, tail } of results) {
    if (state === 'green' || !('run' in verifier)) continue;
    const program = missingProgram(verifier.run, tail);
    if (program === undefined || words.has(program.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, ''))) continue;
    const [label, name] = [oneLine(verifier.run), oneLine(program)];
    const manager = PACKAGE_MANAGER.exec(verifier.run)?.[1];
    throw new RalphError(
      'verifier',
      t`The verifier "${label}" needs ${name}, which is not installed.`,
      manager && manager !== program
        ? t`Run "${`${manager} install`}", or set "setup" in .ralph/config.json to the command that installs ${name}.`
        : t`Install ${name} and put it on the PATH, or set "setup" in .ralph/config.json to the command that installs it. If the name is wrong, correct "verifiers".`,
    );
  }
}
